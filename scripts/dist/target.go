package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	programPackage  = "./suites/cmd/webmcptest"
	releaseVariable = "github.com/webmcptest/webmcptest/internal/version.release"
)

type target struct{ system, processor string }

func (t target) String() string { return t.system + "/" + t.processor }

func parseTargets(list string) (targets []target, _ error) {
	for _, name := range strings.Fields(cmp.Or(strings.TrimSpace(list), allTargets)) {
		if !slices.Contains(strings.Fields(allTargets), name) {
			return nil, fmt.Errorf("unknown target %q: choose from %s", name, allTargets)
		}
		system, processor, _ := strings.Cut(name, "/")
		targets = append(targets, target{system, processor})
	}
	return targets, nil
}

// archive builds the program and packs it in the format that is usual on the target.
func (t target) archive(version string) (name string, content []byte, _ error) {
	programName, extension, pack := "webmcptest", ".tar.gz", packTar
	if t.system == "windows" {
		programName, extension, pack = "webmcptest.exe", ".zip", packZip
	}
	notices, err := t.notices()
	if err != nil {
		return "", nil, err
	}
	program, err := t.build(version)
	if err != nil {
		return "", nil, err
	}
	files := []file{{programName, 0o755, program}, {"THIRD-PARTY-NOTICES.txt", 0o644, notices}}
	for _, name := range []string{"LICENSE", "README.md"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return "", nil, err
		}
		files = append(files, file{name, 0o644, text})
	}
	folder := fmt.Sprintf("webmcptest_%s_%s_%s", version, t.system, t.processor)
	content, err = pack(folder, files)
	return folder + extension, content, err
}

func (t target) build(version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "webmcptest-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "program")
	linker := "-s -w -X " + releaseVariable + "=" + version
	if _, err := t.goCommand("build", "-trimpath", "-ldflags", linker, "-o", path, programPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// goCommand runs go for the target, without the personal settings that would change the program.
func (t target) goCommand(args ...string) (string, error) {
	env := []string{
		"GOOS=" + t.system, "GOARCH=" + t.processor, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off", "GOFLAGS=-buildvcs=false",
	}
	return output(env, "go", args...)
}

func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
