package harness

import (
	"cmp"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// conclude turns a case's failure, or the lack of one, into its outcome.
func conclude(file *contract.Contract, options Options, c Case, failure *Failure) result.Case {
	ended := result.Case{ID: c.ID(), Rule: c.rule.ID, Profile: c.rule.Profile, Outcome: result.Pass, Show: c.Show, Order: c.order}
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
