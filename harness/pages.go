package harness

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
)

// At asserts that the actor is on a page of the contract, with exactly its role's tools. It sets
// the variables of the page's path.
func (a *Actor) At(name string) {
	page := a.page(name)
	a.Arrive(name)
	if err := a.checkPageTools(page); err != nil {
		a.t.wrongTools(err)
	}
}

// Arrive is At without the claim about tools.
func (a *Actor) Arrive(name string) { a.t.Must(a.checkArrival(a.page(name))) }

// IsAt reports whether the tab's address is that of a page, and what the page's path captures from it.
func (a *Actor) IsAt(name string) (captured map[string]string, there bool) {
	return a.matchURL(a.page(name).Path)
}

// Capture sets the variables of a page's path, and reports whether the tab's address is that page's.
func (a *Actor) Capture(page string) bool {
	captured, there := a.IsAt(page)
	for name, value := range captured {
		a.Vars[name], a.Vars[page+"."+name] = match.FromText(value), match.FromText(value)
	}
	return there
}

// CheckAt is At, returning what does not hold. Of several pages that share an address, one must hold.
func (a *Actor) CheckAt(name string, others ...string) (err error) {
	for _, name := range append([]string{name}, others...) {
		page := a.page(name)
		if err = a.checkArrival(page); err == nil {
			err = a.checkPageTools(page)
		}
		if err == nil {
			break
		}
	}
	return err
}

func (a *Actor) page(name string) contract.Page {
	page, ok := a.t.Contract.Page(name)
	if !ok {
		a.t.Must(unchecked(fmt.Errorf("the contract has no page %q", name)))
	}
	return page
}

func (a *Actor) checkPageTools(page contract.Page) error {
	names, declared := page.ToolsFor(a.role)
	if !declared {
		return unchecked(fmt.Errorf("page %s declares no tools for %s", page.Name, a.role))
	}
	return a.checkTools(page, names)
}

func (a *Actor) checkArrival(page contract.Page) error {
	return a.eventually(func() error {
		a.findWindow(page.Path)
		if !a.Capture(page.Name) {
			failure := broken("expected page %s (%s), but the address is %s", page.Name, page.Path, a.Where())
			failure.Fix = "Check the page's path, and that this role may open it."
			return failure
		}
		if err := a.checkStatus(page.Ready != ""); err != nil {
			return err
		}
		if page.Ready == "" {
			return nil
		}
		err := a.shows(page.Ready, true)
		if failure, ok := err.(*Failure); ok && failure.Kind == Broken { //nolint:errorlint // shows never wraps
			return broken("page %s is not ready: %s", page.Name, failure.Message)
		}
		return err
	})
}

// checkStatus keeps an error page, which has no tools, from passing for one that declares none. Some
// hosts serve a working app with 404, which its tools or a ready target then prove.
func (a *Actor) checkStatus(hasReady bool) error {
	status := a.tab.Status()
	if a.URL().Scheme == "chrome-error" || status >= http.StatusInternalServerError ||
		(status == http.StatusNotFound && !hasReady && len(a.tab.Tools()) == 0) {
		failure := broken("%s answered with HTTP status %d", a.Where(), status)
		failure.Fix = "Check the path, and the app's log."
		return failure
	}
	return nil
}

// CheckLoaded reports a page that is only an HTTP error.
func (a *Actor) CheckLoaded() error { return a.checkStatus(false) }

// LeadsTo reports whether an address is that of a page.
func (a *Actor) LeadsTo(address *url.URL, name string) bool {
	_, matches := variables.MatchPath(a.t.worker.inApp(a.page(name).Path), address)
	return matches
}
