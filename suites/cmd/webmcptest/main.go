// Command webmcptest checks that a WebMCP app does what its contract says.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/internal/version"
	"github.com/webmcptest/webmcptest/reports"
)

// The exit codes besides 0, which means that the app conforms.
const (
	exitNonconforming = 1
	exitUsage         = 2
	exitEnvironment   = 3
)

// exitError ends the program with a code. Any other error is one of usage.
type exitError struct {
	code  int
	cause error // nil if the report has said it all
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }

func environmentError(cause error) error {
	if cause == nil {
		return nil
	}
	return exitError{exitEnvironment, cause}
}

func main() {
	// A closed output, as after `| head`, must not end the program before it has cleared up and written its reports.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A later signal ends a clean-up that is stuck. One that comes at once is often the same, passed on by a wrapper.
	context.AfterFunc(ctx, func() { time.AfterFunc(5*time.Second, stop) })
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err == nil {
		return
	}
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		exit = exitError{exitUsage, err}
	}
	if exit.cause != nil {
		fmt.Fprintln(os.Stderr, reports.Inert(exit.cause.Error()))
	}
	os.Exit(exit.code)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "webmcptest",
		Short: "Conformance tests for WebMCP apps, in a real browser",
		Long: "Conformance tests for WebMCP apps, in a real browser.\n\n" +
			"Exit codes: 0 conforms, 1 does not, 2 bad contract or usage, 3 the environment failed.",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(os.Stdout)
	root.AddCommand(runCommand(), demoCommand(), auditCommand(), checkCommand(), rulesCommand(), mergeCommand(), exploreCommand(), doctorCommand())
	root.AddCommand(firstLookCommands()...)
	root.AddCommand(versionCommand())
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	registerCompletions(root)
	return root
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { cmd.Println(cmd.Root().Name(), cmd.Root().Version) },
	}
}
