// Package reports renders a run for people and for other programs.
package reports

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/webmcptest/webmcptest/harness/result"
)

const jsonName = "report.json"

// WriteFiles writes report.json into dir, which it creates if need be. It leaves other files alone.
func WriteFiles(dir string, r *result.Report) error {
	report := *r
	report.Version = result.Version
	if report.Cases == nil {
		report.Cases = []result.Case{}
	}
	path := filepath.Join(dir, jsonName)
	data, err := json.MarshalIndent(report, "", "  ")
	if err == nil {
		err = replaceFile(path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// Read loads the report.json in dir. When there is none, the error matches [os.ErrNotExist].
func Read(dir string) (*result.Report, error) {
	path := filepath.Join(dir, jsonName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the report: %w", err)
	}
	var report result.Report
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, fmt.Errorf("%s is not a webmcptest report: %w", path, err)
	}
	if report.Version != result.Version {
		return nil, fmt.Errorf("%s has format version %d, but this webmcptest reads version %d", path, report.Version, result.Version)
	}
	return &report, nil
}

// replaceFile lets a reader see the old content or the new, never a part.
func replaceFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if err != nil {
		return err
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
