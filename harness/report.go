package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/version"
)

var notRun = &Failure{Kind: Unreached, Message: "the run did not get to this case"}

// Report judges a run of the plan from the cases that ended. Any other case is skipped. Problem says
// how the environment failed, if it did.
func (p *Plan) Report(run result.Run, ended []result.Case, problem string) *result.Report {
	run.Program, run.Selection, run.Shard = version.String(), p.selection, p.shard
	if p.Repeat > 1 {
		run.Repeat = p.Repeat
	}
	report := &result.Report{Version: result.Version, Run: run, Problem: problem, Pages: declaredPages(p.Contract), Known: p.Known()}
	attempts := map[string][]result.Case{}
	var watched []result.Case
	for _, c := range ended {
		switch {
		case c.Watch == nil:
			attempts[c.ID] = append(attempts[c.ID], c)
		case c.ID == c.Rule || p.reports(c.Rule, c.ID):
			watched = append(watched, c)
		default: // a finding that the selection leaves out still shows that the rule applied
			watched = append(watched, result.Case{ID: c.Rule, Rule: c.Rule, Profile: c.Profile, Outcome: result.Pass, Watch: &result.Watch{}})
		}
	}
	complete := true
	for _, c := range p.Cases {
		tries := attempts[c.ID()]
		if len(tries) < max(1, p.Repeat) && (c.NotApplicable == "" || len(tries) == 0) {
			tries, complete = append(tries, conclude(p.Contract, Options{}, c, notRun)), complete && c.NotApplicable != ""
		}
		if outcome := combine(tries); p.shows(c, outcome) {
			report.Cases = append(report.Cases, outcome)
		}
	}
	for i := range p.Watch {
		each := Case{rule: &p.Watch[i]}
		if complete {
			each.NotApplicable = "needs " + cmp.Or(p.Watch[i].Needs, "something to watch")
		}
		idle := conclude(p.Contract, Options{}, each, notRun)
		idle.Watch = &result.Watch{}
		watched = append(watched, idle)
	}
	report.Cases = append(report.Cases, result.Fold(watched)...)
	report.Rules = p.explain(report.Cases)
	report.Judge()
	return report
}

// combine makes one outcome of a case's repetitions: the worst, which fails the run if they disagree.
func combine(tries []result.Case) result.Case {
	severity := []result.Outcome{result.NotApplicable, result.Pass, result.Skipped, result.Warn, result.Fail, result.Error}
	worst := slices.MaxFunc(tries, func(a, b result.Case) int {
		return slices.Index(severity, a.Outcome) - slices.Index(severity, b.Outcome)
	})
	passes := len(slices.DeleteFunc(slices.Clone(tries), func(c result.Case) bool { return c.Outcome != result.Pass }))
	if passes > 0 && worst.Outcome.Fails(true) {
		if worst.Flaky = true; worst.Outcome == result.Warn {
			worst.Outcome = result.Fail
		}
		worst.Message += fmt.Sprintf("\nflaky: it passed %d of %d times", passes, len(tries))
	}
	return worst
}

// shows reports whether a case that has ended belongs in the report. One that ran only to be
// watched does if it could not be made, since the watching rules then missed something.
func (p *Plan) shows(c Case, ended result.Case) bool {
	if c.Scout {
		return ended.Outcome != result.Pass
	}
	return p.reports(c.rule.ID, c.ID()) || (ended.Outcome == result.Error && len(p.Watch) > 0)
}

// Known lists the contract's known failures.
func (p *Plan) Known() (entries []result.KnownFailure) {
	if p.More != nil || p.Contract.Replay != nil {
		return nil // the entries are about the contract's own cases, which an audit or an exploration does not run
	}
	for _, entry := range p.Contract.Known {
		source := &result.Source{File: p.Contract.Path, Line: entry.Line, Text: "case: " + entry.Case}
		entries = append(entries, result.KnownFailure{Case: entry.Case, Reason: strings.TrimSpace(entry.Reason), Source: source})
	}
	return entries
}

func (p *Plan) explain(cases []result.Case) map[string]result.Rule {
	explained := map[string]result.Rule{}
	for _, rule := range p.Rules {
		if slices.ContainsFunc(cases, func(c result.Case) bool { return c.Rule == rule.ID }) {
			explained[rule.ID] = result.Rule{Level: string(cmp.Or(rule.Level, Must)), Holds: rule.Holds, Why: rule.Why, Fix: rule.Fix, Source: rule.Source}
		}
	}
	return explained
}

func declaredPages(c *contract.Contract) (pages []result.Page) {
	for _, page := range c.Pages {
		declared := result.Page{Name: page.Name, Path: page.Path, Tools: map[string][]string{}}
		for _, role := range c.RolesOn(page) {
			declared.Tools[role], _ = page.ToolsFor(role)
		}
		pages = append(pages, declared)
	}
	return pages
}
