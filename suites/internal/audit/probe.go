package audit

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// probe plans the calls of one tool.
func (a *audit) probe(page Page, tool harness.Tool) {
	if !a.Probe {
		return
	}
	judged := harness.Case{Name: tool.Name}
	invalids := sample.Parse(tool.InputSchema, cmp.Or(a.plan.Contract.Clock.Now, time.Now())).Invalids()
	run := func(t *harness.T) {
		t.RequireDisposable()
		if home := homeOf(page, tool); !a.mayWriteTo(home) {
			t.Must(&harness.Failure{Kind: harness.Unreached, Message: tool.Name + " belongs to " + home.Hostname() +
				", which is not loopback: give --disposable if its data can be thrown away"})
		}
		p := &prober{audit: a, t: t, route: page.Route, tool: tool}
		if first := p.validInput(); judged.NotApplicable == "" {
			p.badInput(invalids, first)
		}
	}
	// Valid input is tried even where no bad input can be, but that is no pass of the rule.
	validOnly := harness.Case{Name: "calling " + tool.Name, Scout: true, Run: run}
	switch {
	case tool.Annotations.Consequential:
		judged.NotApplicable = "probes never call a tool that is marked consequential"
	case tool.Form && !tool.Annotations.Autosubmit:
		judged.NotApplicable = "the form waits for a person, and the browser checks its input"
	case tool.Form:
		judged.NotApplicable = "the browser checks a form's input"
		a.plan.Add(rules.ToolsPresent, validOnly)
	case len(invalids) == 0:
		judged.NotApplicable = "no bad input can be derived from its schema"
		a.plan.Add(rules.ToolsPresent, validOnly)
	default:
		judged.Run = run
	}
	a.plan.Add(rules.BadInputRefused, judged)
}

// mayWriteTo judges one address, since a redirect, a frame or a second URL can lead off the app's host.
func (a *audit) mayWriteTo(address *url.URL) bool {
	return app.IsLoopback(address.Hostname()) || a.plan.Contract.App.Disposable
}

// homeOf is the address of a tool's frame, or of the page if the frame has none of its own.
func homeOf(page Page, tool harness.Tool) *url.URL {
	if frame, err := url.Parse(tool.Frame); err == nil && frame.Host != "" {
		return frame
	}
	return page.URL
}

// prober calls one tool in every way. The watching rules see each call; it judges only bad input.
type prober struct {
	audit *audit
	t     *harness.T
	route Route
	tool  harness.Tool
	// actor is at the tool's page as it first was, or nil if a call may have changed that.
	actor *harness.Actor
	// restless says whether the page changes by itself. It is nil until that matters.
	restless *bool
}

// outcome is what came of one call.
type outcome struct {
	// answer is nil if the call broke the page.
	answer      *harness.Answer
	stored      []string
	pageChanged bool
	wrote       bool
	// after is the page that the call left behind.
	after Page
}

// validInput makes the calls that keep to the schema, and returns the answer to the plainest, or nil.
func (p *prober) validInput() *harness.Answer {
	schema := p.t.Schema(p.tool)
	valid := schema.Valid()
	plainest := p.explore(valid)
	if plainest.answer == nil || plainest.answer.Status == browser.TimedOut {
		return nil
	}
	best := plainest
	if full := schema.Full(); len(full) > len(valid) {
		if second := p.explore(full); second.wrote && !best.wrote {
			best, valid = second, full
		}
	}
	if best.answer.Succeeded() && !p.tool.Annotations.ReadOnly && !p.tool.Form {
		p.cancel(valid)
		if best.wrote {
			p.failServer(valid, best.answer)
		}
	}
	return plainest.answer
}

// explore makes a call, and hands a crawl the page that it leads to.
func (p *prober) explore(input harness.Input) outcome {
	from := origin(p.page().URL())
	o := p.call(input)
	if p.audit.Crawl && o.answer != nil && o.answer.Succeeded() && origin(o.after.URL) == from {
		o.after.Route = p.route.then(step{link: browser.Link{URL: o.after.URL.String()}, tool: p.tool.Name, input: input})
		p.audit.mu.Lock()
		defer p.audit.mu.Unlock()
		p.audit.opened = append(p.audit.opened, o.after)
	}
	return o
}

// page returns an actor on the tool's page, unchanged by earlier probes.
func (p *prober) page() *harness.Actor {
	if p.actor == nil {
		p.t.Dismiss()
		p.actor = p.audit.arrive(p.t)
		if follow := func() { p.route.Follow(p.actor) }; p.route.hasCall() {
			_ = p.t.Attempt(follow) // a call need not work twice, and then the tool is missing
		} else {
			p.t.Given("return to "+p.route.String(), follow)
		}
	}
	if !slices.ContainsFunc(p.actor.Tools(), func(tool harness.Tool) bool { return tool.Name == p.tool.Name }) {
		p.t.Must(&harness.Failure{Kind: harness.Doubtful, Message: "probing stopped, since an earlier probe changed the app so that " + p.tool.Name + " is no longer offered"})
	}
	return p.actor
}

func (p *prober) call(input harness.Input) (o outcome) {
	actor := p.page()
	stored, before := actor.Stored(), p.appearance(actor)
	_, sent := actor.Traffic(0)
	if p.t.Attempt(func() {
		answer := actor.Call(p.tool.Name, harness.Verbatim(input))
		o = outcome{answer: answer, stored: stored.OwnChanges(), pageChanged: p.appearance(actor) != before, after: Look(actor, p.route, false)}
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

// appearance differs whenever the page does, be it only in a style.
func (p *prober) appearance(actor *harness.Actor) string {
	markup, err := actor.Tab().HTML(p.t.Context())
	p.t.Must(err)
	return fmt.Sprint(actor.URL(), actor.ReadAll("css=body"), len(actor.Tools()), markup)
}

// isRestless reports whether the page changes with no call, as one with a clock does.
func (p *prober) isRestless() bool {
	if p.restless == nil {
		actor := p.page()
		before := p.appearance(actor)
		p.t.Must(actor.Tab().Idle(p.t.Context()))
		p.restless = new(p.appearance(actor) != before)
	}
	return *p.restless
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
