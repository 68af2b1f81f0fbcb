package rules

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

var refusalRules = []harness.Rule{
	{
		ID:     "prepare-refuses-dirty",
		Holds:  "With unsaved edits prepare is refused, no review appears and the typing is kept.",
		Why:    "The review would describe the saved record, beside a form that says something else.",
		Fix:    "Refuse while the form differs from the saved record, and leave the form alone.",
		Source: humanInTheLoop,
		Cases:  perWorkflow(trial{needs: "prepare edit", run: prepareRefusesDirty}),
	},
	{
		ID:     "prepare-refuses-saving",
		Holds:  "While a save is in flight prepare is refused, no review appears and the typing is kept.",
		Why:    "The review would be of a revision that the save is about to replace.",
		Fix:    "Track the operation under way in one place for buttons and tools, and refuse while there is one.",
		Source: lostUpdates,
		Cases:  perWorkflow(trial{needs: "prepare edit save update.request|prepare.request|row", run: prepareRefusesSaving}),
	},
	{
		ID:     "prepare-refuses-unknown-outcome",
		Holds:  "After an update whose response was lost prepare is refused, until the app has reconciled it.",
		Why:    "The page does not know whether the server has the change, so it cannot know what it would be reviewing.",
		Fix:    "Remember the unanswered write, and refuse until a receipt or a fresh read has settled it.",
		Source: "RFC 9110, section 9.2.2: after a failed connection a client cannot know whether its request was applied.",
		Cases: perWorkflow(
			trial{name: "response lost", needs: "prepare" + canUpdate + "update.request", run: func(e *editor.Editor) { prepareAfterLoss(e, false) }},
			trial{name: "request lost", needs: "prepare" + canUpdate + "update.request", run: func(e *editor.Editor) { prepareAfterLoss(e, true) }},
		),
	},
	{
		ID:     "prepare-refuses-other-record",
		Holds:  "For a real record that is not the open one prepare is refused, and no review appears.",
		Why:    "The person would read one record's review beside another record's form.",
		Fix:    "Compare the id in the input with the editor's own before anything else.",
		Source: humanInTheLoop,
		Cases:  perWorkflow(trial{needs: "prepare prepare.with.$id", run: prepareRefusesOtherRecord}),
	},
	{
		ID:     "prepare-refuses-stale",
		Holds:  "For an old revision, and after another tab has saved, prepare is refused and no review appears.",
		Why:    "The agent would take a review of content that it has never read for one of the content that it knows.",
		Fix:    "Send the expected revision to the server, and refuse when it is not the current one.",
		Source: lostUpdates,
		Cases:  perWorkflow(staleTrials("prepare prepare.with.$revision"+canAdvance, prepareRefusesStale)...),
	},
	{
		ID:     "prepare-refuses-submitted",
		Holds:  "Once the record is submitted, prepare is gone or refuses.",
		Why:    "A fresh review of a submitted record tells the agent that it can still be changed or sent.",
		Fix:    "Tie the registration to the record's status, and check the status in the tool as well.",
		Source: lifetimeSource,
		Cases:  perWorkflow(trial{needs: "prepare submit", run: prepareRefusesSubmitted}),
	},
}

// mustRefusePrepare ends the case unless an answer is a refusal that left no review.
func mustRefusePrepare(e *editor.Editor, when string, answer *harness.Answer, code string) {
	e.Must(when, answer.CheckRefused(code))
	e.MustHideReview(when + ", after the refusal")
}

func prepareRefusesDirty(e *editor.Editor) {
	afterControl(e)
	prepare := e.Request(e.Workflow.Prepare)
	typing := e.Edit()
	mustRefusePrepare(e, "with unsaved edits", prepare.Send(), e.Workflow.Codes.Dirty)
	e.MustKeep("after the refusal", typing)
}

// holdWrites keeps every write from the server until it is sealed.
func holdWrites(e *editor.Editor, name string) *harness.Hold {
	return e.HoldMatching(name, browser.HoldOptions{BeforeServer: true, Match: func(method string, _ *url.URL) bool { return browser.IsWrite(method) }})
}

func prepareRefusesSaving(e *editor.Editor) {
	const when = "while a save is in flight"
	afterControl(e)
	prepare := e.Request(e.Workflow.Prepare)
	typing := e.Edit()
	// Were the server to have the save already, a check of the revision would hide a missing guard.
	save := holdWrites(e, "the save's request")
	e.T.Given("start a save", func() { e.Do(editor.ActionsOf(e.Workflow.Save)...) })
	if held := save.Seal(); slices.ContainsFunc(held, func(r browser.Request) bool { return r.Navigation }) {
		e.T.Remark("saving loads another page, so no tool can be called meanwhile")
		return
	}
	if !e.Offers(e.Workflow.Prepare) {
		e.T.Remark("the app withdraws the tool " + when)
		return
	}
	pending := prepare.Start()
	if !pending.Answered() {
		// The app makes prepare wait for the save, after which its revision is an old one.
		save.Release()
		if answer := pending.Await(); editor.Uses(e.Workflow.Prepare, "revision") {
			mustRefusePrepare(e, "when the save that it waited for has landed", answer, "")
		}
		return
	}
	mustRefusePrepare(e, when, pending.Await(), e.Workflow.Codes.Saving)
	e.MustKeep("after the refusal", typing)
	save.Release()
	e.MustHideReview("once the save has landed")
}

// loseUpdate sends an update and loses its response, or the request itself. It runs whileHeld just before the loss.
func loseUpdate(e *editor.Editor, update editor.Request, beforeServer bool, whileHeld func()) {
	request := e.Workflow.Update.Request
	hold := e.HoldMatching(request, browser.HoldOptions{Match: e.RequestFilter(request), BeforeServer: beforeServer})
	pending := update.Start()
	hold.Await()
	whileHeld()
	hold.Drop()
	pending.Conclude()
}

func prepareAfterLoss(e *editor.Editor, beforeServer bool) {
	const when = "after an update of unknown outcome"
	w := e.Workflow
	afterControl(e)
	prepare, update := e.Request(w.Prepare), e.Request(w.Update)
	_, sent := e.Traffic(0)
	loseUpdate(e, update, beforeServer, func() {})

	if e.Offers(w.Prepare) {
		answer := prepare.Send()
		if !hasReconciled(e, update, sent) {
			mustRefusePrepare(e, when, answer, w.Codes.UnknownOutcome)
		} else if answer.Succeeded() && editor.Uses(w.Prepare, "revision") && !match.Same(e.Vars["revision"], e.Revision()) {
			e.T.Failf("%s, %s was given the revision from before it, and %s", when, w.Prepare.Tool, answer)
		}
	}
	if w.Reconcile != nil {
		e.Do(w.Reconcile...)
		e.Must("once the update is reconciled", e.Request(w.Prepare).Send().CheckSucceeded())
	}
}

// hasReconciled reports whether the page can have learnt the outcome by itself: whether, since the
// lost request, it has had an answer about the record. A workflow that says how to reconcile, or
// what the refusal is, has said that the page does not.
func hasReconciled(e *editor.Editor, update editor.Request, since int) bool {
	w := e.Workflow
	exchanges, _ := e.Traffic(since)
	lost := slices.IndexFunc(exchanges, func(x browser.Exchange) bool { return x.Failed })
	if w.Reconcile != nil || w.Codes.UnknownOutcome != "" || lost < 0 {
		return false
	}
	return slices.ContainsFunc(exchanges[lost+1:], func(x browser.Exchange) bool {
		address, err := url.Parse(x.URL)
		if err != nil || x.Status == 0 || (w.Prepare.Request != "" && e.RequestFilter(w.Prepare.Request)(x.Method, address)) {
			return false
		}
		bare, _, _ := strings.Cut(x.URL, "?")
		if x.URL == exchanges[lost].URL || (!browser.IsWrite(x.Method) && strings.HasPrefix(exchanges[lost].URL, bare+"/")) {
			return true // it tried again, or read the record or its list
		}
		parts := strings.FieldsFunc(address.RequestURI(), func(r rune) bool { return strings.ContainsRune("/?&=", r) })
		return slices.ContainsFunc(slices.Collect(maps.Values(update.Input())), func(value any) bool { return slices.Contains(parts, fmt.Sprint(value)) })
	})
}

func prepareRefusesOtherRecord(e *editor.Editor) {
	e.CreateValid()
	e.Review()
	prepareOther := e.Request(e.Workflow.Prepare)
	e.CreateValid()
	e.T.Given("start without a review", func() { e.MustHideReview("in a new record") })
	shown := e.Appearance()
	mustRefusePrepare(e, "for a record that is not the open one", prepareOther.Send(), e.Workflow.Codes.OtherRecord)
	e.MustKeep("after the refusal", shown)
}

// staleTrials runs a check after a change that the page knows of, and after one that only the server does.
func staleTrials(needs string, check func(e *editor.Editor, when string, advance func())) []trial {
	return []trial{
		{name: "old revision", needs: needs, run: func(e *editor.Editor) { check(e, "for an old revision", e.Advance) }},
		{name: "another tab", needs: needs, run: func(e *editor.Editor) {
			check(e, "after another tab has saved", func() { e.InAnotherTab().Advance() })
		}},
	}
}

func prepareRefusesStale(e *editor.Editor, when string, advance func()) {
	afterControl(e)
	prepare := e.Request(e.Workflow.Prepare)
	advance()
	mustRefusePrepare(e, when, prepare.Send(), e.Workflow.Codes.Stale)
}

func prepareRefusesSubmitted(e *editor.Editor) {
	w := e.Workflow
	e.CreateValid()
	e.Review()
	prepare := e.Request(w.Prepare)
	submit(e)
	if fact, _ := w.Fact(w.Revision); fact.DB != "" {
		prepare = e.Request(w.Prepare) // submitting may move the revision on, and a stale one would be refused anyway
	}
	check := func(when string) {
		if e.Offers(w.Prepare) {
			e.Must(when, prepare.Send().CheckRefused(w.Codes.Submitted))
		}
	}
	check("just after the record was submitted")
	e.T.Given("return to the record", e.VisitRecord)
	check("on returning to a submitted record")
}
