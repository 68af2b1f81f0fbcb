package harness

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/toolresult"
)

// Answer is what a call came back with.
type Answer struct {
	Tool   Tool
	Input  Input
	Status browser.Status
	// Result is the output without its wrapping: a JSON string is parsed, and an MCP result gives
	// its structuredContent or its text. For a throw it is the exception's text.
	Result any
	// Refused says that the tool threw or reported a failure, and Code how it names the reason.
	Refused bool
	Code    string

	actor *Actor
	// limit is how long the call was given.
	limit time.Duration
}

// Actor is who made the call.
func (a *Answer) Actor() *Actor { return a.actor }

// Redact masks the run's secrets in a text.
func (a *Answer) Redact(text string) string { return a.actor.Redact(text) }

func interpret(tool Tool, answer browser.Answer, refusalPath string) *Answer {
	a := &Answer{Tool: tool, Status: answer.Status}
	if answer.Status == browser.Threw {
		a.Result, a.Refused = answer.Exception, true
		return a
	}
	output, _ := match.Decode(answer.Output) // no output is null
	a.Result, a.Refused, a.Code = toolresult.Read(output, refusalPath)
	return a
}

// Succeeded reports whether the tool answered and did not refuse.
func (a *Answer) Succeeded() bool {
	return !a.Refused && (a.Status == browser.Completed || a.Status == browser.Navigated)
}

// Select follows a JSON path into the result.
func (a *Answer) Select(path string) (value any, found bool) {
	value, found, _ = match.Select(path, a.Result)
	if !found {
		value, found, _ = match.Select(path, a.onlyBlock())
	}
	return value, found
}

// onlyBlock is the result, or for a form that loaded a page with one JSON-LD block, that block.
func (a *Answer) onlyBlock() any {
	if blocks, _ := a.Result.([]any); a.Status == browser.Navigated && len(blocks) == 1 {
		return blocks[0]
	}
	return a.Result
}

// String says what the tool did, as in `refused with STALE: {…}`.
func (a *Answer) String() string {
	switch {
	case a.Status == browser.Threw:
		first, _, _ := strings.Cut(fmt.Sprint(a.Result), "\n    at ")
		return "threw " + first
	case a.Refused && a.Code != "":
		return fmt.Sprintf("refused with %s: %s", a.Code, match.Show(a.Result))
	case a.Refused:
		return "refused: " + match.Show(a.Result)
	case a.Status == browser.Completed:
		return "answered " + match.Show(a.Result)
	case a.Status == browser.Navigated:
		return "loaded another page, which answered " + match.Show(a.Result)
	case a.Status == browser.Abandoned:
		return "never answered: its page went away"
	case a.Status == browser.TimedOut && a.Tool.Form && !a.Tool.Annotations.Autosubmit:
		return "is a form that waits for a person: call it with `pending: true`, click its button, then `await` it"
	case a.Status == browser.TimedOut:
		return fmt.Sprintf("did not answer in time: the limit is %s, set by `timeouts.call` or the step's `within`", a.limit)
	}
	return "was cancelled"
}

// CheckSucceeded reports a call that was refused or never answered.
func (a *Answer) CheckSucceeded() error {
	if a.Succeeded() {
		return nil
	}
	return broken("%s %s\n  input: %s", a.Tool.Name, a, match.Show(a.Input))
}

// CheckRefused reports a call that was not refused with a code. An empty code stands for any refusal.
func (a *Answer) CheckRefused(code string) error {
	switch {
	case !a.Refused:
		return broken("%s should have refused%s, but it %s", a.Tool.Name, strings.TrimSuffix(" with "+code, " with "), a)
	case code == "" || code == a.Code || (a.Code == "" && a.mentions(code)):
		return nil
	}
	return broken("%s should have refused with %s, but it %s", a.Tool.Name, code, a)
}

// mentions finds a code in a refusal that has no field for it, such as an exception.
func (a *Answer) mentions(code string) bool {
	text, isText := a.Result.(string)
	if !isText {
		encoded, _ := json.Marshal(a.Result)
		text = string(encoded)
	}
	text, _, _ = strings.Cut(text, "\n    at ")
	return regexp.MustCompile(`(^|[^\w-])` + regexp.QuoteMeta(code) + `($|[^\w-])`).MatchString(text)
}

// CheckResult reports how the result differs from an expected value, which may hold matchers.
func (a *Answer) CheckResult(written any) error {
	expected := a.actor.expected(written)
	if a.Status == browser.Navigated && !a.Tool.Form {
		return broken("%s loaded another page before it answered, so an agent never gets its result", a.Tool.Name)
	}
	actual := a.Result
	if !isList(expected) {
		actual = a.onlyBlock()
	}
	return differences("the result of "+a.Tool.Name, match.Exactly(expected, actual))
}

// differences words a comparison that did not come out equal.
func differences(subject string, found []match.Difference) error {
	const listed = 10
	if len(found) == 0 {
		return nil
	}
	if len(found) == 1 && found[0].Path == "$" {
		return broken("%s: expected %s, got %s", subject, found[0].Expected, found[0].Actual)
	}
	text := subject + " is not as expected"
	for _, difference := range found[:min(len(found), listed)] {
		text += "\n  " + difference.String()
	}
	if len(found) > listed {
		text += fmt.Sprintf("\n  and %d more", len(found)-listed)
	}
	return broken("%s", text)
}
