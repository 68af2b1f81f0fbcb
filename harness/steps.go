package harness

import (
	"cmp"
	"fmt"
	"time"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/toolresult"
)

// Do takes steps of a contract, with their checks.
func (a *Actor) Do(steps ...contract.Step) {
	t := a.t
	position, within := t.position, t.within
	for i, step := range steps {
		t.position, t.within = step.Position, step.Within
		if step.Pending && step.Expect == nil && step.At == "" && step.Tools == nil && step.Save == nil && step.Dialog == nil &&
			i+1 < len(steps) && steps[i+1].Action == contract.Cancel {
			a.StartBriefly(step.Argument, step.With) // settling would wait for the very timer that is to be cut short
			continue
		}
		a.do(step)
	}
	t.position, t.within = position, within
}

// Use takes the steps of one of the contract's flows.
func (a *Actor) Use(flow string) {
	steps, ok := a.t.Contract.Flows[flow]
	if !ok {
		a.t.Must(unchecked(fmt.Errorf("the contract has no flow %q", flow)))
	}
	a.Do(steps...)
}

func (t *T) stepTimeout() time.Duration { return cmp.Or(t.within, t.Contract.Timeouts.Step) }

func (a *Actor) do(step contract.Step) {
	expect := cmp.Or(step.Expect, &contract.Expect{})
	var before *Stored
	if expect.Unchanged != nil {
		before = a.Stored()
	}

	var answer *Answer
	if step.Dialog == nil {
		answer = a.perform(step)
	} else {
		a.withDialog(*step.Dialog, func() { answer = a.perform(step) })
	}
	switch {
	case answer == nil:
	case expect.Refused != nil:
		a.t.Must(at(expect.Refused.Position, answer.CheckRefused(toolresult.ScalarText(expand(a, a.Vars.Value, expect.Refused.Value)))))
	case step.Action != contract.Cancel:
		a.t.Must(answer.CheckSucceeded())
	}

	if step.At != "" {
		a.At(step.At)
	}
	if step.Tools != nil {
		if err := a.CheckTools(step.Tools...); err != nil {
			a.t.wrongTools(err)
		}
	}
	for _, save := range step.Save {
		a.t.Must(at(save.Position, a.save(save, answer)))
	}
	a.t.Must(a.checkExpectations(expect, answer, before))
}

// perform takes a step's action, and returns the answer if it ends a call.
func (a *Actor) perform(step contract.Step) *Answer {
	switch step.Action {
	case contract.Visit:
		a.Visit(step.Argument)
	case contract.Click:
		a.Click(step.Argument)
	case contract.Fill:
		for _, field := range step.Fields {
			a.Fill(field.Target, field.Value)
		}
	case contract.Press:
		a.Press(step.Argument)
	case contract.Back:
		a.Back()
	case contract.Forward:
		a.Forward()
	case contract.Reload:
		a.Reload()
	case contract.SignIn:
		a.SignIn(step.Argument)
	case contract.SignOut:
		a.SignOut()
	case contract.Window:
		a.SwitchTo(step.Argument)
	case contract.Use:
		a.Use(step.Argument)
	case contract.Hold:
		a.Hold(step.Argument)
	case contract.Release:
		for _, h := range a.holdsFor(step.Argument) {
			h.Release()
		}
	case contract.Drop:
		for _, h := range a.holdsFor(step.Argument) {
			h.Drop()
		}
	case contract.Call:
		if !step.Pending {
			return a.Call(step.Argument, step.With)
		}
		a.StartCall(step.Argument, step.With)
	case contract.Await:
		return a.pending(step.Argument).Await()
	case contract.Cancel:
		return a.pending(step.Argument).Cancel()
	}
	return nil
}

func (a *Actor) save(save contract.Save, answer *Answer) error {
	if save.FromResult() {
		value, found := answer.Select(save.From)
		if !found {
			return broken("cannot save $%s: %s is not in the result %s", save.Name, save.From, match.Show(answer.Result))
		}
		a.Vars[save.Name] = value
		return nil
	}
	return a.eventually(func() error {
		value, err := a.read(save.From, false)
		if err == nil {
			a.Vars[save.Name] = match.FromText(value)
		}
		return err
	})
}

// at gives an error a place in the contract.
func at(position contract.Position, err error) error {
	if err == nil {
		return nil
	}
	failure := asFailure(err)
	failure.Position = cmp.Or(failure.Position, position)
	return failure
}
