// Package installed finds the Chromium-based browsers on this machine without starting any of them.
package installed

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Browsers returns the paths of the installed headless shells, then those of Chrome, Chromium and Edge.
// Within each group the system's come before those in Playwright's and Puppeteer's caches, newest first.
// It does not tell whether a browser has WebMCP.
func Browsers() []string { return thisMachine().browsers() }

// IsShell reports whether path names a headless shell, which starts faster than a browser but has no window.
func IsShell(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	name := strings.ToLower(filepath.Base(path))
	return strings.Contains(name, "headless-shell") || strings.Contains(name, "headless_shell")
}

// machine is what the search depends on, so that any system's layout can be tested on any other.
type machine struct {
	goos   string
	root   string // stands before every fixed path
	getenv func(string) string
}

func thisMachine() machine { return machine{goos: runtime.GOOS, getenv: os.Getenv} }

func (m machine) browsers() []string {
	var shells, full []string
	var seen []os.FileInfo
	for _, path := range slices.Concat(m.onPath(programNames...), m.installPlaces(), m.cached()) {
		path = m.unwrap(path)
		info, ok := m.executable(path)
		if !ok || slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		seen = append(seen, info)
		if IsShell(path) {
			shells = append(shells, path)
		} else {
			full = append(full, path)
		}
	}
	return append(shells, full...)
}

// onPath lists the programs on PATH with these names. Like os/exec, it trusts no relative entry.
func (m machine) onPath(names ...string) []string {
	var paths []string
	for _, dir := range filepath.SplitList(m.getenv("PATH")) {
		for _, name := range names {
			if m.goos == "windows" {
				name += ".exe"
			}
			path := filepath.Join(dir, name)
			if _, ok := m.executable(path); ok && filepath.IsAbs(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// unwrap swaps a packager's launch script for the binary behind it, which starts sooner.
func (m machine) unwrap(path string) string {
	info, ok := m.executable(path)
	if !ok {
		return path
	}
	for script, binary := range wrappers {
		if wrapper, ok := m.executable(m.root + script); ok && os.SameFile(info, wrapper) {
			binary = filepath.FromSlash(m.root + binary)
			if _, ok := m.executable(binary); ok {
				return binary
			}
		}
	}
	return path
}

func (m machine) executable(path string) (os.FileInfo, bool) {
	info, err := os.Stat(path)
	return info, err == nil && info.Mode().IsRegular() && (m.goos == "windows" || info.Mode()&0o111 != 0)
}

// under joins rest to the folder in an environment variable, or is empty when the variable is.
func (m machine) under(variable string, rest ...string) string {
	dir := m.getenv(variable)
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(rest...))
}
