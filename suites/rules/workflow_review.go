package rules

import (
	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

const (
	showsReview = "prepare prepare.shows "
	racesReview = "prepare prepare.request prepare.shows "
	recheckFix  = "After every await, check again before showing anything: "
)

var reviewRules = []harness.Rule{
	{
		ID:     "review-clears-on-edit",
		Holds:  "A shown review disappears when the person edits the form.",
		Why:    "The review no longer describes what the form says.",
		Fix:    "Clear the stored review on every edit.",
		Source: humanInTheLoop,
		Cases: perWorkflow(trial{needs: showsReview + "edit", run: func(e *editor.Editor) {
			reviewClears(e, "after an edit", func() { e.Edit() })
		}}),
	},
	{
		ID:     "review-clears-on-save",
		Holds:  "A shown review disappears when a change is saved, by hand or by a tool.",
		Why:    "The review belongs to a revision that no longer exists.",
		Fix:    "Clear the stored review on every confirmed write, wherever it came from.",
		Source: lostUpdates,
		Cases:  perWorkflow(trial{needs: showsReview + canAdvance, run: reviewClearsOnSave}),
	},
	{
		ID:     "review-clears-on-reopen",
		Holds:  "A shown review is gone when the person leaves the editor and reopens it.",
		Why:    "Anything may have changed while the editor was closed.",
		Fix:    "Keep the review in the editor's own state, and start each visit without one.",
		Source: humanInTheLoop,
		Cases: perWorkflow(trial{needs: showsReview + "leave reopen", run: func(e *editor.Editor) {
			reviewClears(e, "after leaving and reopening", func() { e.Leave(); e.Reopen() })
		}}),
	},
	lateReview("edit", "the person edits the form", "edit", "is the form still as it was saved?",
		func(e *editor.Editor, _ *editor.Record) func() { return func() { e.Edit() } }),
	{
		ID:     "late-review-after-update",
		Holds:  lateReviewHolds("the update tool changes the record"),
		Why:    lateReviewWhy,
		Fix:    recheckFix + "is the revision still the one that was validated?",
		Source: lifetimeSource,
		Cases:  perWorkflow(trial{needs: racesReview + canUpdate, run: lateReviewAfterUpdate}),
	},
	lateReview("reopen", "the person leaves and reopens the same record", "leave reopen", "is this the same visit to the editor? A matching id is not enough.",
		func(e *editor.Editor, _ *editor.Record) func() { return func() { e.Leave(); e.Reopen() } }),
	lateReview("switch", "the person switches to another record", "switch", "is the same record still open?",
		func(e *editor.Editor, other *editor.Record) func() { return func() { e.SwitchTo(other) } }),
	lateReview("sign-out", "the person signs out", "signOut", "is the same person still signed in?",
		func(e *editor.Editor, _ *editor.Record) func() { return e.SignOut }),
}

func reviewClears(e *editor.Editor, when string, action func()) {
	e.CreateValid()
	e.Review()
	action()
	e.MustHideReview(when)
}

func reviewClearsOnSave(e *editor.Editor) {
	w := e.Workflow
	reviewClears(e, "after a save", e.Advance)
	if w.Edit == nil || w.Save == nil || !editor.CanUpdate(w) {
		return
	}
	// Typing alone may have cleared that review. A write by the tool involves none.
	e.Review()
	before := e.Fingerprint()
	if e.Request(w.Update).Send().Succeeded() && !match.Same(before, e.Fingerprint()) {
		e.MustHideReview("after " + w.Update.Tool + " saved a change")
	}
}

const lateReviewWhy = "A slow answer lands on a page that has moved on, and the person approves a review of something else."

func lateReviewHolds(happening string) string {
	return "Prepare's response is held, " + happening + ", and the response is released: no review appears and the call does not report success. An app that prevents the interference also passes."
}

func lateReview(name, happening, needs, question string, interference func(e *editor.Editor, other *editor.Record) func()) harness.Rule {
	return harness.Rule{
		ID: "late-review-after-" + name, Holds: lateReviewHolds(happening), Why: lateReviewWhy, Fix: recheckFix + question, Source: lifetimeSource,
		Cases: perWorkflow(trial{needs: racesReview + needs, run: func(e *editor.Editor) {
			interfere := interference(e, afterControl(e))
			hold, pending := startHeld(e, e.Workflow.Prepare.Request, e.Request(e.Workflow.Prepare))
			if prevented(e, hold, pending, interfere) {
				return
			}
			hold.Release()
			mustDiscardReview(e, "when "+happening+" before prepare's response arrives", pending)
		}}),
	}
}

// startHeld starts a call and holds the response to its request. Later requests go through.
func startHeld(e *editor.Editor, request string, call editor.Request) (*harness.Hold, *harness.PendingCall) {
	hold := e.Hold(request)
	pending := call.Start()
	hold.Seal()
	return hold, pending
}

// prevented takes an interfering action, and reports whether the app kept the person from it. That
// counts only if the same action works once the call is over; otherwise the steps are at fault.
func prevented(e *editor.Editor, hold *harness.Hold, pending *harness.PendingCall, interfere func()) bool {
	failure := e.Try(interfere)
	if failure == nil {
		return false
	}
	hold.Release()
	pending.Conclude()
	e.T.Given("take the interfering action, even undisturbed", interfere)
	e.T.Remark("the app prevents the interference while the call runs: %s", failure.Message)
	return true
}

func mustDiscardReview(e *editor.Editor, when string, pending *harness.PendingCall) {
	answer := pending.Conclude()
	e.MustHideReview(when)
	if answer.Status == browser.Completed && !answer.Refused {
		e.T.Failf("%s, %s still reported success: it %s", when, answer.Tool.Name, answer)
	}
}

func lateReviewAfterUpdate(e *editor.Editor) {
	const when = "when prepare's response came after an update"
	w := e.Workflow
	afterControl(e)
	// The record holds the first example's change already, and an app may ignore one that changes nothing.
	if w.Edit != nil && w.Save != nil {
		e.Advance()
	} else if len(w.Examples) > 1 {
		e.Choose(w.Examples[1])
	}
	before, update := e.Fingerprint(), e.Request(w.Update)
	hold, pending := startHeld(e, w.Prepare.Request, e.Request(w.Prepare))
	if !e.Offers(w.Update) {
		e.T.Remark("the app withdraws the update tool while prepare runs")
		return
	}
	updating := update.Start()
	queued := !updating.Answered()
	hold.Release()
	switch answer := updating.Await(); {
	case answer.Refused:
		e.T.Remark("the app refuses the update while prepare runs")
	case !answer.Succeeded() || (before != nil && match.Same(before, e.Fingerprint())):
		cannotCheck(e.T, "could not change the record while prepare was held: %s %s", w.Update.Tool, answer)
	case queued:
		// The update came after prepare, which may well have succeeded, and has outdated its review.
		e.MustHideReview(when)
	default:
		mustDiscardReview(e, when, pending)
	}
}
