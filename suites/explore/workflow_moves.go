package explore

import (
	"net/url"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/match"
	"github.com/webmcptest/webmcptest/suites/editor"
)

// Small bounds keep the walk among the few records and requests that can get in each other's way.
const (
	maxDrafts   = 2
	maxInFlight = 2
)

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

// flight is a call or a save that has not ended.
type flight struct {
	record *record
	kind   string
	// hold has its response, or is nil if it waits for something else. call is nil for a save.
	hold   *harness.Hold
	call   *harness.PendingCall
	stored any
	// since lists the kinds of move made since it began.
	since []string
	// away says that the tab has been elsewhere since.
	away bool
}

func workflowMoves(flow *contract.Workflow) (moves []*move) {
	add := func(exists bool, kind string, weight float64, can func(*walker) bool, do func(*walker)) {
		if exists {
			moves = append(moves, &move{name: flow.Name + ": " + kind, kind: kind, weight: weight, writes: true, can: can, do: do})
		}
	}
	// inEditor allows a move in the editor of one of this workflow's drafts, for its owner.
	inEditor := func(steps []contract.Step, more func(*walker) bool) func(*walker) bool {
		return func(w *walker) bool {
			r := w.open
			return r != nil && r.editor.Workflow == flow && !r.submitted && w.actor.Role() == flow.As && (more == nil || more(w)) && w.canStart(steps)
		}
	}
	offers := func(call *contract.WorkflowCall, holding bool) func(*walker) bool {
		return inEditor(nil, func(w *walker) bool { return w.open.editor.Offers(call) && (!holding || len(w.flights) < maxInFlight) })
	}
	canUpdate := editor.CanUpdate(flow)

	add(true, "create", 12, func(w *walker) bool {
		return w.actor.Role() == flow.As && len(w.drafts(flow)) < maxDrafts && w.canStart(flow.Create)
	}, func(w *walker) {
		e := w.editor(flow)
		w.records = append(w.records, &record{Record: e.Create(), editor: e})
	})
	add(flow.Leave != nil, "leave", 8, inEditor(flow.Leave, nil), func(w *walker) { w.open.editor.Leave() })
	add(flow.Reopen != nil, "reopen", 30, func(w *walker) bool {
		return w.open == nil && w.last != nil && w.last.editor.Workflow == flow && w.canStartOn(w.last, flow.Reopen)
	}, func(w *walker) { w.last.use().Reopen() })
	add(flow.Switch != nil, "switch", 4, inEditor(nil, func(w *walker) bool {
		return w.other() != nil && w.canStartOn(w.other(), flow.Switch)
	}), func(w *walker) { w.open.editor.SwitchTo(w.other().Record) })
	add(flow.Edit != nil, "edit", 10, inEditor(flow.Edit, func(w *walker) bool { return w.open.typed == nil }), (*walker).edit)
	add(flow.Edit != nil && flow.Save != nil, "save", 50, inEditor(flow.Save, (*walker).hasTyped), func(w *walker) { w.save(false) })
	add(flow.Edit != nil && flow.Save != nil, "save, holding the response", 12, inEditor(flow.Save, func(w *walker) bool {
		return w.hasTyped() && len(w.flights) < maxInFlight
	}), func(w *walker) { w.save(true) })
	add(canUpdate, "update", 12, offers(flow.Update, false), func(w *walker) { w.call("update", flow.Update, false) })
	add(canUpdate && flow.Update.Request != "", "update, holding the response", 20, offers(flow.Update, true), func(w *walker) { w.call("update", flow.Update, true) })
	add(flow.Prepare != nil, "prepare", 5, offers(flow.Prepare, false), func(w *walker) { w.call("prepare", flow.Prepare, false) })
	add(flow.Prepare != nil && flow.Prepare.Request != "", "prepare, holding the response", 20, offers(flow.Prepare, true), func(w *walker) { w.call("prepare", flow.Prepare, true) })
	add(flow.Reconcile != nil, "reconcile", 20, inEditor(flow.Reconcile, func(w *walker) bool {
		return w.open.lost && w.lostUpdate == w.open && !w.isBusy(w.open)
	}), func(w *walker) {
		w.actor.Vars["update"] = w.lostInput
		w.actor.Do(flow.Reconcile...)
		w.open.lost = false
	})
	add(flow.Submit != nil && flow.Commits != "", "submit", 1.5, inEditor(flow.Submit, func(w *walker) bool {
		return w.isAtRest(w.open) && len(w.flights) == 0 && w.open.updates > 0
	}), func(w *walker) {
		r := w.open
		defer func() { r.submitted = len(r.use().Commits()) > 0 }() // the app may turn the draft down halfway
		w.actor.Do(editor.ActionsOf(flow.Submit)...)
	})
	return moves
}

func responseMoves() []*move {
	holding := func(n int) func(*walker) bool { return func(w *walker) bool { return len(w.held()) >= n } }
	return []*move{
		{name: "release the oldest response", weight: 20, can: holding(1), do: func(w *walker) { w.held()[0].end(w, false) }},
		{name: "release the newest response", weight: 6, can: holding(2), do: func(w *walker) { w.held()[len(w.held())-1].end(w, false) }},
		{name: "drop the oldest response", weight: 5, can: holding(1), do: func(w *walker) { w.held()[0].end(w, true) }},
	}
}

// use makes the record's editor refer to it.
func (r *record) use() *editor.Editor {
	r.editor.Use(r.Record)
	return r.editor
}

func (w *walker) hasTyped() bool { return w.open.typed != nil || w.open.unsure }

func (w *walker) edit() {
	r := w.open
	before := r.editor.Typing()
	r.unsure = true // until the steps are through
	w.actor.Do(w.open.editor.Workflow.Edit...)
	typed := r.editor.Typing()
	r.unsure = len(typed) == 0 // the steps fill no field by which to tell
	// Typing what a field already holds is no edit.
	if !typed.Equal(before) {
		r.typed = typed
	}
}

func (w *walker) save(holding bool) {
	r := w.open
	before := r.editor.Fingerprint()
	steps := editor.ActionsOf(r.editor.Workflow.Save)
	if holding {
		hold := w.actor.HoldMatching("the save's request", browser.HoldOptions{Match: func(method string, _ *url.URL) bool { return browser.IsWrite(method) }})
		defer w.launch(&flight{record: r, kind: "save", hold: hold})
	}
	defer func() {
		// Where the workflow cannot tell whether the save was stored, nothing more is claimed about the form.
		if before == nil || (r.editor.Workflow.Row == "" && (holding || !r.editor.IsOpen())) {
			r.typed, r.unsure = nil, true
		} else if !match.Same(before, r.use().Fingerprint()) {
			r.typed, r.unsure = nil, false
		}
	}()
	w.actor.Do(steps...)
}

func (w *walker) call(kind string, tool *contract.WorkflowCall, holding bool) {
	r := w.open
	e := r.editor
	if examples := slices.DeleteFunc(slices.Clone(e.Workflow.Examples), func(x contract.Example) bool { return x.Change == nil }); len(examples) > 0 {
		e.Choose(examples[r.updates%len(examples)])
	}
	if kind == "update" {
		r.updates++
	}
	request, f := e.Request(tool), &flight{record: r, kind: kind, stored: e.Fingerprint()}
	if holding {
		f.hold = w.actor.Hold(tool.Request)
	}
	defer w.launch(f)
	f.call = request.Start()
}

// launch keeps a flight if it is under way. A call that the page refused has sent nothing to hold.
func (w *walker) launch(f *flight) {
	if f.hold != nil {
		if caught := f.hold.Caught(); len(caught) > 0 && !caught[0].Navigation {
			f.hold.Seal()
		} else {
			f.hold.Lift()
			f.hold = nil
		}
	}
	if f.hold != nil || f.call != nil {
		w.flights = append(w.flights, f)
	}
}

func (f *flight) end(w *walker, drop bool) {
	hold := f.hold
	f.hold = nil
	if !drop {
		hold.Release()
		return
	}
	if f.kind != "prepare" {
		f.record.lost, w.lostUpdate = true, nil
	}
	if f.kind == "update" {
		w.lostUpdate, w.lostInput = f.record, f.call.Input
	}
	hold.Drop()
}

// land takes the answers of calls that have ended. A page load ends all that was in flight, and
// leaves the page knowing what the server knows.
func (w *walker) land() {
	if loads := w.actor.Tab().Loads(); loads != w.loads {
		w.loads = loads
		for _, f := range w.held() {
			f.hold.Lift()
			f.hold = nil
		}
		for _, r := range w.records {
			r.lost, r.unsure = false, false
		}
	}
	w.flights = slices.DeleteFunc(w.flights, func(f *flight) bool {
		if f.call != nil && f.call.Answered() {
			answer := f.call.Await()
			if f.call = nil; f.kind == "prepare" && answer.Succeeded() {
				f.record.review, f.record.reviewed = answer, f.stored
			}
		}
		return f.call == nil && f.hold == nil
	})
}

func (w *walker) held() []*flight {
	return slices.DeleteFunc(slices.Clone(w.flights), func(f *flight) bool { return f.hold == nil })
}

// isBusy reports whether a write to the record is in flight.
func (w *walker) isBusy(r *record) bool {
	return slices.ContainsFunc(w.flights, func(f *flight) bool { return f.record == r && f.kind != "prepare" })
}

// isAtRest reports whether the page has every reason to show the record as it is stored.
func (w *walker) isAtRest(r *record) bool {
	return r.typed == nil && !r.unsure && !r.lost && !w.isBusy(r)
}

func (w *walker) drafts(flow *contract.Workflow) []*record {
	return slices.DeleteFunc(slices.Clone(w.records), func(r *record) bool { return r.editor.Workflow != flow || r.submitted })
}

// other is a draft of the open record's workflow that is not the open one, or nil.
func (w *walker) other() *record {
	for _, r := range w.drafts(w.open.editor.Workflow) {
		if r != w.open {
			return r
		}
	}
	return nil
}
