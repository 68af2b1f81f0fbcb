package demo

// DeepFault is a mistake that every rule and journey misses, and that exploring finds.
type DeepFault struct {
	Name string
	// Mistake says what the app does wrong.
	Mistake string
	// Invariant is what must always hold and then does not, in the explorer's words.
	Invariant string
	// Moves is a shortest sequence that shows it, as a replay spells them. The traveler takes them.
	Moves []string
}

// DeepFaults lists the seeded faults that need three or more particular moves in a new record.
func DeepFaults() []DeepFault {
	const (
		exactTools    = "the tools are exactly those of this role and page"
		currentReview = "a visible review belongs to the open record's saved revision"
		agreement     = "tool, page and database agree"
	)
	return []DeepFault{
		{
			Name: "restore-tools-after-lost-write", Invariant: exactTools,
			Mistake: "An unanswered write registers the editor's tools again, although the person has left.",
			Moves:   []string{"trip: create", "trip: update, holding the response", "trip: leave", "drop the oldest response"},
		},
		{
			Name: "accept-review-after-save", Invariant: currentReview,
			Mistake: "A waiting prepare notices typing and an agent's update, but not a person's finished save.",
			Moves:   []string{"trip: create", "trip: prepare, holding the response", "trip: edit", "trip: save", "release the oldest response"},
		},
		{
			Name: "restore-old-review-on-back", Invariant: currentReview,
			Mistake: "Back and Forward restore a record's last review, whatever has been saved since.",
			Moves:   []string{"trip: create", "trip: prepare", "trip: update", "trip: leave", "back"},
		},
		{
			Name: "reopen-from-stale-copy", Invariant: agreement,
			Mistake: "Reopening shows the copy that the editor last had, which misses a write that landed while it was closed.",
			Moves:   []string{"trip: create", "trip: update, holding the response", "trip: leave", "release the oldest response", "trip: reopen"},
		},
		{
			Name: "show-overtaken-write", Invariant: agreement,
			Mistake: "A write's answer is shown whenever its record is open, even over a newer revision.",
			Moves:   []string{"trip: create", "trip: update, holding the response", "trip: leave", "trip: reopen", "trip: update", "release the oldest response"},
		},
	}
}
