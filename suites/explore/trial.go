package explore

import (
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
)

// trial is one sequence, and what came of taking it.
type trial struct {
	role string
	// given is the sequence to take. A walk has none, and counts what it tries.
	given sequence
	tried tried

	taken  []string
	states []result.State
	alarm  *alarm
}

func (each *trial) take(t *harness.T, next func(*walker) *move) {
	w := newWalker(t, each.role)
	each.states = []result.State{w.state()}
	raised := w.check()
	for raised == nil {
		m := next(w)
		if m == nil {
			return
		}
		raised = w.take(m)
		each.taken, each.states = append(each.taken, m.name), append(each.states, w.state())
	}
	t.RuleOutOutage()
	each.alarm = raised
}

func (each *trial) made() sequence { return sequence{each.role, each.taken} }

// following gives the moves of a sequence in turn, without those that the earlier ones no longer lead up to.
func following(moves []*move, names []string) func(*walker) *move {
	return func(w *walker) *move {
		for len(names) > 0 {
			m := named(moves, names[0])
			if names = names[1:]; w.allows(m) {
				return m
			}
		}
		return nil
	}
}

func named(moves []*move, name string) *move {
	if i := slices.IndexFunc(moves, func(m *move) bool { return m.name == name }); i >= 0 {
		return moves[i]
	}
	return nil
}

// failure words a trial's alarm with the moves that led to it.
func (each *trial) failure() *harness.Failure {
	failure := *each.alarm.failure
	failure.Message = fmt.Sprintf("%s\nIt must always hold that %s. As %s:", failure.Message, each.alarm.invariant, each.role)
	for i, name := range each.taken {
		failure.Message += fmt.Sprintf("\n  %d. %s", i+1, name)
	}
	if len(each.taken) > 0 {
		failure.Message += "\nThat ends on " + each.alarm.address
	}
	return &failure
}
