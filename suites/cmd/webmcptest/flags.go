package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports"
)

// runFlags are the flags of every command that runs cases.
type runFlags struct {
	options      harness.Options
	out          string
	rules, cases []string
}

func (f *runFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	registerBrowser(cmd, &f.options.Browser)
	flags.StringVar(&f.out, "out", "webmcp-results", "the `folder` for the reports")
	flags.IntVar(&f.options.Workers, "workers", 0, "how many cases run at once (default: 1 against a running app, else by the number of cores)")
	flags.StringSliceVar(&f.rules, "rule", nil, "run only this rule (`id`; may be repeated)")
	flags.StringArrayVar(&f.cases, "case", nil, "run only the cases that match a `pattern`, in which * is any text (may be repeated)")
	flags.BoolVar(&f.options.Strict, "strict", false, "fail on warnings too")
}

func registerBrowser(cmd *cobra.Command, options *browser.Options) {
	cmd.Flags().StringVar(&options.Path, "browser", "", "the browser's `path` (default: $WEBMCPTEST_BROWSER, or the fastest installed one with WebMCP)")
	cmd.Flags().BoolVar(&options.Headed, "headed", false, "show the browser's window")
}

// selects reports whether the flags leave out some of the cases.
func (f *runFlags) selects() bool { return len(f.rules)+len(f.cases) > 0 }

// run runs a plan as the flags say, reports it, and turns its verdict into an exit code.
func (f *runFlags) run(cmd *cobra.Command, args []string, plan *harness.Plan) error {
	if f.options.Workers < 0 {
		return errors.New("--workers must be 1 or more")
	}
	if err := plan.Select(f.rules, f.cases); err != nil {
		return err
	}
	// Finding out now that the reports have no home saves the whole run.
	if err := os.MkdirAll(f.out, 0o755); err != nil {
		return environmentError(err)
	}
	f.options.Command = commandLine(cmd, args)
	terminal := reports.NewTerminal(cmd.OutOrStdout())
	report := harness.Run(cmd.Context(), plan, f.options, terminal.Case)
	for _, c := range report.Cases {
		if c.Watch != nil {
			terminal.Case(c) // these are known only at the end
		}
	}
	terminal.Summary(report)
	if err := reports.WriteFiles(f.out, report); err != nil {
		return environmentError(err)
	}
	switch report.Verdict {
	case result.Conforms:
		return nil
	case result.Broken:
		return exitError{code: exitEnvironment}
	}
	return exitError{code: exitNonconforming}
}

// commandLine is the command as typed, without the flags that choose cases or place the output.
func commandLine(cmd *cobra.Command, args []string) string {
	words := []string{cmd.CommandPath()}
	for _, arg := range args {
		words = append(words, harness.ShellQuote(arg))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case slices.Contains([]string{"rule", "case", "out", "workers", "update-snapshot"}, flag.Name):
		case flag.Value.Type() == "bool" && flag.Value.String() == "true":
			words = append(words, "--"+flag.Name)
		case flag.Value.Type() != "bool":
			words = append(words, "--"+flag.Name, harness.ShellQuote(flag.Value.String()))
		}
	})
	return strings.Join(words, " ")
}
