package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	clientBundle = "reference-app/static/app.js"
	preamble     = `webmcptest contains the software below.

It also contains the Go runtime and standard library, Copyright The Go Authors,
under the same terms as golang.org/x/sys.
`
)

var (
	noticeName   = regexp.MustCompile(`(?i)(^|[-_.])(licen[cs]e|copying|notice|patents)`)
	clientNotice = regexp.MustCompile(`(?s)/\*! (React, React DOM and Scheduler):\s*(.*?)\*/`)
)

type module struct {
	Path, Version, Dir string
	Main               bool
}

// notices joins the licences of all that is linked or embedded in the target's program.
func (t target) notices() ([]byte, error) {
	folders, err := t.linkedFolders()
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for m, dirs := range folders {
		found, err := m.notices(dirs)
		if err != nil {
			return nil, err
		}
		maps.Copy(texts, found)
	}
	bundle, err := os.ReadFile(clientBundle)
	if err != nil {
		return nil, err
	}
	client := clientNotice.FindSubmatch(bundle)
	if client == nil {
		return nil, fmt.Errorf("%s does not carry React's licence", clientBundle)
	}
	texts[string(client[1])] = client[2]

	joined := []byte(preamble)
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		joined = fmt.Appendf(joined, "\n===== %s =====\n\n%s\n", title, bytes.Trim(texts[title], "\r\n"))
	}
	return joined, nil
}

// linkedFolders lists, for each module of others, the folders from its linked packages up to its root.
func (t target) linkedFolders() (map[module][]string, error) {
	listing, err := t.goCommand("list", "-deps", "-json=Dir,Module", programPackage)
	if err != nil {
		return nil, err
	}
	folders := map[module][]string{}
	for packages := json.NewDecoder(strings.NewReader(listing)); packages.More(); {
		var p struct {
			Dir    string
			Module *module
		}
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module == nil || p.Module.Main {
			continue
		}
		for dir := p.Dir; len(dir) >= len(p.Module.Dir); dir = filepath.Dir(dir) {
			if !slices.Contains(folders[*p.Module], dir) {
				folders[*p.Module] = append(folders[*p.Module], dir)
			}
		}
	}
	return folders, nil
}

// notices reads the licence files in some of the module's folders, by title. Having none is an error.
func (m module) notices(dirs []string) (map[string][]byte, error) {
	texts := map[string][]byte{}
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			title := fmt.Sprintf("%s %s: %s", m.Path, m.Version, filepath.ToSlash(path[len(m.Dir)+1:]))
			if texts[title], err = os.ReadFile(path); err != nil {
				return nil, err
			}
		}
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("the module %s has no licence file", m.Path)
	}
	return texts, nil
}
