package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
)

// tried counts how often each move was made in a situation, and after each run of one or two other moves.
type tried map[string]int

// guide chooses the moves of one walk. It knows what earlier rounds and the walk itself have tried,
// and nothing of the walks beside it, so that a seed gives the same moves on any number of workers.
type guide struct {
	random       *rand.Rand
	earlier, own tried
	recent       [2]string
	// savedByHand holds the records whose last write was a save, where the same edit would change nothing.
	savedByHand map[*record]bool
}

func (g *guide) keys(situation string, m *move) [3]string {
	return [3]string{situation + ">" + m.name, g.recent[1] + ">" + m.kind, g.recent[0] + ">" + g.recent[1] + ">" + m.kind}
}

// choose picks a move that is possible, or nil. Those least tried are the likeliest.
func (g *guide) choose(w *walker, moves []*move) *move {
	situation := w.situation()
	type ranked struct {
		*move
		rank float64
	}
	order := make([]ranked, len(moves))
	for i, m := range moves {
		novelty := 0.3
		for _, key := range g.keys(situation, m) {
			novelty += 1 / float64(1+g.earlier[key]+g.own[key])
		}
		// Sorting by this is drawing by weight without replacement, so only the first few moves are asked whether they can be made.
		order[i] = ranked{m, g.random.ExpFloat64() / (m.weight * g.promise(w, m) * novelty)}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for _, each := range order {
		if w.allows(each.move) {
			for _, key := range g.keys(situation, each.move) {
				g.own[key]++
			}
			g.remember(w, each.move)
			return each.move
		}
	}
	return nil
}

func (g *guide) remember(w *walker, m *move) {
	g.recent = [2]string{g.recent[1], m.kind}
	if g.savedByHand == nil {
		g.savedByHand = map[*record]bool{}
	}
	if strings.HasPrefix(m.kind, "save") {
		g.savedByHand[w.open] = true
	} else if strings.HasPrefix(m.kind, "update") && w.isAtRest(w.open) {
		delete(g.savedByHand, w.open)
	}
}

// promise scales a move's weight by what it can show just now. It steers a walk to hold one
// response, do two or three things behind its back, and then end it.
func (g *guide) promise(w *walker, m *move) float64 {
	factor := 1.0
	action, holds := strings.CutSuffix(m.kind, ", holding the response")
	if holds && len(w.flights) > 0 {
		factor = 0.08
	}
	switch action {
	case "create":
		if len(w.records) > 0 {
			return 0.06
		}
	case "edit":
		if g.savedByHand[w.open] {
			return 0.03
		}
	case "save":
		if w.open != nil && (w.open.typed == nil || w.open.lost || w.isBusy(w.open)) {
			return factor * 0.03 // it would most likely store nothing
		}
	case "update", "prepare":
		// An editor that was left and opened again may have forgotten what it has in flight.
		forgot := slices.ContainsFunc(w.flights, func(f *flight) bool { return f.away })
		if w.open != nil && !w.isAtRest(w.open) && (!forgot || w.open.typed != nil) {
			return factor * 0.1 // most apps refuse
		}
	case "release the oldest response", "drop the oldest response":
		if held := w.held(); len(held) > 0 {
			return []float64{0.05, 0.3, 0.6, 3}[min(len(held[0].since), 3)]
		}
	case "back", "forward", "sign out", "reload":
		if len(w.records) > 0 {
			return 5 // or the workflow's moves would crowd them out
		}
	}
	return factor
}

// coverage gathers the states and transitions of all walks.
type coverage struct {
	result.Exploration
	states      map[result.State]int
	transitions map[result.Transition]int
}

// add records a walk: the state before each move, and the one after the last.
func (c *coverage) add(states []result.State, moves []string) {
	c.Walks, c.Moves = c.Walks+1, c.Moves+len(moves)
	from := 0
	for i, state := range states {
		to := indexOf(c.states, &c.States, state)
		c.States[to].Visits++
		if i > 0 {
			transition := indexOf(c.transitions, &c.Transitions, result.Transition{From: from, To: to, Move: moves[i-1]})
			c.Transitions[transition].Count++
		}
		from = to
	}
}

func indexOf[T comparable](known map[T]int, list *[]T, item T) int {
	if _, ok := known[item]; !ok {
		known[item], *list = len(*list), append(*list, item)
	}
	return known[item]
}
