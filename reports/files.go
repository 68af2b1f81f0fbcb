// Package reports renders a run for people and for other programs.
package reports

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/htmlreport"
)

const (
	program  = "webmcptest"
	jsonName = "report.json"
)

// Schema is the JSON Schema of report.json.
//
//go:embed report.schema.json
var Schema []byte

type format struct {
	name string
	// mark matches every file of ours, and tells it from another program's that only mentions us.
	mark   *regexp.Regexp
	render func(io.Writer, *result.Report) error
}

var formats = []format{
	{jsonName, regexp.MustCompile(`(?s)^\s*\{.*"profiles":.*"cases":`), func(w io.Writer, r *result.Report) error { return renderJSON(w, r) }},
	{"junit.xml", regexp.MustCompile(`<testsuites name="` + program + `"`), renderJUnit},
	{"report.sarif", regexp.MustCompile(`"driver":\s*\{[^{]*"name":\s*"` + program + `"`), renderSARIF},
	{"report.html", regexp.MustCompile(`<nav aria-label="Sections"><b>` + program + `</b></nav>`), htmlreport.Render},
}

// WriteFiles writes report.json, junit.xml, report.sarif and report.html into dir, which it creates
// if need be. It refuses to replace a link, or a file that another program wrote. A
// file that cannot be written does not hold up the others.
func WriteFiles(dir string, r *result.Report) error {
	report := *r
	report.Version = result.Version
	if report.Cases == nil {
		report.Cases = []result.Case{}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("making the folder for the reports: %w", err)
	}
	errs := make([]error, len(formats))
	var group sync.WaitGroup
	for i, f := range formats {
		group.Go(func() {
			path := filepath.Join(dir, f.name)
			if err := f.write(path, &report); err != nil {
				errs[i] = fmt.Errorf("writing %s: %w", path, err)
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}

func (f format) write(path string, r *result.Report) error {
	if info, err := os.Lstat(path); err == nil {
		var old []byte
		if info.Mode().IsRegular() {
			if old, err = os.ReadFile(path); err != nil {
				return err
			}
		}
		if !info.Mode().IsRegular() || (len(old) > 0 && !f.mark.Match(old)) {
			return errors.New("webmcptest did not write the file that is there: move it, or choose another folder with --out")
		}
	}
	var data bytes.Buffer
	if err := f.render(&data, r); err != nil {
		return err
	}
	return replaceFile(path, data.Bytes())
}

func renderJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Read loads the report.json in dir. When there is none, the error matches [os.ErrNotExist].
func Read(dir string) (*result.Report, error) {
	path := filepath.Join(dir, jsonName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the report: %w", err)
	}
	// The version comes first, since another format need not fit our types.
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, fmt.Errorf("%s is not a webmcptest report: %w", path, err)
	}
	if header.Version != result.Version {
		return nil, fmt.Errorf("%s has format version %d, but this webmcptest reads version %d", path, header.Version, result.Version)
	}
	var report result.Report
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a long id must keep its digits
	if err := decoder.Decode(&report); err != nil {
		return nil, fmt.Errorf("%s is not a webmcptest report: %w", path, err)
	}
	return &report, nil
}

// replaceFile lets a reader see the old content or the new, never a part.
func replaceFile(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return errors.Unwrap(err) // the draft's name would only confuse
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
