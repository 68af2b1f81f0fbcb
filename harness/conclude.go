package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// conclude turns a case's failure, or the lack of one, into its outcome.
func conclude(file *contract.Contract, options Options, c Case, failure *Failure) result.Case {
	ended := result.Case{ID: c.ID(), Rule: c.rule.ID, Profile: c.rule.Profile, Outcome: result.Pass, Show: c.Show}
	if c.NotApplicable != "" {
		ended.Outcome, ended.Message = result.NotApplicable, c.NotApplicable
		return ended
	}
	if failure == nil {
		return ended
	}
	ended.Message = failure.Message
	switch {
	case failure.Kind == Unreached:
		ended.Outcome = result.Skipped
		return ended
	case failure.Kind != Broken && failure.Kind != Doubtful:
		ended.Outcome = result.Error
	case c.rule.Level == Should || failure.Kind == Doubtful:
		ended.Outcome, ended.Fix = result.Warn, cmp.Or(failure.Fix, c.rule.Fix)
	default:
		ended.Outcome, ended.Fix = result.Fail, cmp.Or(failure.Fix, c.rule.Fix)
	}
	if line := cmp.Or(failure.Position.Line, c.Position.Line); line > 0 {
		ended.Source = &result.Source{File: file.Path, Line: line, Text: strings.TrimSpace(file.Line(line))}
	}
	if options.Command != "" {
		ended.Rerun = options.Command + " --case " + ShellQuote(c.ID())
	}
	return ended
}

// Report judges a run of the plan from the cases that ended. Any other case is skipped. Problem says
// how the environment failed, if it did.
func (p *Plan) Report(run result.Run, ended []result.Case, problem string) *result.Report {
	report := &result.Report{Version: result.Version, Run: run, Problem: problem}
	byID := map[string]result.Case{}
	var watched []result.Case
	for _, c := range ended {
		if c.Watch == nil {
			byID[c.ID] = c
		} else if c.ID == c.Rule || p.reports(c.Rule, c.ID) {
			watched = append(watched, c)
		} else {
			watched = append(watched, result.Case{ID: c.Rule, Rule: c.Rule, Profile: c.Profile, Outcome: result.Pass, Watch: &result.Watch{}})
		}
	}
	complete := true
	for _, c := range p.Cases {
		outcome, ok := byID[c.ID()]
		if !ok {
			outcome, complete = conclude(p.Contract, Options{}, c, notRun), false
		}
		if p.shows(c, outcome) {
			report.Cases = append(report.Cases, outcome)
		}
	}

	for i := range p.Watch {
		each := Case{rule: &p.Watch[i], NotApplicable: "needs " + cmp.Or(p.Watch[i].Needs, "something to watch")}
		var failure *Failure
		if !complete {
			// What was not watched may hold a finding, so no pass stands.
			each.NotApplicable, failure = "", notRun
			watched = slices.DeleteFunc(watched, func(c result.Case) bool { return c.Outcome == result.Pass })
		}
		idle := conclude(p.Contract, Options{}, each, failure)
		idle.Watch = &result.Watch{}
		watched = append(watched, idle)
	}
	report.Cases = append(report.Cases, result.Fold(watched)...)
	report.Judge()
	return report
}

var notRun = &Failure{Kind: Unreached, Message: "the run did not get to this case"}

// shows reports whether a case that has ended belongs in the report. One that ran only to be
// watched does if it could not be made, since the watching rules then missed something.
func (p *Plan) shows(c Case, ended result.Case) bool {
	if c.Scout {
		return ended.Outcome != result.Pass
	}
	return p.reports(c.rule.ID, c.ID())
}
