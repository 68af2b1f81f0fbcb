package harness

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Actor is a person at a browser tab, with the agent that works in it.
//
// An action, such as Click or Call, returns once the page has settled, and ends the case if it
// cannot be taken. A method whose name begins with Check returns an error instead. Paths, targets,
// inputs and queries may hold variables, as they do in a contract.
type Actor struct {
	// Vars holds the role's variables and those that pages and steps have set.
	Vars variables.Set

	t       *T
	role    string
	context *browser.Context
	// tab is the window that the actor is in: main, or one of its popups.
	tab, main *browser.Tab
	// signedOut says that the last action was to sign out.
	signedOut bool
	// changingRole says that the steps under way sign in or out.
	changingRole bool
	watch        *toolWatch
	// registrations holds the tab's count of registrations before each action.
	registrations []int
	calls         []*PendingCall
	holds         []*Hold
	unwatched     bool
	views         []View
}

// Actor returns a new person with a browser of their own, signed in as a role of the contract.
// For contract.Anonymous, or an empty name, nobody is signed in.
func (t *T) Actor(role string) *Actor {
	t.Must(t.worker.lost)
	tab, err := t.worker.cleanTab(t.ctx)
	t.Must(unchecked(err))
	t.contexts = append(t.contexts, tab.Context())
	a := t.newActor(tab)
	if role != "" && role != contract.Anonymous {
		a.SignIn(role)
	}
	return a
}

// NewTab returns the same person in a second tab, with a copy of the variables.
func (a *Actor) NewTab() *Actor {
	tab, err := a.context.NewTab(a.t.ctx)
	a.t.Must(unchecked(err))
	other := a.t.newActor(tab)
	other.role, other.Vars = a.role, maps.Clone(a.Vars)
	return other
}

func (t *T) newActor(tab *browser.Tab) *Actor {
	a := &Actor{t: t, role: contract.Anonymous, context: tab.Context(), tab: tab, main: tab, Vars: t.worker.session.builtIns()}
	t.actors = append(t.actors, a)
	return a
}

// Role names who is signed in, or is contract.Anonymous.
func (a *Actor) Role() string { return a.role }

// Redact masks the run's secrets in a text.
func (a *Actor) Redact(text string) string { return a.t.Redact(text) }

// URL is the address that the tab shows.
func (a *Actor) URL() *url.URL { return a.tab.URL() }

// Where is the tab's address as a person would name it: without the app's own origin.
func (a *Actor) Where() string { return a.t.worker.shorten(a.URL().String()) }

func (w *Worker) shorten(address string) string {
	if path, ok := strings.CutPrefix(address, w.base.Scheme+"://"+w.base.Host+"/"); ok {
		return "/" + path
	}
	return address
}

// act takes one action, lets the page settle and records the step.
func (a *Actor) act(description string, action func(context.Context) error) {
	a.actThen(description, action, a.settle)
}

// actThen is act with another way to wait for the page.
func (a *Actor) actThen(description string, action, wait func(context.Context) error) {
	a.leaveClosedPopup()
	a.endWatch()
	t := a.t
	t.latest, a.signedOut = a, false
	a.registrations = append(a.registrations, a.tab.Registrations())
	err := action(t.ctx)
	if err == nil {
		err = wait(t.ctx)
	}
	tools := a.tab.Tools()
	if t.watching() {
		typing := strings.HasPrefix(description, "fill ") || strings.HasPrefix(description, "press ")
		a.views = append(a.views, View{URL: a.URL().String(), Typing: typing, Tools: tools})
	}
	t.evidence.Steps = append(t.evidence.Steps, result.Step{
		Role: a.role, Action: description, Line: t.position.Line, URL: a.Where(), Tools: toolNames(tools),
	})
	if err != nil {
		failure := asFailure(err)
		failure.Message = fmt.Sprintf("%s on %s: %s", description, a.Where(), failure.Message)
		t.Must(failure)
	}
}

// Check runs a check of your own on the settled page, and again for as long as it fails and
// something could still change the page.
func (a *Actor) Check(check func() error) error { return a.eventually(check) }

// eventually runs a check on the settled page, and again while a mismatch could still go away.
func (a *Actor) eventually(check func() error) error {
	a.t.latest = a
	a.leaveClosedPopup()
	for {
		err := a.tab.Eventually(a.t.ctx, a.t.stepTimeout(), func() (bool, error) {
			err := check()
			return err != nil && asFailure(err).Kind == Broken && a.tab.Err() == nil, err
		})
		if err == nil || !a.leaveClosedPopup() {
			return err
		}
		if err := a.settle(a.t.ctx); err != nil {
			return err
		}
	}
}

// expand passes on the result of expanding variables, and ends the case if that failed.
func expand[V any](a *Actor, how func(V) (V, error), value V) V {
	expanded, err := how(value)
	a.t.Must(unchecked(err))
	return expanded
}

// DismissDialogs has the actor answer dialogs with Cancel, or with OK as at first.
func (a *Actor) DismissDialogs(dismiss bool) { a.tab.DismissDialogs(dismiss) }

// Tab is the actor's browser tab, for checks that need more than a person sees.
func (a *Actor) Tab() *browser.Tab { return a.tab }
