// Command dist builds the release archives. Run it from the root of the module.
//
// The same source, version and Go release always give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	allTargets    = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"
	checksumsFile = "checksums.txt"
)

// A version is part of file names and of a linker flag.
var validVersion = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]*$`)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the release's name (default: what git describe says)")
	targets := flag.String("targets", "", "a list of SYSTEM/PROCESSOR (default: "+allTargets+")")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if err := release(*version, *targets, *out); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(version, list, out string) error {
	targets, err := parseTargets(list)
	if err != nil {
		return err
	}
	if version == "" {
		if version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("set VERSION, since git cannot name this source: %w", err)
		}
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("the version %q may hold only letters and digits, with . + _ - among them", version)
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	// A build that stops halfway must not leave the checksums of an earlier one.
	if err := os.Remove(filepath.Join(out, checksumsFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	var checksums strings.Builder
	for _, t := range targets {
		log.Println("Building", t)
		name, archive, err := t.archive(version)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if err := write(out, name, archive); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return write(out, checksumsFile, []byte(checksums.String()))
}

func write(folder, name string, content []byte) error {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		return err
	}
	log.Println("Wrote", path)
	return nil
}
