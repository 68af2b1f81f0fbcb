package explore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// Rule is the rule under which explorations and their replays are reported.
var Rule = harness.Rule{
	ID: "explore", Profile: "explore", Level: harness.Must,
	Holds: "After any sequence of moves the tools are exactly those of the role and page, the surfaces agree once nothing is in flight, " +
		"a visible review belongs to the open record's saved revision, and nothing is committed except by the submit steps.",
	Why:    "Journeys cover the orders that someone thought of. Stale tools and late answers hide in the others.",
	Fix:    "Follow the moves with --headed, mend the app, and keep the replay as a test.",
	Source: "The contract, taken as a model.",
}

// ReplayRules returns the one rule of a contract that is a replay.
func ReplayRules() []harness.Rule {
	rule := Rule
	rule.Cases = func(c *contract.Contract) []harness.Case {
		return []harness.Case{{Name: "replay", Run: func(t *harness.T) { replay(t, c) }}}
	}
	return []harness.Rule{rule}
}

// CheckReplay reports a move of a replay that its contract does not have.
func CheckReplay(c *contract.Contract) error {
	var names []string
	for _, m := range movesOf(c) {
		names = append(names, m.name)
	}
	for i, name := range c.Replay.Moves {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s: move %d, %q, is none of those that %s has:\n  %s", c.Replay.Path, i+1, name, c.Path, strings.Join(names, "\n  "))
		}
	}
	return nil
}

// replay takes every move in turn. One that cannot be made leaves the rest untested, which is no pass.
func replay(t *harness.T, c *contract.Contract) {
	if err := CheckReplay(c); err != nil {
		t.Must(&harness.Failure{Kind: harness.Unchecked, Message: err.Error()})
	}
	moves, each := movesOf(c), &trial{role: c.Replay.As}
	each.take(t, func(w *walker) *move {
		if len(each.taken) == len(c.Replay.Moves) {
			return nil
		}
		name := c.Replay.Moves[len(each.taken)]
		m := named(moves, name)
		if m.writes {
			t.RequireDisposable()
		}
		if !w.allows(m) {
			now := w.state()
			t.Must(&harness.Failure{Kind: harness.Unchecked, Message: fmt.Sprintf("move %d of %s, %q, cannot be made by %s on %s (%s)",
				len(each.taken)+1, c.Replay.Path, name, now.Role, w.actor.Where(), cmp.Or(now.Condition, "with nothing unsaved or in flight"))})
		}
		return m
	})
	if each.alarm != nil {
		t.Must(each.failure())
	}
}

// saveReplay writes the failing sequence as a contract, and has the report point to it.
func (x *explorer) saveReplay(report *result.Report) error {
	if x.Out == "" {
		return nil
	}
	c := x.plan.Contract
	out, err := filepath.Abs(x.Out)
	if err != nil {
		return err
	}
	model := filepath.Join(c.Dir, filepath.Base(c.Path))
	if relative, err := filepath.Rel(out, model); err == nil { // there is none across Windows drives
		model = relative
	}
	var text strings.Builder
	fmt.Fprintf(&text, "# Found by `webmcptest explore --seed %d`. It must always hold that %s.\nversion: 1\nreplay:\n  contract: %s\n  as: %s\n  moves:",
		x.Seed, x.found.alarm.invariant, yamltext.Flow(filepath.ToSlash(model)), yamltext.Flow(x.found.role))
	for _, name := range x.found.taken {
		text.WriteString("\n    - " + yamltext.Flow(name))
	}
	if len(x.found.taken) == 0 {
		text.WriteString(" []")
	}

	path, err := saveNew(filepath.Join(x.Out, fmt.Sprint("replay-", x.Seed)), text.String()+"\n")
	if err != nil {
		return fmt.Errorf("saving the replay: %w", err)
	}
	report.Exploration.Replay = path
	for i, each := range report.Cases {
		if each.Outcome == result.Fail {
			report.Cases[i].Rerun = "webmcptest run " + harness.ShellQuote(path)
		}
	}
	return nil
}

// saveNew writes a YAML file under the first name that holds nothing else. An earlier replay may be someone's test by now.
func saveNew(stem, text string) (path string, err error) {
	if err := os.MkdirAll(filepath.Dir(stem), 0o755); err != nil {
		return "", err
	}
	path = stem + ".yaml"
	for number := 2; ; number++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			_, err = file.WriteString(text)
			return path, errors.Join(err, file.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if old, _ := os.ReadFile(path); string(old) == text {
			return path, nil
		}
		path = fmt.Sprintf("%s-%d.yaml", stem, number)
	}
}
