// Package audit checks an app against the webmcp profile, with no contract: it visits pages, may
// follow their links, and may probe their tools with input derived from the schemas.
package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// DefaultMaxPages is how many pages a crawl visits unless told otherwise.
const DefaultMaxPages = 30

// Config says what to audit.
type Config struct {
	// URLs are the pages to start from. They may be paths of the contract's app.
	URLs []string
	// Role is who visits. It is empty for someone who is not signed in.
	Role string
	// Crawl follows same-origin links until MaxPages pages have been visited.
	Crawl    bool
	MaxPages int
	// Probe calls the tools. Without it none is called.
	Probe bool
}

// audit gathers what the visits find, and turns it into the next round of cases.
type audit struct {
	Config
	plan *harness.Plan

	mu      sync.Mutex
	visited []Page
	// expanded counts the visited pages whose links have been considered.
	expanded int
	frontier *Frontier
	// opened holds the pages that probes' calls have led to, and tools the names found so far.
	opened []Page
	tools  []string
	// finished says that the last round has been planned.
	finished bool
	// legacy is a page's look for provideContext, which explains an audit that finds no tool.
	legacy *harness.Finding
}

// Plan makes the plan of an audit. The contract gives the app, and any roles, clock and database.
func Plan(c *contract.Contract, config Config) *harness.Plan {
	catalogue := slices.DeleteFunc(rules.All(), func(rule harness.Rule) bool { return rule.Profile != rules.WebMCP })
	a := &audit{Config: config, plan: harness.NewPlan(c, catalogue), frontier: NewFrontier(config.MaxPages)}
	a.plan.More = a.more
	for _, address := range config.URLs {
		a.visit(a.frontier.Start(address))
	}
	return a.plan
}

func (a *audit) visit(route Route) {
	a.plan.Add(rules.ToolsPresent, harness.Case{Name: route.String(), Scout: true, Run: func(t *harness.T) {
		actor := a.arrive(t)
		if route.isStart() {
			t.Given("open "+route.Start, func() {
				route.Follow(actor)
				t.Must(actor.CheckLoaded())
			})
		} else if t.Attempt(func() { route.Follow(actor) }) != nil {
			return // a broken link is no matter of WebMCP
		}
		if route.leadsAway(actor.URL()) {
			actor.Unwatch() // another site's faults are not the app's
			return
		}
		page := Look(actor, route, a.Crawl)
		a.checkWithoutWebMCP(t, actor, route)
		if a.Probe && len(page.Tools) > 0 && t.IsDisposable() && a.mayWriteTo(page.URL) {
			typeInto(t, actor)
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		a.visited = append(a.visited, page)
		for _, document := range actor.Tab().Documents() {
			for _, fact := range document.Facts {
				if fact.Kind == browser.Legacy && fact.Name == "provideContext" {
					a.legacy = &harness.Finding{Subject: fact.Name, Message: "the page looks for provideContext, which does not exist, and registers nothing\n  at " + fact.Source}
				}
			}
		}
	}})
}

// arrive returns the visitor, who agrees to no dialog.
func (a *audit) arrive(t *harness.T) (actor *harness.Actor) {
	t.Given("sign in as "+a.Role, func() { actor = t.Actor(a.Role) })
	actor.DismissDialogs(true)
	return actor
}

// checkWithoutWebMCP looks whether a page that an error left blank works in a browser without WebMCP.
func (a *audit) checkWithoutWebMCP(t *harness.T, actor *harness.Actor, route Route) {
	if actor.Tab().Uncaught() == 0 {
		return
	}
	filled, err := actor.Tab().Filled(t.Context())
	t.Must(err)
	plain := a.arrive(t)
	plain.Unwatch()
	t.Must(plain.Tab().HideWebMCP(t.Context()))
	if t.Attempt(func() { route.Follow(plain) }) != nil {
		return
	}
	expected, err := plain.Tab().Filled(t.Context())
	t.Must(err)
	if len(expected) > len(filled) && plain.Tab().Uncaught() < actor.Tab().Uncaught() {
		cause := slices.IndexFunc(actor.Tab().Console(), func(line string) bool { return strings.HasPrefix(line, "uncaught") })
		t.Report(rules.PageSurvives, harness.Finding{
			Subject: "page " + route.String(),
			Message: fmt.Sprintf("%s renders in a browser without WebMCP, and stays blank in one with it\n  %s", route, actor.Tab().Console()[max(cause, 0)]),
		})
	}
}

// more plans the next level of the crawl, and when there is none, the probes, and last the count of tools.
func (a *audit) more() {
	if a.finished {
		return
	}
	// Workers end in any order, and the audit must not depend on that.
	fresh := a.visited[a.expanded:]
	slices.SortFunc(fresh, func(x, y Page) int { return x.Route.order - y.Route.order })
	a.expanded = len(a.visited)
	if routes := a.frontier.Expand(fresh); len(routes) > 0 {
		for _, route := range routes {
			a.visit(route)
		}
		return
	}
	planned := len(a.plan.Cases)
	for _, page := range a.visited {
		a.probeNewTools(page)
	}
	a.enterOpened()
	if len(a.plan.Cases) > planned {
		return
	}
	a.finished = true
	if !a.Probe {
		a.plan.Add(rules.BadInputRefused, harness.Case{NotApplicable: "needs --probe"})
	}
	a.plan.Add(rules.ToolsPresent, harness.Case{Run: func(t *harness.T) {
		found := fmt.Sprintf("pages visited: %d%s", len(a.visited), a.frontier.Unvisited())
		if len(a.tools) > 0 {
			t.Remark("%s; tools: %s", found, strings.Join(a.tools, ", "))
			return
		}
		if a.legacy != nil {
			t.Report(rules.CurrentAPI, *a.legacy)
		}
		t.Failf("no page has a tool (%s)", found)
	}})
}

// enterOpened probes the tools that appeared only after a call, as on a page of search results.
func (a *audit) enterOpened() {
	slices.SortStableFunc(a.opened, func(x, y Page) int {
		return cmp.Or(x.Route.order-y.Route.order, cmp.Compare(x.Route.steps[len(x.Route.steps)-1].tool, y.Route.steps[len(y.Route.steps)-1].tool))
	})
	for _, page := range a.opened {
		if slices.ContainsFunc(page.Tools, a.isNew) && a.frontier.admit(&page.Route) {
			a.visited = append(a.visited, page)
			a.probeNewTools(page)
		}
	}
	a.opened = nil
}

func (a *audit) isNew(tool harness.Tool) bool { return !slices.Contains(a.tools, tool.Name) }

func (a *audit) probeNewTools(page Page) {
	for _, tool := range page.Tools {
		if a.isNew(tool) {
			a.tools = append(a.tools, tool.Name)
			a.probe(page, tool)
		}
	}
}

// typeInto types in the page's first text field, to see whether that registers the tools anew.
func typeInto(t *harness.T, actor *harness.Actor) {
	target, err := actor.Tab().FirstTextField(t.Context())
	t.Must(err)
	if target != "" {
		_ = t.Attempt(func() { // the field may go away as it is typed in
			actor.Fill(variables.Quote(target), "a")
			actor.Press("b")
			actor.Press("c")
		})
	}
}
