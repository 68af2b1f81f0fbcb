package contract

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/webmcptest/webmcptest/harness/snapshot"
)

var unixLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Load reads and checks a contract file, and the snapshot beside it. Mistakes in it come back as Problems, all at once.
func Load(path string) (*Contract, error) { return load(path, true) }

func load(path string, mayReplay bool) (*Contract, error) {
	data, err := readUpToLimit(path)
	if err != nil {
		return nil, fmt.Errorf("read the contract: %w", err)
	}
	c, err := parse(path, data, mayReplay)
	if err != nil || c.Replay != nil {
		return c, err
	}
	saved := snapshot.PathFor(path)
	if data, err = os.ReadFile(saved); err == nil {
		c.Snapshot, err = snapshot.Parse(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, Problems{{File: saved, Message: err.Error()}}
	}
	return c, nil
}

func readUpToLimit(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxBytes+1))
}

// Parse is Load for text that is already in memory. The files it names are sought beside path.
func Parse(path string, data []byte) (*Contract, error) { return parse(path, data, true) }

func parse(path string, data []byte, mayReplay bool) (*Contract, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("find the contract's folder: %w", err)
	}
	source, err := decode(path, data)
	if err != nil {
		return nil, err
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

func decode(path string, data []byte) (string, error) {
	if len(data) > maxBytes {
		return "", Problems{{File: path, Message: fmt.Sprintf("the file is larger than %d MiB", maxBytes>>20)}}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", Problems{{File: path, Message: "the file is not UTF-8 text: save it as UTF-8"}}
	}
	return unixLineEnds.Replace(string(data)), nil
}

func claimsSomething(c *Contract) bool {
	for _, page := range c.Pages {
		if page.Visitable() && (page.Tools != nil || page.ToolsByRole != nil) {
			return true
		}
	}
	return len(c.Journeys)+len(c.Workflows) > 0
}
