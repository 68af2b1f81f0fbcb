package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/explore"
	"github.com/webmcptest/webmcptest/suites/rules"
)

const defaultContract = "webmcp.yaml"

func runCommand() *cobra.Command {
	var flags runFlags
	var updateSnapshot bool
	cmd := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Run a contract (default " + defaultContract + ")",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := loadRunnable(args)
			if err != nil {
				return err
			}
			if updateSnapshot {
				return runRecording(cmd, args, &flags, c)
			}
			return flags.run(cmd, args, planFor(c))
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&updateSnapshot, "update-snapshot", false, "save the tools' descriptions, schemas and annotations beside the contract")
	return cmd
}

// runRecording runs a contract and saves its snapshot. Only a whole run that conforms may drop what the file had.
func runRecording(cmd *cobra.Command, args []string, flags *runFlags, c *contract.Contract) error {
	catalogue := rules.All()
	recorder := rules.RecordSnapshot(c, catalogue)
	verdict := flags.run(cmd, args, harness.NewPlan(c, catalogue))
	path, err := recorder.Save(verdict != nil || flags.selects())
	if err != nil {
		return cmp.Or(verdict, err)
	}
	cmd.PrintErrln("Wrote", path)
	return verdict
}

func demoCommand() *cobra.Command {
	var flags runFlags
	var config demo.Config
	var serve bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run the bundled contract against the bundled app",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, fault := range demo.PageFaults() {
				if fault.Name == config.Fault && !serve {
					return flags.run(cmd, args, fault.Audit(true, &flags.options))
				}
			}
			c, err := demo.Load(config, &flags.options)
			if err != nil {
				return err
			}
			if serve {
				return environmentError(demo.Serve(cmd.Context(), c, flags.options, cmd.OutOrStdout()))
			}
			return flags.run(cmd, args, harness.NewPlan(c, rules.All()))
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&config.Database, "database", "auto", "postgres, sqlite, or auto: PostgreSQL if there is a Docker engine")
	cmd.Flags().StringVar(&config.Image, "database-image", "", "the PostgreSQL `image` (default postgres:17)")
	cmd.Flags().StringVar(&config.Fault, "fault", "", "start the app with the seeded fault of this `name`")
	cmd.Flags().StringVar(&config.Entry, "entry", "navigation", "the way into an editor: navigation, or tools on the lists")
	cmd.Flags().BoolVar(&serve, "serve", false, "only serve the app")
	return cmd
}

func checkCommand() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Validate a contract, with no browser",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := load(args)
			if err != nil {
				return err
			}
			plan := planFor(c)
			if err := plan.Select(nil, nil); err != nil {
				return fmt.Errorf("%s: %w", c.Path, err)
			}
			if !list {
				cmd.Printf("%s is valid. Cases: %d.\n", append(args, defaultContract)[0], len(plan.Cases))
				return nil
			}
			for _, each := range plan.Cases {
				cmd.Println(each.ID())
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "print the id of each case")
	return cmd
}

func load(args []string) (*contract.Contract, error) {
	c, err := contract.Load(append(args, defaultContract)[0])
	switch {
	case len(args) == 0 && errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("there is no %s here; name a contract file, or try `webmcptest demo`", defaultContract)
	case err == nil && c.Replay != nil:
		err = explore.CheckReplay(c)
	}
	return c, err
}

// loadRunnable also checks that the environment has the variables that the contract reads.
func loadRunnable(args []string) (*contract.Contract, error) {
	c, err := load(args)
	if err != nil {
		return nil, err
	}
	return c, c.CheckEnv()
}

func planFor(c *contract.Contract) *harness.Plan {
	if c.Replay != nil {
		return harness.NewPlan(c, explore.ReplayRules())
	}
	return harness.NewPlan(c, rules.All())
}
