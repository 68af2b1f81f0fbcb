package contract

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/webmcptest/webmcptest/harness/snapshot"
	"github.com/webmcptest/webmcptest/internal/textfile"
)

// Load reads and checks a contract file, and the snapshot beside it. Mistakes in it come back as Problems, all at once.
func Load(path string) (*Contract, error) { return load(path, true) }

func load(path string, mayReplay bool) (*Contract, error) {
	source, err := textfile.Read(path, textfile.MaxContract)
	if err != nil {
		return nil, unreadable(err)
	}
	c, err := parse(path, source, mayReplay)
	if err != nil || c.Replay != nil {
		return c, err
	}
	saved := snapshot.PathFor(path)
	text, err := textfile.Read(saved, textfile.MaxJSON)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return nil, unreadable(err)
	}
	if c.Snapshot, err = snapshot.Parse([]byte(text)); err != nil {
		return nil, Problems{{File: saved, Message: err.Error()}}
	}
	return c, nil
}

func unreadable(err error) error {
	if refused, ok := errors.AsType[*textfile.Error](err); ok {
		return Problems{{File: refused.Path, Position: Position{Line: refused.Line}, Message: refused.Message}}
	}
	return fmt.Errorf("read the contract: %w", err)
}

// Parse is Load for text that is already in memory. The files it names are sought beside path.
func Parse(path string, data []byte) (*Contract, error) {
	source, err := textfile.Decode(path, data, textfile.MaxContract)
	if err != nil {
		return nil, unreadable(err)
	}
	return parse(path, source, true)
}

func parse(path, source string, mayReplay bool) (*Contract, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("find the contract's folder: %w", err)
	}
	found := newFindings(path, source)
	root := readYAML(source, found)
	if root == nil {
		return nil, found.err()
	}
	if replay := root.get("replay"); replay != nil {
		if !mayReplay || len(root.keys) > 2 || (len(root.keys) == 2 && root.get("version") == nil) {
			found.add(replay.Position, "a replay stands alone in its file, and names a contract that is not one")
		}
		if err := checkStructure(root, found); err != nil {
			return nil, err
		}
		return readReplay(path, replay, found)
	}
	c := &Contract{Path: path, Dir: dir, Source: source, env: map[string]Position{}}
	r := &reader{findings: found, contract: c, root: root, needs: map[Position]stepNeeds{}}
	if root.isMap() {
		r.read()
		r.rehearse()
	}
	if err := checkStructure(root, found); err != nil {
		return nil, err
	}
	// After another mistake, the missing claim is most likely that mistake.
	if len(found.problems) == 0 && !claimsSomething(c) {
		found.add(root.Position, "the contract claims nothing: add a journey, or a page with tools and no variable in its path")
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return c, nil
}

func claimsSomething(c *Contract) bool {
	for _, page := range c.Pages {
		if page.Visitable() && (page.Tools != nil || page.ToolsByRole != nil) {
			return true
		}
	}
	return len(c.Journeys)+len(c.Workflows) > 0
}
