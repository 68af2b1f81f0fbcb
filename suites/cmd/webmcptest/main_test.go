package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/webmcptest/webmcptest/harness/browser"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"webmcptest": main, "fragile-app": fragileApp})
}

// TestScripts runs the program as a person would. In a script, $BROWSER is a capable browser and
// $FIXTURES the folder of fixtures.
func TestScripts(t *testing.T) {
	b, err := browser.Launch(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b.Close()
	fixtures, err := filepath.Abs("../../../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BROWSER", b.Path)
			env.Setenv("WEBMCPTEST_BROWSER", b.Path)
			env.Setenv("FIXTURES", fixtures)
			env.Setenv("DOCKER_HOST", "unix://"+filepath.Join(env.WorkDir, "no-engine.sock"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("TMPDIR", os.TempDir()) // a browser's socket needs a short path
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "same-report": sameReport, "nowhere": nowhere, "serve": serve, "unserve": unserve},
	})
}

// exits runs a program and asserts its exit code: exits 2 webmcptest run.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
