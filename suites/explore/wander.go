package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// tried counts how often each move was made in a state, and after each run of one or two other moves.
type tried map[string]int

// wanderer chooses moves by chance. It knows what earlier rounds and its own walk have tried, and
// nothing of the walks beside it, so that a seed gives the same moves on any number of workers.
type wanderer struct {
	random       *rand.Rand
	moves        []*move
	earlier, own tried
	recent       [2]string
}

func (g *wanderer) keys(state string, m *move) [3]string {
	return [3]string{state + ">" + m.name, g.recent[1] + ">" + m.kind, g.recent[0] + ">" + g.recent[1] + ">" + m.kind}
}

// next picks a move that is possible, or nil. Those least tried are the likeliest.
func (g *wanderer) next(w *walker) *move {
	now := w.state()
	state := now.Role + "|" + now.Page + "|" + now.Condition
	type ranked struct {
		*move
		rank float64
	}
	order := make([]ranked, len(g.moves))
	for i, m := range g.moves {
		novelty := 0.3
		for _, key := range g.keys(state, m) {
			novelty += 1 / float64(1+g.earlier[key]+g.own[key])
		}
		// Sorting by this is drawing by weight without replacement, so only the first few moves are asked whether they can be made.
		order[i] = ranked{m, g.random.ExpFloat64() / (m.weight * novelty)}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for _, each := range order {
		if w.allows(each.move) {
			for _, key := range g.keys(state, each.move) {
				g.own[key]++
			}
			g.recent = [2]string{g.recent[1], each.kind}
			return each.move
		}
	}
	return nil
}
