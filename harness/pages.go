package harness

import (
	"fmt"
	"net/http"

	"github.com/webmcptest/webmcptest/harness/contract"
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

// CheckAt is At, returning what does not hold.
func (a *Actor) CheckAt(name string) error {
	page := a.page(name)
	if err := a.checkArrival(page); err != nil {
		return err
	}
	return a.checkPageTools(page)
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
	return a.checkTools(page.Name, names)
}

func (a *Actor) checkArrival(page contract.Page) error {
	return a.eventually(func() error {
		captured, there := a.matchURL(page.Path)
		if !there {
			return broken("expected page %s (%s), but the address is %s", page.Name, page.Path, a.where())
		}
		// An error page has no tools, which must not pass for a page that declares none. Some hosts
		// serve a working app with 404, which its tools or its ready target then prove.
		status := a.tab.Status()
		if a.URL().Scheme == "chrome-error" || status >= http.StatusInternalServerError ||
			(status == http.StatusNotFound && page.Ready == "" && len(a.tab.Tools()) == 0) {
			return broken("page %s (%s) answered with HTTP status %d", page.Name, a.where(), status)
		}
		for name, value := range captured {
			a.Vars[name], a.Vars[page.Name+"."+name] = value, value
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
