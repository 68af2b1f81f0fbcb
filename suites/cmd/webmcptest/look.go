package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/suites/internal/look"
)

// firstLookCommands are the commands that need no contract.
func firstLookCommands() []*cobra.Command {
	return []*cobra.Command{toolsCommand(), callCommand(), initCommand(), importCommand(), schemaCommand()}
}

// appFlags are the flags of a command that takes a URL and can sign in first.
type appFlags struct {
	contract, role string
	insecure       bool
}

func (f *appFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.contract, "contract", "", "take the app and its roles from this `file`; the URL may then be a path")
	flags.StringVar(&f.role, "as", "", "sign in as this `role` of the contract (also --role)")
	insecureFlag(cmd, &f.insecure)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "role" {
			return "as"
		}
		return pflag.NormalizedName(name)
	})
}

func insecureFlag(cmd *cobra.Command, insecure *bool) {
	cmd.Flags().BoolVar(insecure, "insecure", false, "accept a certificate that cannot be verified, such as a self-signed one")
}

// load finds the contract, role and page that a URL means. A role or a path implies the default contract.
func (f *appFlags) load(url string) (look.Place, error) {
	if f.contract == "" && f.role == "" && !look.IsPath(url) {
		address, err := look.ParseURL(url)
		if err != nil {
			return look.Place{}, err
		}
		place := look.At(address)
		place.Contract.App.InsecureTLS = f.insecure
		return place, nil
	}
	if _, err := os.Stat(defaultContract); err != nil && f.contract == "" {
		return look.Place{}, errors.New("a role or a path needs a contract: name one with --contract, or give only a URL, such as http://localhost:3000")
	}
	c, err := loadRunnable([]string{cmp.Or(f.contract, defaultContract)})
	if err != nil {
		return look.Place{}, err
	}
	c.App.InsecureTLS = c.App.InsecureTLS || f.insecure
	return look.In(c, f.role, url)
}

// exitFor gives a failure the exit code of its kind.
func exitFor(err error) error {
	failure, ok := errors.AsType[*harness.Failure](err)
	switch {
	case !ok || failure.Kind == harness.Unchecked:
		return err
	case failure.Kind == harness.Broken:
		return exitError{exitNonconforming, err}
	}
	return environmentError(err)
}

func toolsCommand() *cobra.Command {
	var app appFlags
	var options harness.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tools URL",
		Short: "Print a page's tools once it has settled",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			place, err := app.load(args[0])
			if err != nil {
				return err
			}
			listing, err := place.Tools(cmd.Context(), options)
			if err != nil {
				return exitFor(err)
			}
			if asJSON {
				cmd.Print(listing.JSON)
			} else {
				cmd.Print(listing.Text)
			}
			if listing.Note != "" {
				cmd.PrintErrln(listing.Note)
			}
			return nil
		},
	}
	app.register(cmd)
	registerBrowser(cmd, &options.Browser)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func callCommand() *cobra.Command {
	var app appFlags
	var options harness.Options
	cmd := &cobra.Command{
		Use:     "call URL TOOL [JSON]",
		Short:   "Call one tool and print its result",
		Example: `  webmcptest call localhost:3000 search_products '{"query": "shoes"}'`,
		Args:    cobra.RangeArgs(2, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			input, err := look.ParseInput(append(args, "{}")[2])
			if err != nil {
				return err
			}
			place, err := app.load(args[0])
			if err != nil {
				return err
			}
			output, err := place.Call(cmd.Context(), options, args[1], input)
			cmd.Print(output)
			return exitFor(err)
		},
	}
	app.register(cmd)
	registerBrowser(cmd, &options.Browser)
	return cmd
}
