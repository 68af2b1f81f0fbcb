package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// schemaFile is saved beside a contract, for editors.
const schemaFile = "webmcp.schema.json"

// CheckFree reports why a contract could not be saved at a path, before any work goes into one.
func CheckFree(path string) error {
	if err := create(path, nil); err != nil {
		return err
	}
	return os.Remove(path)
}

// Save writes the contract to a new file, and the JSON Schema beside it unless that is there.
func (d *Draft) Save(path string) error {
	if err := create(path, []byte(d.text())); err != nil {
		return err
	}
	if err := create(filepath.Join(filepath.Dir(path), schemaFile), contract.Schema()); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if _, err := contract.Load(path); err != nil {
		return fmt.Errorf("%s was written, but needs an edit before it can run:\n%w", path, err)
	}
	return nil
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and is left as it is; name another with --output", path, fs.ErrExist)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Notes say what a person should know before running the contract.
func (d *Draft) Notes() []string {
	notes := slices.Clone(d.warnings)
	if d.locked {
		notes = append(notes, "The app asks for a sign-in, so the contract covers only a signed-out visitor. "+
			"Adapt its signIn example, or sign in by hand under `webmcptest init URL --record --output FILE`.")
	} else if len(d.examples) == 0 {
		notes = append(notes, "No page offered a tool. If one should have, `webmcptest audit URL` may say why.")
	}
	if len(d.env) > 0 {
		notes = append(notes, "Passwords are not in the file. Before a run, set "+strings.Join(d.env, ", ")+" in the environment.")
	}
	return notes
}
