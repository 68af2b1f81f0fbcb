package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"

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
		novelty := 0.05
		for _, key := range g.keys(situation, m) {
			novelty += 1 / float64(1+g.earlier[key]+g.own[key])
		}
		// Sorting by this is drawing by weight without replacement, so only the first few moves are asked whether they can be made.
		order[i] = ranked{m, g.random.ExpFloat64() / (m.weight * novelty)}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for _, each := range order {
		if w.allows(each.move) {
			for _, key := range g.keys(situation, each.move) {
				g.own[key]++
			}
			g.recent = [2]string{g.recent[1], each.kind}
			return each.move
		}
	}
	return nil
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
