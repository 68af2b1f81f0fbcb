package audit

import (
	"fmt"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// badInput judges the answers to input that breaks the schema, beside the answer to valid input.
func (p *prober) badInput(invalids []sample.Invalid, valid *harness.Answer) {
	if valid == nil {
		p.t.Must(&harness.Failure{Kind: harness.Doubtful, Message: "bad input was not tried, since " + p.tool.Name + " does not get through a call with valid input"})
		return
	}
	var accepted, unclear, masked []string
	for _, invalid := range invalids {
		o := p.call(invalid.Input)
		if o.answer != nil && isMasked(o.answer, valid) {
			masked = append(masked, "  "+invalid.Flaw)
		}
		if o.answer == nil || o.answer.Refused {
			continue // page-survives and refusal-changes-nothing judge what else happened
		}
		if o.answer.Status == browser.TimedOut {
			unclear = append(unclear, fmt.Sprintf("  %s: it did not answer, so no more was tried", invalid.Flaw))
			break
		}
		line := fmt.Sprintf("  %s: given %s, it %s", invalid.Flaw, match.Show(invalid.Input), o.answer)
		_, isProse := o.answer.Result.(string)
		switch {
		case len(o.stored) > 0:
			accepted = append(accepted, line+", and "+strings.Join(o.stored, ", "))
		case rules.SoundsRefused(o.answer) || (isProse && !o.wrote && (!o.pageChanged || p.isRestless())):
			unclear = append(unclear, line)
		default:
			accepted = append(accepted, line)
		}
	}
	where := "\n  registered at " + p.tool.Source
	switch {
	case len(accepted) > 0:
		p.t.Failf("%s accepts input that breaks its own schema\n%s%s", p.tool.Name, firstFew(accepted), where)
	case len(unclear) > 0:
		p.t.Must(&harness.Failure{
			Kind: harness.Doubtful, Message: p.tool.Name + " answers bad input in a way that does not show it to be refused\n" + firstFew(unclear) + where,
			Fix: "Return a refusal that a program can recognise, such as {error: {code, message}} or isError: true.",
		})
	case len(masked) > 0:
		p.t.Must(&harness.Failure{
			Kind: harness.Doubtful,
			Message: fmt.Sprintf("%s may not check its input: given the valid %s it %s, and it said the same when\n%s%s",
				p.tool.Name, match.Show(valid.Input), valid, firstFew(masked), where),
			Fix: "Check the input before looking anything up, or give the schema `examples` that the app accepts.",
		})
	}
	p.t.Remark("kinds of bad input refused: %d", len(invalids))
}

// isMasked reports whether a refusal may be owed to a made-up value, such as an id, that the bad
// input shares with the valid input, and so says nothing about the flaw.
func isMasked(bad, valid *harness.Answer) bool {
	if !bad.Refused || !valid.Refused || !match.Same(bad.Result, valid.Result) {
		return false
	}
	for name, value := range valid.Input {
		if match.Same(value, bad.Input[name]) {
			return true
		}
	}
	return false
}

func firstFew(lines []string) string {
	const most = 4
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprintf("  and %d more", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}
