// Package editor drives the editor that a contract's workflow describes. The workflow rules and
// the explorer both act and check through it.
package editor

import (
	"maps"
	"reflect"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Editor is a person working in one workflow.
type Editor struct {
	*harness.Actor
	T        *harness.T
	Workflow *contract.Workflow
	// Record is the record that steps, queries and calls refer to.
	Record *Record
}

// Record is one record that the workflow has created.
type Record struct {
	// vars holds the variables as they were when its editor first opened, and address that editor's.
	vars    variables.Set
	address string
	// key holds what the editor's path captures.
	key map[string]string
}

// HasAddress reports whether the record's editor has an address of its own.
func (r *Record) HasAddress() bool { return len(r.key) > 0 }

// IsAt reports whether an address is that of the record's editor.
func (r *Record) IsAt(address string) bool { return address == r.address }

// New signs in as the workflow's role. It skips the case if the app may not be written to.
func New(t *harness.T, w *contract.Workflow) *Editor {
	t.RequireDisposable()
	e := &Editor{T: t, Workflow: w}
	t.Given("sign in as "+w.As, func() { e.Actor = t.Actor(w.As) })
	t.RequireDisposable() // signing in may have led to another host
	return e
}

// Create opens the editor of a new record.
func (e *Editor) Create() *Record {
	earlier := e.Record
	e.T.Given("create a record", func() {
		e.Do(e.Workflow.Create...)
		e.Arrive(e.Workflow.Page)
		key, _ := e.IsAt(e.Workflow.Page)
		e.Record = &Record{vars: maps.Clone(e.Vars), address: e.URL().String(), key: key}
		for _, passing := range []string{"revision", "change", "update"} {
			delete(e.Record.vars, passing)
		}
		if earlier != nil && len(key) > 0 && maps.Equal(key, earlier.key) {
			e.T.Failf("create ended in the same record twice: %s", e.Record.address)
		}
	})
	return e.Record
}

// Use makes steps, queries and calls refer to a record, without moving the page.
func (e *Editor) Use(r *Record) {
	e.Record = r
	maps.Copy(e.Vars, r.vars)
}

// IsOpen reports whether the tab's address is that of the record's editor.
func (e *Editor) IsOpen() bool {
	key, there := e.IsAt(e.Workflow.Page)
	return there && maps.Equal(key, e.Record.key)
}

// arrive ends the case unless the record's own editor is ready.
func (e *Editor) arrive() {
	e.Arrive(e.Workflow.Page)
	if !e.IsOpen() {
		e.T.Failf("the address is %s, and the record's editor is at %s", e.URL(), e.Record.address)
	}
}

// Load opens the record's editor by its address, which loads the page anew.
func (e *Editor) Load() {
	e.T.Given("open the record by its address", func() {
		e.VisitRecord()
		e.arrive()
	})
}

// VisitRecord loads the record's address, whatever that leads to.
func (e *Editor) VisitRecord() {
	if e.URL().String() == e.Record.address {
		e.Reload()
		return
	}
	e.Visit(e.Address())
}

// Address is the address of the record's editor, ready for Visit.
func (e *Editor) Address() string { return variables.Quote(e.Record.address) }

// Leave leaves the editor.
func (e *Editor) Leave() {
	e.T.Given("leave the editor", func() {
		e.Do(e.Workflow.Leave...)
		if len(e.Record.key) > 0 && e.IsOpen() {
			e.T.Failf("the address is still %s", e.URL())
		}
	})
}

// Reopen returns to the record's editor from where Leave ends.
func (e *Editor) Reopen() {
	e.T.Given("reopen the record", func() {
		e.Do(e.Workflow.Reopen...)
		e.arrive()
	})
}

// SwitchTo moves from the open record's editor straight to another's.
func (e *Editor) SwitchTo(r *Record) {
	e.Use(r)
	e.T.Given("switch to the other record", func() {
		e.Do(e.Workflow.Switch...)
		e.arrive()
	})
}

// InAnotherTab opens the record in a second tab of the same person.
func (e *Editor) InAnotherTab() *Editor {
	other := *e
	other.Actor = e.NewTab()
	if e.T.Attempt(other.Load) != nil {
		// The app keeps its session in the tab.
		e.T.Given("sign in in another tab", func() { other.SignIn(e.Workflow.As) })
		other.Load()
	}
	return &other
}

// Try takes steps that the app may prevent, and returns how it did, or nil. A crash prevents nothing, and ends the case.
func (e *Editor) Try(steps func()) *harness.Failure {
	failure := e.T.Attempt(steps)
	e.T.Must(e.Tab().Err())
	return failure
}

// Typing is what unsaved edits have put in the form, by target.
type Typing map[string][]any

// Equal reports whether the same fields hold the same values.
func (t Typing) Equal(other Typing) bool { return reflect.DeepEqual(t, other) }

// Edit changes the form without saving, and returns what the fields then hold.
func (e *Editor) Edit() (typing Typing) {
	e.T.Given("edit the form", func() {
		before := e.Typing()
		e.Do(e.Workflow.Edit...)
		if typing = e.Typing(); len(typing) > 0 && typing.Equal(before) {
			e.T.Failf("the fields hold what they held before, so nothing is unsaved: %v", typing)
		}
	})
	return typing
}

// Typing reads the fields that the workflow's edit fills.
func (e *Editor) Typing() Typing {
	typing := Typing{}
	for step := range e.T.Contract.Walk(e.Workflow.Edit) {
		for _, field := range step.Fields {
			if values := e.ReadAll(field.Target); len(values) > 0 {
				typing[field.Target] = values
			}
		}
	}
	return typing
}

// Save saves the form.
func (e *Editor) Save() { e.T.Given("save the form", func() { e.Do(e.Workflow.Save...) }) }

// ActionsOf strips steps of their claims, for taking them where those need not hold.
func ActionsOf(steps []contract.Step) []contract.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].At, steps[i].Tools, steps[i].Expect = "", nil, nil
	}
	return steps
}
