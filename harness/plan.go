package harness

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// Plan is the cases to run against one contract.
type Plan struct {
	Contract *contract.Contract
	Rules    []Rule
	Cases    []Case
}

// NewPlan derives the cases of each rule from a contract.
func NewPlan(c *contract.Contract, rules []Rule) *Plan {
	p := &Plan{Contract: c, Rules: rules}
	taken := map[string]int{}
	for i := range rules {
		if rules[i].Cases == nil {
			continue
		}
		for _, each := range rules[i].Cases(c) {
			each.rule = &rules[i]
			id := each.ID()
			if taken[id]++; taken[id] > 1 {
				each.Name = fmt.Sprintf("%s (%d)", each.Name, taken[id])
			}
			p.Cases = append(p.Cases, each)
		}
	}
	return p
}

// Select keeps the cases of the given rules whose ids match one of the patterns. An empty list
// restricts nothing. A rule or pattern that selects no case is an error.
func (p *Plan) Select(ruleIDs, patterns []string) error {
	for _, id := range ruleIDs {
		if !slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.ID == id }) {
			return fmt.Errorf("there is no rule %q; `webmcptest rules` lists them", id)
		}
		if !slices.ContainsFunc(p.Cases, func(c Case) bool { return c.rule.ID == id }) {
			return fmt.Errorf("rule %s has no case in this contract", id)
		}
	}
	if len(ruleIDs) > 0 {
		p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return !slices.Contains(ruleIDs, c.rule.ID) })
	}
	var matchers []*regexp.Regexp
	for _, pattern := range patterns {
		matcher := casePattern(pattern)
		if !slices.ContainsFunc(p.Cases, func(c Case) bool { return matcher.MatchString(c.ID()) }) {
			return fmt.Errorf("no case matches %q; `webmcptest check --list` lists them", pattern)
		}
		matchers = append(matchers, matcher)
	}
	if len(patterns) > 0 {
		p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool {
			return !slices.ContainsFunc(matchers, func(m *regexp.Regexp) bool { return m.MatchString(c.ID()) })
		})
	}
	if !slices.ContainsFunc(p.Cases, func(c Case) bool { return c.NotApplicable == "" }) {
		return errors.New("there is nothing to check: no selected case applies to this contract")
	}
	return nil
}

// casePattern matches an id, or its leading parts. A star stands for any text.
func casePattern(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(strings.TrimSuffix(pattern, "/"), "?"))
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(quoted, `\*`, `.*`) + `(/|$)`)
}

// Jobs groups the cases that one Run judges, in the order of the plan.
func (p *Plan) Jobs() [][]Case {
	var jobs [][]Case
	byScenario := map[string]int{}
	for _, c := range p.Cases {
		if i, ok := byScenario[c.Scenario]; ok && c.Scenario != "" {
			jobs[i] = append(jobs[i], c)
			continue
		}
		byScenario[c.Scenario] = len(jobs)
		jobs = append(jobs, []Case{c})
	}
	return jobs
}
