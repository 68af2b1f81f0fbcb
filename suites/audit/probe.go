package audit

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/match"
	"github.com/webmcptest/webmcptest/harness/sample"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// probe plans the calls of one tool.
func (a *audit) probe(route Route, tool harness.Tool) {
	if !a.Probe {
		return
	}
	each := harness.Case{Name: tool.Name, Run: func(t *harness.T) {
		t.RequireDisposable()
		(&prober{audit: a, t: t, route: route, tool: tool}).run()
	}}
	switch {
	case tool.Annotations.Consequential:
		each.NotApplicable = "probes never call a tool that is marked consequential"
	case tool.Form && !tool.Annotations.Autosubmit:
		each.NotApplicable = "the form waits for a person, and the browser checks its input"
	}
	a.plan.Add(rules.BadInputRefused, each)
}

// prober calls one tool in every way. The watching rules see each call; it judges only bad input.
type prober struct {
	audit *audit
	t     *harness.T
	route Route
	tool  harness.Tool
	// actor is at the tool's page as it first was, or nil if a call may have changed that.
	actor *harness.Actor
}

// outcome is what came of one call.
type outcome struct {
	// answer is nil if the call broke the page.
	answer      *harness.Answer
	stored      []string
	pageChanged bool
	wrote       bool
}

func (p *prober) run() {
	schema := p.t.Schema(p.tool)
	valid := schema.Valid()
	first := p.call(valid)
	if first.answer == nil || first.answer.Status == browser.TimedOut {
		p.t.Must(&harness.Failure{Kind: harness.Doubtful, Message: "bad input was not tried, since " + p.tool.Name + " does not get through a call with valid input"})
	}
	if full := schema.Full(); len(full) > len(valid) {
		if second := p.call(full); second.wrote && !first.wrote {
			first, valid = second, full
		}
	}
	if first.answer != nil && first.answer.Succeeded() && !p.tool.Annotations.ReadOnly && !p.tool.Form {
		p.cancel(valid)
		if first.wrote {
			p.failServer(valid, first.answer)
		}
	}
	if p.tool.Form {
		p.t.Remark("the browser checks a form's input")
		return
	}
	p.badInput(schema.Invalids())
}

// page returns an actor on the tool's page, unchanged by earlier probes, or nil if the tool is no longer there.
func (p *prober) page() *harness.Actor {
	if p.actor == nil {
		p.t.Dismiss()
		p.actor = p.audit.arrive(p.t)
		p.t.Given("return to "+p.route.String(), func() { p.route.Follow(p.actor) })
	}
	if !slices.ContainsFunc(p.actor.Tools(), func(tool harness.Tool) bool { return tool.Name == p.tool.Name }) {
		p.t.Must(&harness.Failure{Kind: harness.Doubtful, Message: "probing stopped, since an earlier probe changed the app so that " + p.tool.Name + " is no longer offered"})
	}
	return p.actor
}

func (p *prober) call(input harness.Input) (o outcome) {
	actor := p.page()
	look := func() string { return fmt.Sprint(actor.URL(), actor.ReadAll("css=body"), len(actor.Tools())) }
	stored, before := actor.Stored(), look()
	_, sent := actor.Traffic(0)
	if p.t.Attempt(func() {
		answer := actor.Call(p.tool.Name, harness.Verbatim(input))
		o = outcome{answer: answer, stored: stored.OwnChanges(), pageChanged: look() != before}
	}) != nil {
		p.actor = nil
		return outcome{}
	}
	exchanges, _ := actor.Traffic(sent)
	o.wrote = slices.ContainsFunc(exchanges, func(x browser.Exchange) bool { return x.IsWrite() && x.Status > 0 && x.Status < 400 })
	if !o.answer.Refused || o.pageChanged || len(o.stored) > 0 {
		p.actor = nil
	}
	return o
}

// cancel aborts a call as soon as it has begun, for cancel-honest to see what follows.
func (p *prober) cancel(input harness.Input) {
	actor := p.page()
	p.actor = nil
	_ = p.t.Attempt(func() { actor.StartBriefly(p.tool.Name, harness.Verbatim(input)).Cancel() })
}

// failServer answers the tool's writes with an HTTP error, and expects the tool to say so.
func (p *prober) failServer(input harness.Input, undisturbed *harness.Answer) {
	actor := p.page()
	p.actor = nil
	host := actor.URL().Host
	_ = p.t.Attempt(func() {
		hold := actor.HoldMatching("the tool's writes", browser.HoldOptions{BeforeServer: true, Match: func(method string, address *url.URL) bool {
			return browser.IsWrite(method) && address.Host == host
		}})
		pending := actor.StartCall(p.tool.Name, harness.Verbatim(input))
		held := hold.Caught()
		// A tool that answers without waiting for the request has made no claim about it.
		if len(held) == 0 || pending.Answered() || held[0].Navigation {
			hold.Lift()
			return
		}
		_, sent := actor.Traffic(0)
		hold.Fail()
		answer := pending.Conclude()
		later, _ := actor.Traffic(sent)
		retried := slices.ContainsFunc(later, browser.Exchange.IsWrite)
		if answer.Status == browser.Completed && !answer.Refused && !retried && (!rules.SoundsRefused(answer) || match.Same(answer.Result, undisturbed.Result)) {
			p.t.Report(rules.SuccessHonest, harness.Finding{Subject: p.tool.Name, Message: fmt.Sprintf("%s %s, although its %s was answered with 500\n  %s",
				p.tool.Name, answer, held[0].Method, actor.Provenance(p.tool))})
		}
	})
}

func (p *prober) badInput(invalids []sample.Invalid) {
	var accepted, unclear []string
	for _, invalid := range invalids {
		o := p.call(invalid.Input)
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
		case rules.SoundsRefused(o.answer) || (isProse && !o.pageChanged && !o.wrote):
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
	}
	p.t.Remark("kinds of bad input refused: %d", len(invalids))
}

func firstFew(lines []string) string {
	const most = 4
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprintf("  and %d more", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}
