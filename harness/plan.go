package harness

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// Plan is the cases to run against one contract, and the rules that watch them.
type Plan struct {
	Contract *contract.Contract
	Rules    []Rule
	Cases    []Case
	Watch    []Rule
	// Repeat is how many times each case runs. Zero means once.
	Repeat int
	// More, when set, is called each time the workers have run out of cases, until it adds none.
	More func()

	// taken counts the uses of each id.
	taken map[string]int
	// selectedRules and patterns say which cases are reported.
	selectedRules []string
	patterns      []*regexp.Regexp
	// selection words them for the report.
	selection string
	shard     *result.Shard
}

// NewPlan derives the cases of each rule from a contract.
func NewPlan(c *contract.Contract, rules []Rule) *Plan {
	p := &Plan{Contract: c, Rules: rules, taken: map[string]int{}}
	for _, rule := range rules {
		if rule.Watch != nil {
			p.Watch = append(p.Watch, rule)
		}
		if rule.Cases != nil {
			p.Add(rule.ID, rule.Cases(c)...)
		}
	}
	return p
}

// Add appends cases of one of the plan's rules.
func (p *Plan) Add(ruleID string, cases ...Case) {
	rule := &p.Rules[slices.IndexFunc(p.Rules, func(r Rule) bool { return r.ID == ruleID })]
	for _, each := range cases {
		each.rule = rule
		id := each.ID()
		if p.taken[id]++; p.taken[id] > 1 {
			each.Name = fmt.Sprintf("%s (%d)", each.Name, p.taken[id])
		}
		each.order = len(p.Cases) + 1
		p.Cases = append(p.Cases, each)
	}
}

// Select restricts the report to the given rules, and to ids that match one of the patterns. An
// empty list restricts nothing. A rule or pattern that selects nothing is an error.
func (p *Plan) Select(ruleIDs, patterns []string) error {
	p.selectedRules = ruleIDs
	for flag, values := range [][]string{ruleIDs, patterns} {
		for _, value := range values {
			p.selection = strings.TrimSpace(p.selection + []string{" --rule ", " --case "}[flag] + ShellQuote(value))
		}
	}
	for _, id := range ruleIDs {
		if !slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.ID == id }) {
			return fmt.Errorf("there is no rule %q; `webmcptest rules` lists them", id)
		}
	}
	p.Watch = slices.DeleteFunc(p.Watch, func(r Rule) bool { return !p.selectsRule(r.ID) })
	watched := map[string]bool{}
	for _, pattern := range patterns {
		matcher := result.Pattern(pattern)
		p.patterns = append(p.patterns, matcher)
		found := slices.ContainsFunc(p.Cases, func(c Case) bool { return p.selectsRule(c.rule.ID) && matcher.MatchString(c.ID()) })
		// Findings have no ids yet, so a pattern selects a watching rule by naming it.
		first, _, _ := strings.Cut(pattern, "/")
		for _, rule := range p.Rules {
			if (rule.Watch != nil || p.More != nil) && (pattern == "*" || !strings.HasPrefix(first, "*")) && result.Pattern(first).MatchString(rule.ID) {
				watched[rule.ID], found = true, true
			}
		}
		if !found {
			return fmt.Errorf("no case matches %q; `webmcptest check --list` lists them", pattern)
		}
	}
	if len(patterns) > 0 {
		p.Watch = slices.DeleteFunc(p.Watch, func(r Rule) bool { return !watched[r.ID] })
	}
	if len(p.Watch) == 0 && p.More == nil {
		p.Cases = slices.DeleteFunc(p.Cases, func(c Case) bool { return !p.reports(c.rule.ID, c.ID()) })
	}
	if !slices.ContainsFunc(p.Cases, func(c Case) bool { return c.NotApplicable == "" }) {
		reason := "no selected case applies to this contract"
		if len(p.Cases) > 0 {
			reason = p.Cases[0].ID() + " " + p.Cases[0].NotApplicable
		}
		return errors.New("there is nothing to check: " + reason)
	}
	return nil
}

func (p *Plan) selectsRule(id string) bool {
	return len(p.selectedRules) == 0 || slices.Contains(p.selectedRules, id)
}

// reports says whether a case belongs in the report. The others run only to be watched.
func (p *Plan) reports(rule, id string) bool {
	return p.selectsRule(rule) && (len(p.patterns) == 0 || slices.ContainsFunc(p.patterns, func(m *regexp.Regexp) bool { return m.MatchString(id) }))
}

// Reported counts the cases that progress will hear of, or is 0 if more may come.
func (p *Plan) Reported() (count int) {
	for _, c := range p.Cases {
		if p.More == nil && p.reports(c.rule.ID, c.ID()) {
			count++
		}
	}
	return count
}

// Jobs groups the cases that one Run judges, in the order of the plan.
func (p *Plan) Jobs() [][]Case { return jobsOf(p.Cases) }

func jobsOf(cases []Case) (jobs [][]Case) {
	byScenario := map[string]int{}
	for _, c := range cases {
		if i, ok := byScenario[c.Scenario]; ok && c.Scenario != "" {
			jobs[i] = append(jobs[i], c)
			continue
		}
		byScenario[c.Scenario] = len(jobs)
		jobs = append(jobs, []Case{c})
	}
	return jobs
}
