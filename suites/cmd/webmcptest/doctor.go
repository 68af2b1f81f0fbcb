package main

import (
	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/database"
)

func doctorCommand() *cobra.Command {
	var options browser.Options
	var browserOnly bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say which browser and Docker engine there are, and what to do about a missing one",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var verdict error
			if b, err := browser.Launch(cmd.Context(), options); err != nil {
				cmd.Println("Browser: none that works.", err)
				verdict = exitError{code: exitEnvironment}
			} else {
				b.Close()
				cmd.Printf("Browser: %s at %s. WebMCP works.\n", b.Version, b.Path)
			}
			if browserOnly {
				return verdict
			}
			if engine, err := database.DockerEngine(cmd.Context()); err != nil {
				cmd.Printf("Docker: %v\n  Only a contract that launches a database server needs Docker. The demo uses SQLite without it.\n", err)
			} else {
				cmd.Printf("Docker: %s.\n", engine)
			}
			return verdict
		},
	}
	registerBrowser(cmd, &options)
	cmd.Flags().BoolVar(&browserOnly, "browser-only", false, "do not look for a Docker engine")
	return cmd
}
