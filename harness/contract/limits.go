package contract

// The limits on a contract file, all far above real use.
const (
	// maxDepth and maxValues count what aliases expand to.
	maxDepth  = 100
	maxValues = 1_000_000
	// maxKeys bounds one mapping, as the YAML parser's work grows with its square.
	maxKeys = 10_000
	// maxSteps bounds one journey with its flows expanded.
	maxSteps = 10_000
)
