package main

import (
	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports"
)

func mergeCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the results of all the shards of a run",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			shards := make([]result.Named, len(dirs))
			for i, dir := range dirs {
				report, err := reports.Read(dir)
				if err != nil {
					return err
				}
				shards[i] = result.Named{Name: dir, Report: report}
			}
			whole, err := result.Merge(shards)
			if err != nil {
				return err
			}
			return publish(cmd, reports.NewTerminal(cmd.OutOrStdout()), whole, out)
		},
	}
	registerOut(cmd, &out)
	return cmd
}
