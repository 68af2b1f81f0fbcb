package result

// Exploration is what a run of generated sequences covered.
type Exploration struct {
	Seed uint64 `json:"seed"`
	// Moves counts the moves made, and Walks the sequences.
	Moves       int          `json:"moves"`
	Walks       int          `json:"walks"`
	States      []State      `json:"states"`
	Transitions []Transition `json:"transitions"`
	// Sequence is the shortest sequence found that fails, and Replay the contract that takes it.
	Sequence []string `json:"sequence,omitempty"`
	Replay   string   `json:"replay,omitempty"`
}

// State is a role on a page, in some condition.
type State struct {
	Role string `json:"role"`
	Page string `json:"page"`
	// Condition lists what holds there, such as "unsaved, review". It may be empty.
	Condition string `json:"condition"`
	Visits    int    `json:"visits"`
}

// Transition is a move from one of the States to another, which it names by index.
type Transition struct {
	From  int    `json:"from"`
	To    int    `json:"to"`
	Move  string `json:"move"`
	Count int    `json:"count"`
}
