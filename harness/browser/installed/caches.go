package installed

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// cached lists the browsers that Playwright and Puppeteer have downloaded.
func (m machine) cached() []string {
	var paths []string
	for _, cache := range m.playwrightCaches() {
		paths = append(paths, m.builds(cache, "chromium_headless_shell-*")...)
		paths = append(paths, m.builds(cache, "chromium-*")...)
	}
	for _, cache := range m.puppeteerCaches() {
		for _, product := range []string{"chrome-headless-shell", "chrome", "chromium"} {
			paths = append(paths, m.builds(cache, product+"/*")...)
		}
	}
	return paths
}

func (m machine) playwrightCaches() []string {
	chosen := m.getenv("PLAYWRIGHT_BROWSERS_PATH")
	if chosen == "0" { // Playwright's word for "inside the project"
		chosen = "node_modules/playwright-core/.local-browsers"
	}
	switch m.goos {
	case "darwin":
		return []string{chosen, m.under("HOME", "Library/Caches/ms-playwright")}
	case "windows":
		return []string{chosen, m.under("LOCALAPPDATA", "ms-playwright")}
	default:
		return []string{chosen, cmp.Or(m.under("XDG_CACHE_HOME", "ms-playwright"), m.under("HOME", ".cache/ms-playwright"))}
	}
}

func (m machine) puppeteerCaches() []string {
	home := "HOME"
	if m.goos == "windows" {
		home = "USERPROFILE"
	}
	return []string{m.getenv("PUPPETEER_CACHE_DIR"), m.under(home, ".cache/puppeteer")}
}

// programsInBuild gives the patterns of a browser's path within one download.
func (m machine) programsInBuild() []string {
	switch m.goos {
	case "darwin":
		return []string{"chrome-*mac*/chrome-headless-shell", "chrome-mac*/headless_shell", "chrome-mac*/*.app/Contents/MacOS/*"}
	case "windows":
		return []string{"chrome-*win*/chrome-headless-shell.exe", "chrome-win*/headless_shell.exe", "chrome-win*/chrome.exe"}
	default:
		return []string{"chrome-*linux*/chrome-headless-shell", "chrome-linux*/headless_shell", "chrome-linux*/chrome"}
	}
}

// builds lists the browsers in those folders of a cache that match pattern, newest first.
func (m machine) builds(cache, pattern string) []string {
	if cache == "" {
		return nil
	}
	cache, err := filepath.Abs(cache)
	if err != nil {
		return nil
	}
	// Matching inside the folder keeps a bracket or star in its own name from acting as a pattern.
	files := os.DirFS(cache)
	folders, _ := fs.Glob(files, pattern)
	slices.SortStableFunc(folders, func(a, b string) int { return slices.Compare(version(b), version(a)) })

	var paths []string
	for _, folder := range folders {
		for _, program := range m.programsInBuild() {
			matches, _ := fs.Glob(files, folder+"/"+program)
			for _, match := range matches {
				paths = append(paths, filepath.Join(cache, match))
			}
		}
	}
	return paths
}

// version reads the numbers that end a name such as chromium-1200 or linux-156.0.8078.73.
func version(folder string) []int {
	var numbers []int
	for part := range strings.SplitSeq(folder[strings.LastIndex(folder, "-")+1:], ".") {
		number, _ := strconv.Atoi(part) // anything else sorts as oldest
		numbers = append(numbers, number)
	}
	return numbers
}
