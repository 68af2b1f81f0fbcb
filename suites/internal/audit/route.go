package audit

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Route is a way to a page: an address to open, then links to click and tools to call.
type Route struct {
	Start string

	steps []step
	order int
}

// step is a link to click or, if it names a tool, a call that led to the link's address.
type step struct {
	link  browser.Link
	tool  string
	input harness.Input
}

// Address is where the route leads.
func (r Route) Address() string {
	if r.isStart() {
		return r.Start
	}
	return r.steps[len(r.steps)-1].link.URL
}

// String is the route's address without its origin.
func (r Route) String() string {
	if parsed, err := url.Parse(r.Address()); err == nil && parsed.Host != "" {
		parsed.Scheme, parsed.Host, parsed.User = "", "", nil
		return cmp.Or(parsed.String(), "/")
	}
	return r.Address()
}

// Follow takes the route. Links are clicked, so that a client-side router does its own work.
func (r Route) Follow(actor *harness.Actor) {
	actor.Visit(variables.Quote(r.Start))
	for _, each := range r.steps {
		if each.tool == "" {
			actor.Follow(each.link)
		} else {
			actor.Call(each.tool, harness.Verbatim(each.input))
		}
	}
}

func (r Route) isStart() bool { return len(r.steps) == 0 }

func (r Route) hasCall() bool {
	return slices.ContainsFunc(r.steps, func(each step) bool { return each.tool != "" })
}

func (r Route) then(next step) Route {
	r.steps = append(slices.Clone(r.steps), next)
	return r
}

// leadsAway reports whether the route's last link was redirected to another origin.
func (r Route) leadsAway(landed *url.URL) bool {
	asked, err := url.Parse(r.Address())
	return !r.isStart() && (err != nil || origin(asked) != origin(landed))
}
