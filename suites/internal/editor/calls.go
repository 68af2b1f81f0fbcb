package editor

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
)

// Variables lists the variables in a call's input, without their dotted parts.
func Variables(call *contract.WorkflowCall) []string {
	written, _ := json.Marshal(call.With) // it came from JSON values
	names := variables.Names(string(written))
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, ".")
	}
	return names
}

// Uses reports whether a call's input mentions a variable.
func Uses(call *contract.WorkflowCall, variable string) bool {
	return slices.Contains(Variables(call), variable)
}

// Request is a call with its input worked out. It can be sent later, and more than once.
type Request struct {
	editor *Editor
	tool   string
	input  any
}

// Request works out a call's input for the record, at its current revision, with the first example's change.
func (e *Editor) Request(call *contract.WorkflowCall) Request {
	var revision any
	if Uses(call, "revision") {
		revision = e.Revision()
	}
	return e.RequestAt(call, revision)
}

// RequestAt is Request for a given revision.
func (e *Editor) RequestAt(call *contract.WorkflowCall, revision any) Request {
	if _, chosen := e.Vars["change"]; !chosen && len(e.Workflow.Examples) > 0 {
		e.Choose(e.Workflow.Examples[0])
	}
	e.Vars["revision"] = revision
	input, err := e.Vars.Value(call.With)
	e.T.Given("work out the input of "+call.Tool, func() { e.T.Must(err) })
	if call == e.Workflow.Update {
		e.Vars["update"] = input
	}
	return Request{editor: e, tool: call.Tool, input: input}
}

// Choose makes $change an example's.
func (e *Editor) Choose(example contract.Example) {
	change, err := e.Vars.Value(example.Change)
	e.T.Given("work out the example's change", func() { e.T.Must(err) })
	e.Vars["change"] = change
}

// Input is what the request sends.
func (r Request) Input() harness.Input {
	input, _ := r.input.(map[string]any)
	return input
}

// Send makes the call. A tool that is not there makes the case an error: exact-tools judges that.
func (r Request) Send() (answer *harness.Answer) {
	r.editor.T.Given("call "+r.tool, func() { answer = r.editor.Call(r.tool, harness.Verbatim(r.Input())) })
	return answer
}

// Start makes the call without waiting for its answer.
func (r Request) Start() (pending *harness.PendingCall) {
	r.editor.T.Given("call "+r.tool, func() { pending = r.editor.StartCall(r.tool, harness.Verbatim(r.Input())) })
	return pending
}

// Succeed makes a call that the case depends on.
func (r Request) Succeed() *harness.Answer {
	answer := r.Send()
	r.editor.T.Given("get an undisturbed "+r.tool+" to succeed", func() { r.editor.T.Must(answer.CheckSucceeded()) })
	return answer
}

// Offers reports whether the page has a call's tool.
func (e *Editor) Offers(call *contract.WorkflowCall) bool {
	return slices.ContainsFunc(e.Tools(), func(tool harness.Tool) bool { return tool.Name == call.Tool })
}

// CanUpdate reports whether the workflow says enough to call its update.
func CanUpdate(w *contract.Workflow) bool {
	return w.Update != nil && (!Uses(w.Update, "change") || (len(w.Examples) > 0 && w.Examples[0].Change != nil))
}

// CreateValid creates a record and gives it the first example's change, if there is one.
func (e *Editor) CreateValid() *Record {
	record := e.Create()
	if CanUpdate(e.Workflow) {
		e.Request(e.Workflow.Update).Succeed()
	}
	return record
}

// Review prepares the record undisturbed, and makes sure that its review shows.
func (e *Editor) Review() *harness.Answer {
	answer := e.Request(e.Workflow.Prepare).Succeed()
	if shows := e.Workflow.Prepare.Shows; shows != "" {
		e.T.Given("get an undisturbed prepare to show its review", func() { e.T.Must(e.CheckShows(shows)) })
	}
	return answer
}

// Advance stores a change to the record, by hand if the workflow says how and else by its update.
func (e *Editor) Advance() {
	before := e.Fingerprint()
	if w := e.Workflow; w.Edit != nil && w.Save != nil {
		e.Edit()
		e.Save()
	} else {
		if len(w.Examples) > 1 {
			e.Choose(w.Examples[1])
		}
		e.Request(w.Update).Succeed()
	}
	e.T.Given("store a change to the record", func() {
		if after := e.Fingerprint(); after != nil && match.Same(before, after) {
			e.T.Failf("it is still %s", match.Show(after))
		}
	})
}
