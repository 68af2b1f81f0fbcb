package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/reports"
	"github.com/webmcptest/webmcptest/suites/explore"
)

func exploreCommand() *cobra.Command {
	var options harness.Options
	var config explore.Config
	cmd := &cobra.Command{
		Use:   "explore [FILE]",
		Short: "Search for a sequence of moves that breaks the contract, and shrink it",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Workers < 0 || (cmd.Flags().Changed("steps") && config.Steps < 1) || (cmd.Flags().Changed("for") && config.For <= 0) {
				return errors.New("--workers, --steps and --for must be above zero")
			}
			c, err := loadRunnable(args)
			if err != nil {
				return err
			}
			if c.Replay != nil {
				return fmt.Errorf("%s is a replay: take its moves with `webmcptest run`, or explore %s", c.Replay.Path, c.Path)
			}
			if !cmd.Flags().Changed("seed") {
				config.Seed = rand.Uint64N(1_000_000)
			}
			if err := markUnderWay(config.Out, c.Path); err != nil {
				return err
			}
			options.Command = fmt.Sprintf("%s --seed %d", commandLine(cmd, args, append([]string{"browser-url", "seed"}, choosingFlags...)), config.Seed)
			config.Progress = func(news string) { cmd.Println(news) }
			cmd.Printf("Exploring with seed %d.\n", config.Seed)
			report, err := explore.Run(cmd.Context(), c, config, options)
			verdict := publish(cmd, reports.NewTerminal(cmd.OutOrStdout()), report, config.Out)
			if err != nil {
				return environmentError(err)
			}
			return verdict
		},
	}
	registerBrowser(cmd, &options.Browser)
	registerOut(cmd, &config.Out)
	cmd.Flags().IntVar(&options.Workers, "workers", 0, "how many walks run at once")
	cmd.Flags().Uint64Var(&config.Seed, "seed", 0, "the same seed gives the same moves (default: a random one)")
	cmd.Flags().IntVar(&config.Steps, "steps", 0, "stop after this many moves")
	cmd.Flags().DurationVar(&config.For, "for", 0, "stop after this long (default: "+explore.DefaultFor.String()+" unless --steps is given)")
	return cmd
}
