package explore

import "github.com/webmcptest/webmcptest/harness/result"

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
