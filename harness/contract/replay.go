package contract

import "path/filepath"

// Replay is a sequence of moves that the explorer found, to be taken in another contract's app.
type Replay struct {
	// Path names the file that holds it.
	Path  string
	As    string
	Moves []string
}

// readReplay reads a file whose one claim is a replay, and the contract that it refers to.
func readReplay(path string, n *node, found *findings) (*Contract, error) {
	if err := found.err(); err != nil {
		return nil, err
	}
	model := filepath.FromSlash(n.get("contract").str())
	if !filepath.IsAbs(model) {
		model = filepath.Join(filepath.Dir(path), model)
	}
	c, err := load(model, false)
	if err != nil {
		found.add(n.get("contract").Position, "the contract that this replays cannot be used: %v", err)
		return nil, found.err()
	}
	c.Replay = &Replay{Path: path, As: n.get("as").str(), Moves: n.get("moves").strs()}
	if _, known := c.Role(c.Replay.As); !known && c.Replay.As != Anonymous {
		found.add(n.get("as").Position, "%s has no role %q", model, c.Replay.As)
	}
	return c, found.err()
}
