package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/suites/internal/evals"
	"github.com/webmcptest/webmcptest/suites/internal/look"
)

func importCommand() *cobra.Command {
	var url string
	cmd := &cobra.Command{
		Use:     "import FILE --url URL",
		Short:   "Print a contract made from an evals.json of webmcp-evals",
		Example: "  webmcptest import evals.json --url localhost:3000 > webmcp.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if url == "" {
				return errors.New("--url is needed: the page on which each case starts")
			}
			address, err := look.ParseURL(url)
			if err != nil {
				return err
			}
			text, err := evals.Convert(args[0], address)
			cmd.Print(text)
			return err
		},
	}
	cmd.Flags().StringVar(&url, "url", "", "the `address` of the page on which each case starts")
	return cmd
}
