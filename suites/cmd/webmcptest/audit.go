package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/suites/internal/audit"
	"github.com/webmcptest/webmcptest/suites/internal/look"
)

func auditCommand() *cobra.Command {
	var app appFlags
	var flags runFlags
	var config audit.Config
	var disposable bool
	cmd := &cobra.Command{
		Use:   "audit URL...",
		Short: "Check pages against the webmcp rules, with no contract",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if config.MaxPages < 1 {
				return errors.New("--max-pages must be 1 or more")
			}
			var first look.Place
			for i, url := range args {
				place, err := app.load(url)
				if err != nil {
					return err
				}
				if i == 0 {
					first = place
				}
				config.URLs = append(config.URLs, place.Path)
			}
			config.Role = first.Role
			first.Contract.App.Disposable = first.Contract.App.Disposable || disposable
			return flags.run(cmd, args, audit.Plan(first.Contract, config))
		},
	}
	app.register(cmd)
	flags.register(cmd)
	cmd.Flags().BoolVar(&config.Probe, "probe", false, "call each tool that is not marked consequential, with valid and invalid input")
	cmd.Flags().BoolVar(&config.Crawl, "crawl", false, "follow same-origin links, except those that sign out or delete")
	cmd.Flags().IntVar(&config.MaxPages, "max-pages", audit.DefaultMaxPages, "the most pages that a crawl visits")
	cmd.Flags().BoolVar(&disposable, "disposable", false, "allow probes of an app that is not on loopback, since its data can be thrown away")
	return cmd
}
