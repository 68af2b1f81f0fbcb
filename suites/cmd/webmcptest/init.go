package main

import (
	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/reports"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/starter"
)

func initCommand() *cobra.Command {
	var options harness.Options
	var output string
	var record bool
	cmd := &cobra.Command{
		Use:   "init URL",
		Short: "Write a starter contract from what an app shows",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			address, err := look.ParseURL(args[0])
			if err != nil {
				return err
			}
			if err := starter.CheckFree(output); err != nil {
				return err
			}
			var draft *starter.Draft
			if record {
				options.Browser.Headed = true
				draft, err = starter.Record(cmd.Context(), address, options, func(_ *harness.Actor, recording *harness.Recording) {
					cmd.PrintErrln("Recording. Use the app in the window, then close it or press Ctrl-C here.")
					recording.Follow(cmd.Context())
				})
			} else {
				draft, err = starter.Observe(cmd.Context(), address, options)
			}
			if err != nil {
				return exitFor(err)
			}
			return saveDraft(cmd, draft, output)
		},
	}
	registerBrowser(cmd, &options.Browser)
	insecureFlag(cmd, &options.Browser.InsecureTLS)
	cmd.Flags().BoolVar(&record, "record", false, "open a window, and make a journey of what you do in it")
	cmd.Flags().StringVarP(&output, "output", "o", defaultContract, "the `file` to write, which must not exist")
	return cmd
}

func saveDraft(cmd *cobra.Command, draft *starter.Draft, path string) error {
	if err := draft.Save(path); err != nil {
		return err
	}
	cmd.Printf("Wrote %s.\n", path)
	for _, note := range draft.Notes() {
		cmd.Println(reports.Inert(note))
	}
	next := "webmcptest run"
	if path != defaultContract {
		next += " " + harness.ShellQuote(path)
	}
	cmd.Println("Next:", next)
	return nil
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a contract, for an editor",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { cmd.Print(string(contract.Schema())) },
	}
}
