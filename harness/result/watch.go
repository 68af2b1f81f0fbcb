package result

import (
	"cmp"
	"slices"
)

// Watch marks a case of a rule that watches the other cases.
type Watch struct {
	// SeenIn is the case in which the finding was first seen. The finding has that case's Order.
	SeenIn string `json:"seenIn,omitempty"`
}

// Fold reduces what watching rules reported from many cases to each finding once, from the earliest
// case that saw it. A rule with no finding keeps one pass, or else one case that says why not.
func Fold(watched []Case) []Case {
	// Within a rule only the most telling kind of outcome counts. What was not watched may hold a
	// finding, so a skip outweighs a pass.
	rank := func(c Case) int { return slices.Index([]Outcome{Skipped, Pass, NotApplicable}, c.Outcome) }
	best := map[string]int{}
	for _, c := range watched {
		if known, ok := best[c.Rule]; !ok || rank(c) < known {
			best[c.Rule] = rank(c)
		}
	}
	folded := slices.DeleteFunc(slices.Clone(watched), func(c Case) bool { return rank(c) != best[c.Rule] })
	slices.SortStableFunc(folded, func(a, b Case) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Order, b.Order)) })
	return slices.CompactFunc(folded, func(a, b Case) bool { return a.ID == b.ID })
}
