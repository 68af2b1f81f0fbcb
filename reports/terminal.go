package reports

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Terminal prints a run for a person. It is safe for concurrent use.
type Terminal struct {
	w      io.Writer
	colour bool
	// columns gives the screen's width. It is nil where lines cannot be redrawn.
	columns func() int

	mu                   sync.Mutex
	total, ended, failed int
	// drawn is the width of the progress line now on the screen.
	drawn int
}

// NewTerminal prints to w. If w is a terminal, it uses colour unless NO_COLOR is set, and keeps one
// line of progress up to date unless CI is set.
func NewTerminal(w io.Writer) *Terminal {
	t := &Terminal{w: w}
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return t
	}
	t.colour = os.Getenv("NO_COLOR") == ""
	if os.Getenv("CI") == "" {
		t.columns = func() int {
			if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
				return columns
			}
			return 80
		}
	}
	return t
}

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

// Expect gives the number of cases to come, those that do not apply included, or 0 if it is unknown.
func (t *Terminal) Expect(cases int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total, t.ended, t.failed = cases, 0, 0
	if t.columns != nil {
		t.print("", t.progress("starting"))
	}
}

// Case takes note of a case that has ended. On a terminal only a failure or an error gets a line of
// its own; elsewhere each case that applies does.
func (t *Terminal) Case(c result.Case) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c.Watch == nil {
		t.ended++
	}
	failed := c.Outcome.Fails(false)
	if failed {
		t.failed++
	}
	var line, progress string
	if failed || (t.columns == nil && c.Outcome != result.NotApplicable) {
		line = t.line(c.Outcome, c.ID+" ("+caseDetail(c)+")")
	}
	if t.columns != nil {
		progress = t.progress(c.ID)
	}
	t.print(line, progress)
}

func caseDetail(c result.Case) string {
	switch {
	case c.Outcome == result.Known && c.Reason != "":
		return firstLine(c.Reason)
	case c.Outcome == result.Skipped && c.Message != "":
		return firstLine(c.Message)
	case c.Flaky:
		return fmt.Sprintf("flaky, %.1fs", c.Seconds)
	}
	return fmt.Sprintf("%.1fs", c.Seconds)
}

func (t *Terminal) progress(latest string) string {
	count := fmt.Sprint(t.ended)
	if t.total > 0 {
		count += fmt.Sprintf("/%d", max(t.total, t.ended))
	}
	if t.failed > 0 {
		count += fmt.Sprintf(", %d failed", t.failed)
	}
	// A line that wraps cannot be redrawn.
	return fit(inert("["+count+"] "+latest), t.columns()-1)
}

func (t *Terminal) line(outcome result.Outcome, text string) string {
	s := outcomeStyles[outcome]
	return t.paint(s.colour, fmt.Sprintf("%-5s", s.label)) + " " + inert(text) + "\n"
}

func (t *Terminal) paint(colour, text string) string {
	if !t.colour {
		return text
	}
	return colour + text + reset
}

// print puts whole lines in place of the progress line, and a new one after them. The caller holds the lock.
func (t *Terminal) print(lines, progress string) {
	if t.drawn > 0 {
		lines = "\r" + strings.Repeat(" ", min(t.drawn, t.columns()-1)) + "\r" + lines
	}
	t.drawn = cells(progress)
	_, _ = io.WriteString(t.w, lines+progress) // a closed pipe must not change the verdict
}
