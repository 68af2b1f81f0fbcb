package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/webmcptest/webmcptest/reports"
)

// sameReport asserts that two folders hold the same report but for times, pictures and ports: same-report A B.
func sameReport(ts *testscript.TestScript, _ bool, dirs []string) {
	var texts []string
	for _, dir := range dirs {
		report, err := reports.Read(ts.MkAbs(dir))
		ts.Check(err)
		report.Started, report.Run.Workers = time.Time{}, 0
		text, err := json.MarshalIndent(report, "", " ")
		ts.Check(err)
		texts = append(texts, regexp.MustCompile(`"(seconds|screenshot)": .*`).ReplaceAllString(string(text), ""))
	}
	if texts[0] != texts[1] {
		ts.Fatalf("the reports differ:\n%s\n%s", texts[0], texts[1])
	}
}

// nowhere asserts that a pattern is in none of the files, nor in any file of the folders: nowhere PATTERN PATH...
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(`.{0,60}(` + args[0] + `).{0,60}`)
	for _, root := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(root), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(path)
			if found := pattern.Find(text); found != nil {
				ts.Fatalf("%s has %q", path, found)
			}
			return err
		}))
	}
}
