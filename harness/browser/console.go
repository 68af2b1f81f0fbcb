package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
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
	Text       string
	Exception  remoteObject
	StackTrace stackTrace
}

func (d exceptionDetails) text() string { return cmp.Or(d.Exception.text(), d.Text) }

type consoleEvent struct {
	Type, Message, DefaultPrompt string
	Args                         []remoteObject
	ExceptionDetails             exceptionDetails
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
		on(params, func(e consoleEvent) { t.log("uncaught", e.ExceptionDetails.text()) })
	case "Runtime.bindingCalled":
		on(params, func(e struct{ Payload string }) { on([]byte(e.Payload), t.noted) })
	case "Page.javascriptDialogOpening":
		// An open dialog blocks the page, and with it every check.
		on(params, func(e consoleEvent) {
			t.log(e.Type+" dialog", e.Message)
			s.post(proto.PageHandleJavaScriptDialog{Accept: true, PromptText: e.DefaultPrompt})
		})
	}
	return false
}

func (t *Tab) log(kind, text string) {
	if len(text) > consoleLineBytes {
		// Cutting could split a secret, which redaction would then not recognise.
		text = fmt.Sprintf("(%d bytes)", len(text))
	}
	t.console = append(t.console[max(0, len(t.console)-consoleLines+1):], kind+": "+text)
}

// Console returns the page's latest console lines, uncaught errors and dialogs.
func (t *Tab) Console() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.console)
}

// note is something that the probe tells us unasked.
type note struct {
	// Lasting names storage that the page has used and that a reset would not clear.
	Lasting string
}

func (t *Tab) noted(n note) { t.lasting = cmp.Or(t.lasting, n.Lasting) }
