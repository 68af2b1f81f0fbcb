package reports

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Terminal prints a run for a person. It is safe for concurrent use.
type Terminal struct {
	mu     sync.Mutex
	w      io.Writer
	colour bool
	total  int
}

// NewTerminal prints to w, in colour if w is a terminal and NO_COLOR is not set.
func NewTerminal(w io.Writer) *Terminal {
	file, isFile := w.(*os.File)
	return &Terminal{w: w, colour: isFile && term.IsTerminal(int(file.Fd())) && colourWanted()}
}

func colourWanted() bool { return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" }

type style struct{ label, colour string }

const (
	red    = "\x1b[31m"
	green  = "\x1b[32m"
	yellow = "\x1b[33m"
	faint  = "\x1b[2m"
	reset  = "\x1b[0m"
)

var outcomeStyles = map[result.Outcome]style{
	result.Pass:          {"PASS", green},
	result.Fail:          {"FAIL", red},
	result.Error:         {"ERROR", red},
	result.Warn:          {"WARN", yellow},
	result.Known:         {"KNOWN", yellow},
	result.Skipped:       {"SKIP", yellow},
	result.NotApplicable: {"N/A", faint},
}

var verdictColours = map[result.Verdict]string{
	result.Conforms: green, result.Fails: red, result.Partial: yellow, result.Broken: red,
}

// Case prints one line about a case that has ended.
func (t *Terminal) Case(c result.Case) {
	s := outcomeStyles[c.Outcome]
	detail := fmt.Sprintf("%.1fs", c.Seconds)
	if c.Outcome == result.Skipped || c.Outcome == result.NotApplicable {
		reason, _, _ := strings.Cut(c.Message, "\n")
		detail = cmp.Or(reason, detail)
	}
	t.print(fmt.Sprintf("%s %s\n", t.paint(s.colour, fmt.Sprintf("%-5s", s.label)), inert(c.ID+" ("+detail+")")))
}

// Summary prints the tables that cases asked to show, then warnings and failures, then the verdicts and counts.
func (t *Terminal) Summary(r *result.Report) {
	var shown, warnings, failures []string
	for _, c := range r.Cases {
		if c.Show && len(c.Contexts)+len(c.Checks) > 0 {
			shown = append(shown, evidence(c))
		}
		switch {
		case c.Outcome.Fails(r.Run.Strict):
			failures = append(failures, t.finding(c))
		case c.Outcome == result.Warn:
			warnings = append(warnings, t.finding(c))
		}
	}
	closing := t.circumstances(r) + t.verdicts(r) + counts(r)
	t.print("\n" + strings.Join(slices.Concat(shown, warnings, failures, []string{closing}), "\n"))
}

func evidence(c result.Case) string {
	var tables []string
	if len(c.Contexts) > 0 {
		tables = append(tables, ContextTable(c.Contexts))
	}
	for _, check := range c.Checks {
		tables = append(tables, FactTable(check))
	}
	return inert(c.ID) + "\n" + indented(strings.Join(tables, "\n"))
}

func (t *Terminal) finding(c result.Case) string {
	s := outcomeStyles[c.Outcome]
	var text strings.Builder
	text.WriteString(t.paint(s.colour, s.label) + " " + inert(c.ID) + "\n")
	if c.Source != nil {
		text.WriteString(indented(fmt.Sprintf("%s:%d   %s", c.Source.File, c.Source.Line, strings.TrimSpace(c.Source.Text))))
	}
	text.WriteString(indented(c.Message))
	for _, check := range c.Checks {
		if slices.ContainsFunc(check.Facts, func(f result.Fact) bool { return !f.Agrees }) {
			text.WriteString(indented(FactTable(check)))
		}
	}
	text.WriteString(indented(labelled("Fix:", c.Fix) + labelled("Rerun:", c.Rerun)))
	return text.String()
}

func (t *Terminal) circumstances(r *result.Report) string {
	var text strings.Builder
	text.WriteString(labelled(t.paint(red, "Problem:"), r.Problem))
	for _, note := range r.Run.Notes {
		text.WriteString(labelled("Note:", note))
	}
	text.WriteString(labelled("Browser:", r.Run.Browser) + labelled("Database:", r.Run.Database))
	return text.String()
}

// labelled puts text after a label, with further lines set in. Empty text gives nothing.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + " " + strings.TrimPrefix(indented(text), "  ")
}

func (t *Terminal) verdicts(r *result.Report) string {
	var text strings.Builder
	for _, profile := range slices.Sorted(maps.Keys(r.Profiles)) {
		text.WriteString("Profile " + inert(profile) + ": " + t.verdict(r.Profiles[profile]) + "\n")
	}
	// Without these lines, a run with no failed case would read as a pass.
	switch {
	case r.Verdict == result.Broken:
		text.WriteString("Verdict: " + t.verdict(r.Verdict) + " (the environment failed, so the run is incomplete)\n")
	case len(r.Cases) == 0:
		text.WriteString("Verdict: " + t.verdict(r.Verdict) + " (no case ran)\n")
	}
	return text.String()
}

func (t *Terminal) verdict(v result.Verdict) string {
	return t.paint(verdictColours[v], inert(string(v)))
}

func counts(r *result.Report) string {
	failed, others := 0, map[result.Outcome]int{}
	for _, c := range r.Cases {
		if c.Outcome.Fails(r.Run.Strict) {
			failed++
		} else {
			others[c.Outcome]++
		}
	}
	var asides []string
	for _, aside := range []struct {
		outcome result.Outcome
		name    string
	}{{result.Warn, "warned"}, {result.Known, "known"}, {result.NotApplicable, "not applicable"}} {
		if n := others[aside.outcome]; n > 0 {
			asides = append(asides, fmt.Sprintf("%d %s", n, aside.name))
		}
	}
	text := fmt.Sprintf("%d passed, %d failed", others[result.Pass], failed)
	if n := others[result.Skipped]; n > 0 {
		text += fmt.Sprintf(", %d skipped", n)
	}
	if len(asides) > 0 {
		text = strings.Join(asides, ", ") + "\n" + text
	}
	return text + "\n"
}

func (t *Terminal) paint(colour, text string) string {
	if !t.colour {
		return text
	}
	return colour + text + reset
}

func (t *Terminal) print(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, _ = io.WriteString(t.w, text) // a closed pipe must not change the verdict
}

// Expect gives the number of cases to come, or 0 if that is unknown.
func (t *Terminal) Expect(cases int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total = cases
}
