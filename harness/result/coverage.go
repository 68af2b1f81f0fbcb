package result

import (
	"maps"
	"slices"
)

// Coverage is what a run did not get to.
type Coverage struct {
	// Uncalled lists the tools that some page offered and no case called.
	Uncalled []string `json:"uncalled"`
	// Unvisited lists the roles and pages whose declared tools no case compared.
	Unvisited []Pair `json:"unvisited"`
}

// Pair is a role on a page.
type Pair struct {
	Role string `json:"role"`
	Page string `json:"page"`
}

func (r *Report) cover() Coverage {
	offered, called, visited := map[string]bool{}, map[string]bool{}, map[Pair]bool{}
	for _, c := range r.Cases {
		for _, step := range c.Steps {
			for _, tool := range step.Tools {
				offered[tool] = true
			}
		}
		for _, call := range c.Calls {
			called[call.Tool] = true
		}
		for _, context := range c.Contexts {
			visited[Pair{context.Role, context.Page}] = true
		}
	}
	maps.DeleteFunc(offered, func(tool string, _ bool) bool { return called[tool] })
	coverage := Coverage{Uncalled: slices.AppendSeq([]string{}, maps.Keys(offered)), Unvisited: []Pair{}}
	slices.Sort(coverage.Uncalled)
	for _, page := range r.Pages {
		for _, role := range slices.Sorted(maps.Keys(page.Tools)) {
			if pair := (Pair{role, page.Name}); !visited[pair] {
				coverage.Unvisited = append(coverage.Unvisited, pair)
			}
		}
	}
	return coverage
}
