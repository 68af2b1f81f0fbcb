package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
)

const (
	consoleLines     = 100
	consoleLineBytes = 4000
)

// remoteObject is a JavaScript value as the protocol describes it.
type remoteObject struct {
	Value       json.RawMessage
	Description string
	Preview     struct {
		Properties []struct{ Name, Value string }
	}
}

func (o remoteObject) text() string {
	if text := ""; json.Unmarshal(o.Value, &text) == nil && text != "" {
		return text
	}
	if o.Description == "Object" && len(o.Preview.Properties) > 0 {
		var fields []string
		for _, p := range o.Preview.Properties {
			fields = append(fields, p.Name+": "+p.Value)
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return cmp.Or(o.Description, string(o.Value))
}

type exceptionDetails struct {
	Text               string
	Exception          remoteObject
	StackTrace         stackTrace
	ExecutionContextID int
}

func (d exceptionDetails) text() string { return cmp.Or(d.Exception.text(), d.Text) }

type consoleEvent struct {
	Type, Message, DefaultPrompt, Payload string
	ExecutionContextID                    int
	Args                                  []remoteObject
	ExceptionDetails                      exceptionDetails
}

// consoleEvent applies an event in which the page says something, and reports whether anyone may be waiting on it.
func (t *Tab) consoleEvent(s *session, method string, params json.RawMessage) bool {
	switch method {
	case "Runtime.consoleAPICalled":
		on(params, func(e consoleEvent) {
			words := make([]string, len(e.Args))
			for i, arg := range e.Args {
				words[i] = arg.text()
			}
			t.log(e.Type, strings.Join(words, " "))
		})
	case "Runtime.exceptionThrown":
		on(params, func(e consoleEvent) {
			details := e.ExceptionDetails
			t.uncaught++
			t.log("uncaught", details.text())
			headline, _, _ := strings.Cut(details.text(), "\n    at ")
			t.documentOf(s, details.ExecutionContextID).add(Fact{Kind: Uncaught, Detail: brief(headline), Source: details.StackTrace.source()})
		})
	case "Runtime.bindingCalled":
		on(params, func(e consoleEvent) {
			on([]byte(e.Payload), func(n note) { t.noted(s, e.ExecutionContextID, n) })
		})
	case "Page.javascriptDialogOpening":
		// An open dialog blocks the page, and with it every check.
		on(params, func(e consoleEvent) {
			t.log(e.Type+" dialog", e.Message)
			t.dialogs++
			answer := cmp.Or(t.dialog, &contract.Dialog{Dismiss: t.dismissing})
			s.post(raw{"Page.handleJavaScriptDialog", map[string]any{
				"accept": !answer.Dismiss || e.Type == "beforeunload", "promptText": cmp.Or(answer.Text, &e.DefaultPrompt),
			}})
		})
	}
	return false
}

// brief replaces a long text whole. Cutting could split a secret, which redaction would then not recognise.
func brief(text string) string {
	if len(text) > consoleLineBytes {
		return fmt.Sprintf("(%d bytes)", len(text))
	}
	return text
}

func (t *Tab) log(kind, text string) {
	t.console = append(t.console[max(0, len(t.console)-consoleLines+1):], kind+": "+brief(text))
}

// Console returns the page's latest console lines, uncaught errors and dialogs.
func (t *Tab) Console() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.console)
}

// AnswerDialogs has the tab answer dialogs in one way, or as usual for nil. It returns how many have opened so far.
func (t *Tab) AnswerDialogs(answer *contract.Dialog) (opened int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dialog = answer
	return t.dialogs
}

// DismissDialogs has the tab answer dialogs with Cancel, or with OK as it does at first.
func (t *Tab) DismissDialogs(dismiss bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dismissing = dismiss
}
