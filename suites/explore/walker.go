package explore

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

// walker takes one sequence of moves in one tab, and keeps the model of what they have done.
type walker struct {
	t     *harness.T
	actor *harness.Actor
	// pages are the declared pages that the tab shows, and page the first one's name, or empty.
	pages []contract.Page
	page  string
	loads int
	links []browser.Link

	editors map[*contract.Workflow]*editor.Editor
	// edits holds what each workflow's edit leaves in a form, once one has been made.
	edits   map[*contract.Workflow]editor.Typing
	records []*record
	// open is the record whose editor the tab shows, or nil, and last the one that it showed last.
	open, last *record
	reviewing  bool
	flights    []*flight
	// lostUpdate is the record of the last update whose response was dropped, and lostInput its input.
	lostUpdate *record
	lostInput  any
	// confused says that signing in failed halfway, so that nobody knows who the person is.
	confused bool
}

// alarm is something that must always hold, and does not.
type alarm struct {
	// invariant tells one kind of alarm from another while a sequence is shrunk.
	invariant string
	failure   *harness.Failure
	address   string
}

func newWalker(t *harness.T, role string) *walker {
	w := &walker{t: t, editors: map[*contract.Workflow]*editor.Editor{}, edits: map[*contract.Workflow]editor.Typing{}}
	t.Given("sign in as "+role, func() { w.actor = t.Actor(role) })
	w.loads = w.actor.Tab().Loads()
	w.locate()
	return w
}

// take makes a move and checks what must hold after it. An app may turn a move down: whatever it
// did instead must be right all the same.
func (w *walker) take(m *move) *alarm {
	if m.writes {
		w.t.RequireDisposable()
	}
	_ = w.t.Attempt(func() { m.do(w) })
	if errors.Is(w.actor.Tab().Err(), browser.ErrCrashed) {
		return &alarm{"the page does not crash", &harness.Failure{Message: browser.ErrCrashed.Error()}, w.actor.Where()}
	}
	w.t.Must(w.actor.Tab().Err())
	w.land()
	w.locate()
	return w.check()
}

// allows reports whether a move can be made now.
func (w *walker) allows(m *move) bool {
	if w.open != nil {
		w.open.use()
	}
	return !w.confused && (!m.writes || w.t.IsDisposable()) && m.can(w)
}

func (w *walker) signIn(role string) {
	w.confused = true
	w.actor.SignIn(role)
	w.confused = false
}

func (w *walker) editor(flow *contract.Workflow) *editor.Editor {
	if w.editors[flow] == nil {
		w.editors[flow] = &editor.Editor{Actor: w.actor, T: w.t, Workflow: flow}
	}
	return w.editors[flow]
}

func (w *walker) inApp() bool { return strings.HasPrefix(w.actor.URL().Scheme, "http") }

// locate works out which page and record the tab shows, and what has become of unsaved edits.
func (w *walker) locate() {
	w.page, w.open, w.links, w.reviewing = "", nil, nil, false
	if w.pages = w.pagesHere(); len(w.pages) > 0 {
		w.page = w.pages[0].Name
	}
	for _, r := range w.records {
		if w.page == r.editor.Workflow.Page && r.use().IsOpen() && (r.HasAddress() || r == w.records[len(w.records)-1]) {
			w.open, w.last = r, r
		}
	}
	if w.open == nil {
		return
	}
	e := w.open.use()
	if w.open.typed != nil && !w.open.typed.Equal(e.Typing()) {
		w.open.typed = nil // the page has discarded it
	}
	if w.open.lost && e.Workflow.Row != "" && editor.HasRevision(e.Workflow) {
		caughtUp, _ := e.ShowsRevision(e.Revision())
		w.open.lost = !caughtUp
	}
	if call := e.Workflow.Prepare; call != nil && call.Shows != "" {
		w.reviewing = e.Shows(call.Shows)
	}
}

// pagesHere lists the declared pages whose address and ready target the tab shows, those without variables first.
func (w *walker) pagesHere() (pages []contract.Page) {
	if !w.inApp() || w.actor.CheckLoaded() != nil {
		return nil
	}
	for _, page := range w.t.Contract.Pages {
		if w.actor.Capture(page.Name) && (page.Ready == "" || w.actor.Shows(page.Ready)) {
			pages = append(pages, page)
		}
	}
	if slices.ContainsFunc(pages, contract.Page.Visitable) {
		return slices.DeleteFunc(pages, func(page contract.Page) bool { return !page.Visitable() })
	}
	return pages
}

// canStart reports whether the first of some steps has something to act on.
func (w *walker) canStart(steps []contract.Step) bool {
	for step := range w.t.Contract.Walk(steps) {
		switch step.Action {
		case "":
		case contract.Click:
			return w.inApp() && w.actor.CanUse(step.Argument)
		case contract.Fill:
			return w.inApp() && w.actor.CanUse(step.Fields[0].Target)
		case contract.Call:
			return slices.ContainsFunc(w.actor.Tools(), func(tool harness.Tool) bool { return tool.Name == step.Argument })
		default:
			return true
		}
	}
	return true
}

func (w *walker) canStartOn(r *record, steps []contract.Step) bool {
	r.use()
	return w.canStart(steps)
}

// knows reports whether every variable of some steps has a value.
func (w *walker) knows(steps []contract.Step) bool {
	var saved []string
	for _, step := range steps {
		written, _ := json.Marshal([]any{step.Argument, step.Fields, step.With}) // they came from JSON values
		for _, name := range variables.Names(string(written)) {
			if _, err := w.actor.Vars.Lookup(name); err != nil && !slices.Contains(saved, name) {
				return false
			}
		}
		for _, each := range step.Save {
			saved = append(saved, each.Name)
		}
	}
	return true
}

// linkTo finds a link to a page, other than to where the tab is. In a workflow's editor it must lead
// to one of the walk's own records, since the others depend on what earlier walks have left.
func (w *walker) linkTo(page contract.Page) *browser.Link {
	if w.links == nil && w.inApp() {
		w.links = w.actor.Links()
	}
	isEditor := slices.ContainsFunc(w.t.Contract.Workflows, func(flow contract.Workflow) bool { return flow.Page == page.Name })
	here := w.actor.URL()
	for _, link := range w.links {
		address, err := url.Parse(link.URL)
		if err != nil || !link.Visible || address.Host != here.Host || link.URL == here.String() || !w.actor.LeadsTo(address, page.Name) {
			continue
		}
		if !isEditor || slices.ContainsFunc(w.records, func(r *record) bool { return r.IsAt(link.URL) }) {
			return &link
		}
	}
	return nil
}

// state sums the model up, for coverage.
func (w *walker) state() result.State {
	var condition []string
	note := func(holds bool, word string) {
		if holds && !slices.Contains(condition, word) {
			condition = append(condition, word)
		}
	}
	if r := w.open; r != nil {
		note(r.submitted, "submitted")
		note(r.typed != nil, "unsaved")
		note(w.reviewing, "review")
		note(r.lost, "unknown outcome")
	}
	for _, kind := range []string{save, update, prepare} {
		note(slices.ContainsFunc(w.flights, func(f *flight) bool { return f.kind == kind }), kind+" in flight")
	}
	return result.State{Role: w.actor.Role(), Page: cmp.Or(w.page, "elsewhere"), Condition: strings.Join(condition, ", ")}
}
