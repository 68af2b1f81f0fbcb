package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// flagValues completes the flags of these names, on whichever command has them.
var flagValues = map[string]cobra.CompletionFunc{
	"rule":     completeRuleList,
	"fault":    completeFault,
	"database": cobra.FixedCompletions([]cobra.Completion{"auto", "postgres", "sqlite"}, cobra.ShellCompDirectiveNoFileComp),
	"entry":    cobra.FixedCompletions([]cobra.Completion{"navigation", "tools"}, cobra.ShellCompDirectiveNoFileComp),
}

// registerCompletions teaches the shell the values that a command and those below it take.
func registerCompletions(cmd *cobra.Command) {
	for name, complete := range flagValues {
		if cmd.Flags().Lookup(name) != nil {
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
		}
	}
	if cmd.Name() == "rules" {
		cmd.ValidArgsFunction = completeRuleArgument
	}
	for _, below := range cmd.Commands() {
		registerCompletions(below)
	}
}

func completeRuleArgument(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return offer(nil, typed)
	}
	return offer(ruleIDsAfter(""), typed)
}

// completeRuleList completes the last id of a list with commas.
func completeRuleList(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return offer(ruleIDsAfter(typed[:strings.LastIndex(typed, ",")+1]), typed)
}

func ruleIDsAfter(prefix string) (ids []string) {
	for _, rule := range rules.All() {
		ids = append(ids, prefix+rule.ID)
	}
	return ids
}

func completeFault(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []string
	for _, fault := range demo.Faults() {
		names = append(names, fault.Name)
	}
	for _, fault := range demo.DeepFaults() {
		names = append(names, fault.Name)
	}
	for _, fault := range demo.PageFaults() {
		names = append(names, fault.Name)
	}
	return offer(names, typed)
}

func offer(values []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(values, func(v string) bool { return !strings.HasPrefix(v, typed) }), cobra.ShellCompDirectiveNoFileComp
}
