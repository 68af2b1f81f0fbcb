package contract

// Known is a failure that the team knows of. It does not fail the run for as long as it lasts.
type Known struct {
	Position
	// Case is a pattern of case ids.
	Case, Reason string
}

func (r *reader) known(n *node) (entries []Known) {
	for _, entry := range n.list() {
		entries = append(entries, Known{Position: entry.Position, Case: entry.get("case").str(), Reason: entry.get("reason").str()})
	}
	return entries
}
