package rules

import (
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

const repeatable = canUpdate + "update.with.$uuid|update.with.$revision row|facts.revision "

var updateRules = []harness.Rule{
	{
		ID:     "update-advances-revision",
		Holds:  "An accepted update moves the revision on once, and shows on the page.",
		Why:    "Every check for staleness rests on the revision, and the person must see what the agent has changed.",
		Fix:    "Raise the revision by one in the same statement as the change, and render the record that the server returns.",
		Source: lostUpdates,
		Cases:  perWorkflow(trial{needs: canUpdate + "facts.revision", run: updateAdvancesRevision}),
	},
	{
		ID:     "update-refuses-stale",
		Holds:  "An update at an old revision is refused, and nothing is stored.",
		Why:    "It would overwrite a change that the agent has never seen.",
		Fix:    "Make the write conditional on the expected revision, in the server's own statement.",
		Source: lostUpdates,
		Cases:  perWorkflow(staleTrials(canUpdate+"update.with.$revision", updateRefusesStale)...),
	},
	{
		ID:     "update-refuses-dirty",
		Holds:  "With unsaved edits an update is refused, nothing is stored and the typing is kept.",
		Why:    "The agent's change would wipe out what the person is typing, or be undone by their next save.",
		Fix:    "Refuse while the form differs from the saved record, and leave the form alone.",
		Source: humanInTheLoop,
		Cases:  perWorkflow(trial{needs: canUpdate + "edit", run: updateRefusesDirty}),
	},
	{
		ID:     "update-applies-once",
		Holds:  "The same command sent twice, or retried after a lost response, commits once.",
		Why:    "Agents retry when they get no answer.",
		Fix:    "Store a receipt under the command's id in the same transaction as the change, and answer a repeat from it.",
		Source: "RFC 9110, section 9.2.2: only an idempotent request is safe to repeat.",
		Cases: perWorkflow(
			trial{name: "sent twice", needs: repeatable, run: func(e *editor.Editor) {
				updateAppliesOnce(e, func(update editor.Request, committed func()) { update.Succeed(); committed() })
			}},
			trial{name: "response lost", needs: repeatable + "update.request", run: func(e *editor.Editor) {
				updateAppliesOnce(e, func(update editor.Request, committed func()) { loseUpdate(e, update, false, committed) })
			}},
		),
	},
	{
		ID:     "late-update-after-switch",
		Holds:  "An update to one record that resolves after the editor has moved to another leaves that one's page and row alone.",
		Why:    "The person would see the first record's values under the second's name, and could save them there.",
		Fix:    recheckFix + "is the same record still open?",
		Source: lifetimeSource,
		Cases:  perWorkflow(trial{needs: canUpdate + "update.request switch facts|edit", run: lateUpdateAfterSwitch}),
	},
	{
		ID:     "tools-follow-record",
		Holds:  "After moving from one record to another, the tools act on the second and never on the first.",
		Why:    "A tool that keeps the first record in its closure reads or changes something that is no longer on the screen.",
		Fix:    "Register the tools anew when the record's id changes, or have them look the record up when they are called.",
		Source: lifetimeSource,
		Cases:  perWorkflow(trial{needs: canUpdate + "switch|leave+reopen row|read", run: toolsFollowRecord}),
	},
}

func updateAdvancesRevision(e *editor.Editor) {
	w := e.Workflow
	e.Create()
	before := e.Revision()
	answer := e.Request(w.Update).Succeed()
	after := e.Revision()
	next, counts := successor(before)
	if match.Same(before, after) || (counts && !match.Same(next, after)) {
		e.T.Failf("after one accepted %s, the revision went from %s to %s", w.Update.Tool, match.Show(before), match.Show(after))
	}

	change, _ := e.Vars["change"].(map[string]any)
	answers := editor.Answers{Update: answer}
	if w.Read != nil {
		answers.Read = e.Request(w.Read).Succeed()
	}
	var facts []harness.Fact
	for _, fact := range e.SavedFacts(answers) {
		if fact.Name == w.Revision {
			fact.Equals = &contract.Value{Value: after}
		}
		if _, changed := change[fact.Name]; changed || fact.Name == w.Revision {
			facts = append(facts, fact)
		}
	}
	if len(facts) > 0 {
		e.T.Must(e.CheckFacts("after "+w.Update.Tool, facts...))
	}
}

// successor is the revision after one that is a count. A time stamp or a hash has none.
func successor(revision any) (next json.Number, counts bool) {
	const largestCount = 1_000_000_000
	value, ok := new(big.Int).SetString(fmt.Sprint(revision), 10)
	if !ok || value.Cmp(big.NewInt(largestCount)) > 0 {
		return "", false
	}
	return json.Number(value.Add(value, big.NewInt(1)).String()), true
}

// mustRefuseUpdate ends the case unless an update is refused and leaves the record as it was.
func mustRefuseUpdate(e *editor.Editor, when string, update editor.Request, code string) {
	before := e.Kept()
	e.Must(when, update.Send().CheckRefused(code))
	e.MustStay("although the update was refused", before, e.Kept())
}

func updateRefusesStale(e *editor.Editor, when string, advance func()) {
	e.CreateValid()
	update := e.Request(e.Workflow.Update)
	advance()
	mustRefuseUpdate(e, when, update, e.Workflow.Codes.Stale)
}

func updateRefusesDirty(e *editor.Editor) {
	e.CreateValid()
	update := e.Request(e.Workflow.Update)
	typing := e.Edit()
	mustRefuseUpdate(e, "with unsaved edits", update, e.Workflow.Codes.Dirty)
	e.MustKeep("after the refusal", typing)
}

// updateAppliesOnce has sendFirst say when the server has answered. That must be before the page
// learns of a loss, or a retry of its own would count as part of the first commit.
func updateAppliesOnce(e *editor.Editor, sendFirst func(update editor.Request, committed func())) {
	e.Create()
	before, update := e.Kept(), e.Request(e.Workflow.Update)
	var once any
	sendFirst(update, func() { once = e.Kept() })
	if match.Same(before, once) {
		cannotCheck(e.T, "could not get the first update to commit: the record is still %s", match.Show(once))
	}
	e.MustStay("after the first commit, with no second call", once, e.Kept())
	if e.Offers(e.Workflow.Update) {
		update.Send()
	}
	e.MustStay("when the same command came again", once, e.Kept())
}

func lateUpdateAfterSwitch(e *editor.Editor) {
	const when = "when the first record's update resolved after the switch"
	update := e.Workflow.Update
	e.CreateValid()
	// The second record stays new, so that the first's change would show on it.
	second := e.Create()
	e.Create()
	hold, pending := startHeld(e, update.Request, e.Request(update))
	if prevented(e, hold, pending, func() { e.SwitchTo(second) }) {
		return
	}
	shown, row := e.Appearance(), e.Row()
	hold.Release()
	pending.Conclude()
	if !e.IsOpen() {
		e.T.Failf("%s, the editor moved to %s", when, e.URL())
	}
	e.MustKeep(when, shown)
	e.MustStay(when, row, e.Row())
}

func toolsFollowRecord(e *editor.Editor) {
	const when = "after moving to the second record"
	w := e.Workflow
	second := e.Create()
	// Only the first gets a change, so that the two can be told apart.
	first := e.CreateValid()
	updateFirst, firstRow := e.Request(w.Update), e.Row()
	if w.Switch != nil {
		e.SwitchTo(second)
	} else {
		e.Leave()
		e.Use(second)
		e.Reopen()
	}
	if !e.Offers(w.Update) {
		e.T.Failf("%s, %s is gone", when, w.Update.Tool)
	}
	e.MustAgree(when)
	before := e.Fingerprint()
	if namesRecord(w.Update) {
		// With the second's revision, the call is wrong in nothing but the record that it names.
		e.Request(w.Update)
		revision := e.Vars["revision"]
		e.Use(first)
		misdirected := e.RequestAt(w.Update, revision)
		e.Use(second)
		for _, update := range []editor.Request{misdirected, updateFirst} {
			const naming = when + ", for an update that names the first"
			answer := update.Send()
			e.MustStay(naming, firstRow, e.FingerprintOf(first))
			e.MustStay(naming, before, e.Fingerprint())
			e.Must(naming, answer.CheckRefused(""))
		}
	}
	answer := e.Request(w.Update).Send()
	e.MustStay(when+" and updating it, the first is affected", firstRow, e.FingerprintOf(first))
	e.Must(when, answer.CheckSucceeded())
	if match.Same(before, e.Fingerprint()) {
		e.T.Failf("%s, %s reported success, but that record is still %s", when, w.Update.Tool, match.Show(before))
	}
}
