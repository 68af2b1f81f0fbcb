package harness

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
)

const passwordField = "css=input[type=password]"

// SignIn signs in as a role of the contract, in the same tab.
func (a *Actor) SignIn(name string) {
	role, ok := a.t.Contract.Role(name)
	if !ok {
		a.t.Must(unchecked(fmt.Errorf("the contract has no role %q", name)))
	}
	defer a.changeRole()()
	steps := slices.Clone(a.t.Contract.SignInSteps(name))
	if a.signedOut && role.Credentials == nil && len(steps) > 0 && steps[0].Action == contract.Visit {
		// A person would use the sign-in page that is already there, and a page load would hide
		// whatever the last role left behind.
		if _, there := a.matchURL(expand(a, a.Vars.Path, steps[0].Argument)); there {
			steps[0].Action = ""
		}
	}
	a.role = role.Name
	for name, value := range role.Variables {
		a.Vars[name] = expand(a, a.t.worker.session.builtIns().Value, value)
	}
	a.useCredentials("sign in as "+name, a.credentialsOf(role), len(steps) == 0 || steps[0].Action != contract.Visit)
	if len(steps) == 0 {
		return
	}
	last := len(steps) - 1
	a.Do(steps[:last]...)
	before := a.sessionMarks()
	_, sent := a.Traffic(0)
	a.Do(steps[last])
	a.t.Must(at(steps[last].Position, a.checkSignedIn(before, sent)))
}

// checkSignedIn catches a sign-in that the server turned down, after which every claim about the
// role would be checked on a stranger.
func (a *Actor) checkSignedIn(before string, sent int) error {
	exchanges, _ := a.Traffic(sent)
	exchanges = slices.DeleteFunc(exchanges, func(x browser.Exchange) bool { return !browser.IsWrite(x.Method) })
	if len(exchanges) == 0 || !a.Shows(passwordField) {
		return nil
	}
	answer := exchanges[0]
	if answer.Status < http.StatusBadRequest && a.sessionMarks() != before {
		return nil
	}
	return broken("signing in as %s did not work: %s %s was answered with %d, and %s still asks for a password",
		a.role, answer.Method, a.t.worker.shorten(answer.URL), answer.Status, a.Where())
}

// sessionMarks sums up all in which being signed in could show.
func (a *Actor) sessionMarks() string {
	cookies, err := a.context.Cookies(a.t.ctx)
	a.t.Must(err)
	marks := toolNames(a.Tools())
	for _, cookie := range cookies {
		marks = append(marks, cookie.Name+"="+cookie.Value)
	}
	slices.Sort(marks)
	storage, err := a.tab.Storage(a.t.ctx)
	a.t.Must(err)
	return fmt.Sprint(marks, storage)
}

// SignOut takes the contract's signOut steps in the same tab, and drops the role's credentials.
func (a *Actor) SignOut() {
	if len(a.t.Contract.SignOut) == 0 && !a.context.HasCredentials() {
		a.t.Must(unchecked(errors.New("the contract has no signOut steps")))
	}
	defer a.changeRole()()
	role := a.role
	a.role = contract.Anonymous // what the steps claim about tools, they claim of a signed-out person
	defer func() {
		if !a.signedOut {
			a.role = role
		}
	}()
	a.Do(a.t.Contract.SignOut...)
	a.useCredentials("sign out", nil, len(a.t.Contract.SignOut) == 0)
	a.signedOut = true
}

func (a *Actor) changeRole() (done func()) {
	a.changingRole = true
	return func() { a.changingRole = false }
}
