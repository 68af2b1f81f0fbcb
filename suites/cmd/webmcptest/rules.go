package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// explainedRule is a rule with the seeded faults that prove it.
type explainedRule struct {
	harness.Rule
	Faults []string `json:"faults"`
}

func rulesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules [ID]",
		Short: "List the rules, or explain one",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			list := explainedRules()
			if len(args) == 1 {
				if list = slices.DeleteFunc(list, func(r explainedRule) bool { return r.ID != args[0] }); len(list) == 0 {
					return fmt.Errorf("there is no rule %q; `webmcptest rules` lists them", args[0])
				}
			}
			switch {
			case asJSON:
				return printJSON(cmd, list)
			case len(args) == 1:
				explain(cmd, list[0])
				return nil
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, r := range list {
				summary, _, _ := strings.Cut(r.Holds, ". ")
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.ID, r.Profile, r.Level, strings.TrimSuffix(summary, "."))
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func explainedRules() (list []explainedRule) {
	for _, rule := range rules.All() {
		explained := explainedRule{Rule: rule, Faults: []string{}}
		for _, fault := range demo.Faults() {
			if fault.Rule == rule.ID {
				explained.Faults = append(explained.Faults, fault.Name)
			}
		}
		for _, fault := range demo.PageFaults() {
			if fault.Rule == rule.ID {
				explained.Faults = append(explained.Faults, fault.Name)
			}
		}
		list = append(list, explained)
	}
	return list
}

func explain(cmd *cobra.Command, r explainedRule) {
	cmd.Printf("%s (%s, %s)\n\n%s\n\nWhy: %s\nFix: %s\nSource: %s\n", r.ID, r.Profile, r.Level, r.Holds, r.Why, r.Fix, r.Source)
	for _, fault := range r.Faults {
		cmd.Printf("See it fail: webmcptest demo --fault %s --rule %s\n", fault, r.ID)
	}
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
