package explore

import (
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
)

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

func (c *coverage) String() string {
	return english.Count(c.Moves, "move") + ", " + english.Count(len(c.States), "state") + ", " + english.Count(len(c.Transitions), "transition")
}

// unreached names, a line each, the declared pages that no walk came to.
func (c *coverage) unreached(declared *contract.Contract) (lines string) {
	for _, page := range declared.Pages {
		// A state names only the first of the pages that share an address.
		if !slices.ContainsFunc(c.States, func(state result.State) bool {
			shown, _ := declared.Page(state.Page)
			return shown.Path == page.Path
		}) {
			lines += fmt.Sprintf("\nnot reached: page %s (%s)", page.Name, page.Path)
		}
	}
	return lines
}
