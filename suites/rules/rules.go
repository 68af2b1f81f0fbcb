// Package rules is the catalogue: every rule that webmcptest checks, as data.
package rules

import (
	"slices"

	"github.com/webmcptest/webmcptest/harness"
)

// The profiles. Each has a verdict of its own.
const (
	// Contract holds the team's own claims.
	Contract = "contract"
	// Workflow holds the rules for editors in which an agent prepares and a person submits.
	Workflow = "workflow"
	// WebMCP holds the rules for any app. They watch every page and call of a run, and are what an audit checks.
	WebMCP = "webmcp"
)

// All returns the catalogue, in the order of the reference.
func All() []harness.Rule {
	return slices.Concat(
		inProfile(Contract, exactTools, journey, toolsLeaveWithSignOut, entryPath, toolSnapshot),
		inProfile(Workflow, slices.Concat(prepareRules, refusalRules, reviewRules, updateRules, []harness.Rule{serverDeniesRole}, submitRules)...),
		inProfile(WebMCP, slices.Concat(registrationRules, definitionRules, callRules)...),
	)
}

func inProfile(profile string, rules ...harness.Rule) []harness.Rule {
	for i := range rules {
		rules[i].Profile = profile
		if rules[i].Level == "" {
			rules[i].Level = harness.Must
		}
	}
	return rules
}
