package rules

import (
	"net/http"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
	"github.com/webmcptest/webmcptest/suites/rules/internal/replay"
)

var serverDeniesRole = harness.Rule{
	ID:     "server-denies-role",
	Holds:  "The update's request, replayed with the credentials and CSRF token of each `deniedTo` role, and with none, changes nothing.",
	Why:    "Not registering a tool only hides it. Anyone who can open the page can send its request.",
	Fix:    "Check the role and the record's owner on the server, on every write.",
	Source: "OWASP API Security Top 10 (2023), API1 and API5: broken object and function level authorization.",
	Cases: perWorkflowWith(func(w *contract.Workflow) (trials []trial) {
		var roles []string
		if w.Update != nil {
			roles = slices.Clone(w.Update.DeniedTo)
		}
		if w.As != contract.Anonymous && !slices.Contains(roles, contract.Anonymous) {
			roles = append(roles, contract.Anonymous)
		}
		for _, role := range roles {
			trials = append(trials, trial{
				name: role, needs: canUpdate + "update.request row|read|facts.revision", run: func(e *editor.Editor) { serverDenies(e, role) },
			})
		}
		if trials == nil {
			return []trial{{needs: "update.deniedTo"}}
		}
		return trials
	}),
}

func serverDenies(e *editor.Editor, role string) {
	t, update := e.T, e.Workflow.Update
	e.Create()
	// The request is caught before the server, so that it is still new and current when replayed.
	hold := e.HoldMatching(update.Request, browser.HoldOptions{Match: e.RequestFilter(update.Request), BeforeServer: true})
	e.Request(update).Start()
	request := hold.Await()[0]
	original := replay.Original{Request: request, Holdings: e.Holdings()}

	before := e.Kept()

	arrive := func(role string) (actor *harness.Actor, holdings replay.Holdings) {
		t.Given("open the app as "+role, func() {
			if actor = t.Actor(role); role != contract.Anonymous {
				actor.Visit(e.Address())
				holdings = actor.Holdings()
			}
		})
		return actor, holdings
	}
	send := func(actor *harness.Actor, holdings replay.Holdings) string {
		replayed, tokens, err := original.As(holdings)
		t.KeepSecret(tokens...)
		if err != nil && holdings != nil {
			cannotCheck(t, "could not replay the request as %s: %v", actor.Role(), err)
		}
		return statusText(actor.Send(replayed).Status)
	}
	owner, again := arrive(e.Workflow.As)
	original.Again = again

	denial := send(arrive(role))
	e.MustStay("after "+request.Method+" "+request.URL+" as "+role+", answered with "+denial, before, e.Kept())

	// The denial may be only the CSRF check's. It is the role's if a replay made in the very same way
	// succeeds for the owner, signed in a second time.
	if control := send(owner, again); match.Same(before, e.Kept()) {
		cannotCheck(t, "could not get the replayed request to succeed for its owner in another session: it was answered with %s", control)
	}
	hold.Drop()
	t.Remark("the server answered %s with %s", role, denial)
}

func statusText(status int) string { return match.Show(status) + " " + http.StatusText(status) }
