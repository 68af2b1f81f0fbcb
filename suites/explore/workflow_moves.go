package explore

import (
	"net/url"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

// maxInFlight keeps a walk among the few requests that can get in each other's way.
const maxInFlight = 2

// record is what the model knows of a record that the walk has created.
type record struct {
	*editor.Record
	editor *editor.Editor
	// typed is what an edit left in the form and nothing has saved.
	typed editor.Typing
	// unsure says that the form may have unsaved edits which cannot be seen.
	unsure bool
	// lost says that a write's response was dropped, and the page may not know its outcome.
	lost      bool
	submitted bool
	updates   int
	// review is the last prepare that succeeded, and reviewed what was stored when it began.
	review   *harness.Answer
	reviewed any
}

func workflowMoves(flow *contract.Workflow) (moves []*move) {
	add := func(exists bool, kind string, weight float64, can func(*walker) bool, do func(*walker)) {
		if exists {
			moves = append(moves, &move{name: flow.Name + ": " + kind, kind: kind, flow: flow, weight: weight, writes: true, can: can, do: do})
		}
	}
	// inEditor allows a move in the editor of one of this workflow's drafts, for its owner.
	inEditor := func(steps []contract.Step, more func(*walker) bool) func(*walker) bool {
		return func(w *walker) bool {
			r := w.open
			return r != nil && r.editor.Workflow == flow && !r.submitted && w.actor.Role() == flow.As && (more == nil || more(w)) && w.canStart(steps)
		}
	}
	offers := func(call *contract.WorkflowCall, held bool) func(*walker) bool {
		return inEditor(nil, func(w *walker) bool { return w.open.editor.Offers(call) && (!held || len(w.flights) < maxInFlight) })
	}
	canUpdate := editor.CanUpdate(flow)

	add(true, create, 0.7, func(w *walker) bool {
		return w.actor.Role() == flow.As && w.canStart(flow.Create)
	}, func(w *walker) {
		e := w.editor(flow)
		w.records = append(w.records, &record{Record: e.Create(), editor: e})
	})
	add(flow.Leave != nil, leave, 1, inEditor(flow.Leave, nil), func(w *walker) { w.open.editor.Leave() })
	add(flow.Reopen != nil, reopen, 2, func(w *walker) bool {
		return w.open == nil && w.last != nil && w.last.editor.Workflow == flow && w.canStartOn(w.last, flow.Reopen)
	}, func(w *walker) { w.last.use().Reopen() })
	add(flow.Switch != nil, switchRecord, 1, inEditor(nil, func(w *walker) bool {
		return w.other() != nil && w.canStartOn(w.other(), flow.Switch)
	}), func(w *walker) { w.open.editor.SwitchTo(w.other().Record) })
	add(flow.Edit != nil, edit, 0.5, inEditor(flow.Edit, func(w *walker) bool { return w.open.typed == nil }), (*walker).edit)
	add(flow.Edit != nil && flow.Save != nil, save, 1, inEditor(flow.Save, (*walker).hasTyped), func(w *walker) { w.save(false) })
	add(flow.Edit != nil && flow.Save != nil, heldSave, 0.5, inEditor(flow.Save, func(w *walker) bool {
		return w.hasTyped() && len(w.flights) < maxInFlight
	}), func(w *walker) { w.save(true) })
	add(canUpdate, update, 1, offers(flow.Update, false), func(w *walker) { w.call(update, flow.Update, false) })
	add(canUpdate && flow.Update.Request != "", heldUpdate, 0.5, offers(flow.Update, true), func(w *walker) { w.call(update, flow.Update, true) })
	add(flow.Prepare != nil, prepare, 1, offers(flow.Prepare, false), func(w *walker) { w.call(prepare, flow.Prepare, false) })
	add(flow.Prepare != nil && flow.Prepare.Request != "", heldPrepare, 0.5, offers(flow.Prepare, true), func(w *walker) { w.call(prepare, flow.Prepare, true) })
	add(flow.Reconcile != nil, reconcile, 1, inEditor(flow.Reconcile, func(w *walker) bool {
		return w.open.lost && w.lostUpdate == w.open && !w.isBusy(w.open)
	}), func(w *walker) {
		w.actor.Vars["update"] = w.lostInput
		w.actor.Do(flow.Reconcile...)
		w.open.lost = false
	})
	add(flow.Submit != nil && flow.Commits != "", submit, 0.5, inEditor(flow.Submit, func(w *walker) bool {
		return w.isAtRest(w.open) && len(w.flights) == 0 && w.open.updates > 0
	}), func(w *walker) {
		r := w.open
		defer func() { r.submitted = len(r.use().Commits()) > 0 }() // the app may turn the draft down halfway
		w.actor.Do(editor.ActionsOf(flow.Submit)...)
	})
	return moves
}

// use makes the record's editor refer to it.
func (r *record) use() *editor.Editor {
	r.editor.Use(r.Record)
	return r.editor
}

func (w *walker) hasTyped() bool { return w.open.typed != nil || w.open.unsure }

// holdsEdit reports whether the open form holds what an edit would type.
func (w *walker) holdsEdit() bool {
	e := w.open.use()
	return len(w.edits[e.Workflow]) > 0 && w.edits[e.Workflow].Equal(e.Typing())
}

func (w *walker) edit() {
	r := w.open
	before := r.editor.Typing()
	r.unsure = true // until the steps are through
	w.actor.Do(w.open.editor.Workflow.Edit...)
	typed := r.editor.Typing()
	r.unsure = len(typed) == 0 // the steps fill no field by which to tell
	w.edits[r.editor.Workflow] = typed
	// Typing what a field already holds is no edit.
	if !typed.Equal(before) {
		r.typed = typed
	}
}

func (w *walker) save(held bool) {
	r := w.open
	before := r.editor.Fingerprint()
	steps := editor.ActionsOf(r.editor.Workflow.Save)
	if held {
		hold := w.actor.HoldMatching("the save's request", browser.HoldOptions{Match: func(method string, _ *url.URL) bool { return browser.IsWrite(method) }})
		defer w.launch(&flight{record: r, kind: save, hold: hold})
	}
	defer func() {
		// Where the workflow cannot tell whether the save was stored, nothing more is claimed about the form.
		if before == nil || (r.editor.Workflow.Row == "" && (held || !r.editor.IsOpen())) {
			r.typed, r.unsure = nil, true
		} else if !match.Same(before, r.use().Fingerprint()) {
			r.typed, r.unsure = nil, false
		}
	}()
	w.actor.Do(steps...)
}

func (w *walker) call(kind string, tool *contract.WorkflowCall, held bool) {
	r := w.open
	e := r.editor
	if examples := slices.DeleteFunc(slices.Clone(e.Workflow.Examples), func(x contract.Example) bool { return x.Change == nil }); len(examples) > 0 {
		e.Choose(examples[r.updates%len(examples)])
	}
	if kind == update {
		r.updates++
	}
	request, f := e.Request(tool), &flight{record: r, kind: kind, stored: e.Fingerprint()}
	if held {
		f.hold = w.actor.Hold(tool.Request)
	}
	defer w.launch(f)
	f.call = request.Start()
}

// isAtRest reports whether the page has every reason to show the record as it is stored.
func (w *walker) isAtRest(r *record) bool {
	return r.typed == nil && !r.unsure && !r.lost && !w.isBusy(r)
}

// other is the newest draft of the open record's workflow that is not the open one, or nil.
func (w *walker) other() *record {
	for _, r := range slices.Backward(w.records) {
		if r != w.open && r.editor == w.open.editor && !r.submitted {
			return r
		}
	}
	return nil
}
