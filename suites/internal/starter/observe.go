// Package starter writes a first contract from what an app shows, or from what a person does in it.
package starter

import (
	"context"
	"net/url"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/audit"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// page is an address that was asked for, and what the tab then showed.
type page struct {
	asked *url.URL
	harness.Scene
}

// Observe drafts a contract from the pages at an address. It calls no tool.
func Observe(ctx context.Context, address *url.URL, options harness.Options) (*Draft, error) {
	d := newDraft(address, options)
	err := d.place().Visit(ctx, options, func(t *harness.T, actor *harness.Actor) {
		d.redact = t.Redact
		look.Working(t, actor)
		for _, found := range discover(t, actor, address) {
			d.addObserved(t, found)
		}
	})
	return d, err
}

// starterPages is the most pages that a starter contract claims.
const starterPages = 8

// discover lists the pages to claim: start, which the actor has just visited, and those that it
// links to. Each is opened by a new visitor, as a run will open it.
func discover(t *harness.T, actor *harness.Actor, start *url.URL) []page {
	pages := []page{{asked: start, Scene: actor.Scene()}}
	frontier := audit.NewFrontier(starterPages)
	first := audit.Look(actor, frontier.Start(start.String()), true)
	for _, route := range frontier.Expand([]audit.Page{first}) {
		address, err := url.Parse(route.Address())
		if err != nil {
			continue
		}
		t.Dismiss()
		visitor := t.Actor(contract.Anonymous)
		_ = t.Attempt(func() { // a link that does not load is left out
			visitor.Visit(variables.Quote(address.String()))
			t.Must(visitor.CheckLoaded())
			if visitor.URL().String() == address.String() {
				pages = append(pages, page{asked: address, Scene: visitor.Scene()})
			}
		})
	}
	return pages
}

func (d *Draft) addObserved(t *harness.T, found page) {
	asked, landed := routeOf(d.home, found.asked), routeOf(d.home, found.URL)
	d.locked = d.locked || found.Locked
	d.addExamples(t, asked.exact, found.Tools)
	if path := literal(asked.exact); isAt(path, found.URL) {
		d.addPage(asked.name, path, found.ToolNames())
		return
	}
	// The app went elsewhere, and the journey claims that it does.
	if names, direct := d.opensDirectly(t, contract.Anonymous, landed); direct && slices.Equal(names, found.ToolNames()) {
		d.addPage(landed.name, landed.pattern, names)
	}
	step := d.arriving(yamltext.Map{}.With("visit", asked.exact), landed, found.ToolNames(), true)
	d.journeys = append(d.journeys, journey{name: d.journeyNames.Take("opening "+asked.name, " "), steps: []yamltext.Map{step}})
}

// opensDirectly reports whether a new visitor who asks for a route stays there, as a run expects
// of each page with no variable, and which tools they get.
func (d *Draft) opensDirectly(t *harness.T, role string, r route) (tools []string, direct bool) {
	if len(r.ids) > 0 || !look.IsPath(r.pattern) {
		return nil, false
	}
	failure := t.Attempt(func() {
		actor := t.Actor(role)
		actor.Visit(r.pattern)
		scene := look.Working(t, actor)
		tools, direct = scene.ToolNames(), isAt(r.pattern, scene.URL)
	})
	return tools, direct && failure == nil
}

// arriving adds to a step the claim that it ends on a route with these tools.
func (d *Draft) arriving(step yamltext.Map, r route, tools []string, moved bool) yamltext.Map {
	if len(r.ids) > 0 {
		d.addPage(r.name, r.pattern, tools)
	}
	if known, ok := d.page(r.pattern); ok && slices.Equal(known.tools, tools) {
		return step.With("at", known.name)
	}
	if step = step.With("tools", tools); moved {
		step = step.With("expect", yamltext.Map{}.With("url", r.wildcard))
	}
	return step
}
