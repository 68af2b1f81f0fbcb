package demo

// Fault is a mistake that the reference app can be started with.
type Fault struct {
	Name string
	// Rule is the id of the rule that catches it.
	Rule string
	// Mistake says what the app does wrong.
	Mistake string
}

// Faults lists the seeded faults, in the order of their rules.
func Faults() []Fault { return nil }
