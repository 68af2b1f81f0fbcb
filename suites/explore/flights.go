package explore

import (
	"slices"

	"github.com/webmcptest/webmcptest/harness"
)

// flight is a call or a save that has not ended.
type flight struct {
	record *record
	kind   string
	// hold has its response, or is nil if it waits for something else. call is nil for a save.
	hold   *harness.Hold
	call   *harness.PendingCall
	stored any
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
	if f.kind != prepare {
		f.record.lost, w.lostUpdate = true, nil
	}
	if f.kind == update {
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
			if f.call = nil; f.kind == prepare && answer.Succeeded() {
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
	return slices.ContainsFunc(w.flights, func(f *flight) bool { return f.record == r && f.kind != prepare })
}

func responseMoves() []*move {
	holds := func(n int) func(*walker) bool { return func(w *walker) bool { return len(w.held()) >= n } }
	return []*move{
		{name: release, weight: 1, can: holds(1), do: func(w *walker) { w.held()[0].end(w, false) }},
		{name: releaseNewest, weight: 1, can: holds(2), do: func(w *walker) { w.held()[len(w.held())-1].end(w, false) }},
		{name: drop, weight: 0.5, can: holds(1), do: func(w *walker) { w.held()[0].end(w, true) }},
	}
}
