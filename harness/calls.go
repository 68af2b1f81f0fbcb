package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
)

// evidenceBytes is the longest input or output that a report keeps.
const evidenceBytes = 2000

// Input is a tool's input.
type Input = map[string]any

// Verbatim is input in which a dollar sign is only a dollar sign.
type Verbatim map[string]any

// PendingCall is a call that has been started.
type PendingCall struct {
	// Input is what was sent, with its variables expanded.
	Input Input

	actor   *Actor
	tab     *browser.Tab
	tool    Tool
	call    *browser.Call
	started time.Time
	answer  *Answer

	before      baseline
	afterCancel []string
	observed    bool
}

// Call calls a tool and returns its answer, whatever that is. The input is an object or nil.
func (a *Actor) Call(tool string, input any) *Answer {
	var pending *PendingCall
	defer func() {
		// A call that crashes its page ends the case, and must be seen all the same.
		if pending != nil && pending.call != nil && a.t.ctx.Err() == nil {
			pending.observeInItsWindow(true)
		}
	}()
	a.act("call "+tool, func(ctx context.Context) (err error) {
		if pending, err = a.invoke(ctx, tool, input); err != nil {
			return err
		}
		return pending.finish(ctx)
	})
	return pending.answer
}

// StartCall calls a tool and returns once the page has settled, without waiting for the answer.
func (a *Actor) StartCall(tool string, input any) *PendingCall { return a.start(tool, input, a.settle) }

// StartBriefly is StartCall without the wait for timers and requests, for a call that is to be
// cancelled before it can finish.
func (a *Actor) StartBriefly(tool string, input any) *PendingCall {
	return a.start(tool, input, a.tab.Drain)
}

func (a *Actor) start(tool string, input any, wait func(context.Context) error) (pending *PendingCall) {
	a.actThen("start "+tool, func(ctx context.Context) (err error) {
		pending, err = a.invoke(ctx, tool, input)
		return err
	}, wait)
	a.calls = append(a.calls, pending)
	return pending
}

// Await waits for the call's answer.
func (p *PendingCall) Await() *Answer {
	if p.answer == nil {
		p.actor.act("await "+p.tool.Name, p.finish)
		p.observeInItsWindow(false)
	}
	return p.answer
}

// Cancel aborts the call, as an agent does. A call that had already answered keeps its answer.
func (p *PendingCall) Cancel() *Answer {
	var noteLateWrites func()
	p.actor.act("cancel "+p.tool.Name, func(ctx context.Context) (err error) {
		if err := cmp.Or(p.call.Cancel(ctx), p.finish(ctx)); err != nil {
			return err
		}
		noteLateWrites, err = p.watchAfterCancel()
		return err
	})
	noteLateWrites()
	p.observeInItsWindow(false)
	return p.answer
}

// Conclude returns the answer if the tool gives one before the page has come to rest, and
// otherwise cancels the call.
func (p *PendingCall) Conclude() *Answer {
	err := p.actor.eventually(func() error {
		if !p.Answered() {
			return broken("no answer yet")
		}
		return nil
	})
	if err != nil {
		return p.Cancel()
	}
	return p.Await()
}

// observeInItsWindow observes the call where it was made, which the actor may since have left.
func (p *PendingCall) observeInItsWindow(alone bool) {
	a := p.actor
	if current := a.tab; current != p.tab {
		a.tab, alone = p.tab, false
		defer func() { a.tab = current }()
	}
	p.observe(alone)
}

// Answered reports whether the tool has answered yet.
func (p *PendingCall) Answered() bool { return p.call.Answered() }

// pending finds the oldest started call of a tool that nobody has awaited.
func (a *Actor) pending(tool string) *PendingCall {
	i := slices.IndexFunc(a.calls, func(p *PendingCall) bool { return p.tool.Name == tool && p.answer == nil })
	if i < 0 {
		a.t.Must(unchecked(fmt.Errorf("no call of %s is pending", tool)))
	}
	return a.calls[i]
}

func (a *Actor) invoke(ctx context.Context, name string, written any) (*PendingCall, error) {
	input, err := a.inputOf(written)
	if err != nil {
		return nil, unchecked(err)
	}
	p := &PendingCall{actor: a, tab: a.tab}
	err = a.tab.Eventually(ctx, a.t.stepTimeout(), func() (_ bool, err error) {
		if p.tool, err = a.findTool(name); err != nil {
			return true, err
		}
		a.guardWrite(p.tool.Frame)
		if p.before, err = a.takeBaseline(); err != nil {
			return false, err
		}
		p.Input, p.started = a.t.Schema(p.tool).Typed(input), time.Now()
		p.call, err = a.tab.Invoke(ctx, p.tool, p.Input)
		return errors.Is(err, browser.ErrNoSuchTool), err
	})
	return p, err
}

func (a *Actor) findTool(name string) (Tool, error) {
	tools := a.tab.Tools()
	named := slices.DeleteFunc(slices.Clone(tools), func(t Tool) bool { return t.Name != name })
	if top := slices.IndexFunc(named, func(t Tool) bool { return t.Top }); top >= 0 {
		return named[top], nil
	}
	switch len(named) {
	case 0:
		return Tool{}, broken("the page has no such tool; it offers %s", cmp.Or(strings.Join(toolNames(tools), ", "), "none"))
	case 1:
		return named[0], nil
	}
	return Tool{}, broken("%d frames offer a tool of this name, so an agent cannot tell which it calls", len(named))
}

func (p *PendingCall) finish(ctx context.Context) error {
	t := p.actor.t
	limit := cmp.Or(t.within, t.Contract.Timeouts.Call)
	raw, err := p.call.Await(ctx, limit)
	if err != nil {
		return err
	}
	p.answer = interpret(p.tool, raw, t.Contract.Results.Refusal)
	p.answer.actor, p.answer.Input, p.answer.limit = p.actor, p.Input, limit
	t.doubt = t.doubt || !p.answer.Succeeded()
	input, _ := json.Marshal(p.Input)
	record := result.Call{
		Tool: p.tool.Name, Input: t.excerpt(string(input)), Output: t.excerpt(string(raw.Output) + raw.Exception),
		Status: string(raw.Status), Seconds: time.Since(p.started).Seconds(),
	}
	if p.answer.Refused && raw.Status == browser.Completed {
		record.Status = "refused"
	}
	t.evidence.Calls = append(t.evidence.Calls, record)
	return nil
}

// Schema reads a tool's input schema, for deriving input from it.
func (t *T) Schema(tool Tool) sample.Schema {
	return sample.Parse(tool.InputSchema, cmp.Or(t.Contract.Clock.Now, time.Now()))
}

// excerpt shortens a text for a report. It redacts first, since a cut secret would go unrecognised.
func (t *T) excerpt(text string) string {
	if len(text) <= evidenceBytes {
		return text
	}
	head := t.Redact(text[:min(len(text), 4*evidenceBytes)])
	return fmt.Sprintf("%s… (%d bytes)", strings.ToValidUTF8(head[:min(len(head), evidenceBytes)], ""), len(text))
}

func (a *Actor) inputOf(written any) (Input, error) {
	if verbatim, ok := written.(Verbatim); ok {
		return verbatim, nil
	}
	value, err := match.Normalize(written)
	if err == nil {
		value, err = a.Vars.Value(value)
	}
	input, isObject := value.(Input)
	if err == nil && !isObject && value != nil {
		err = fmt.Errorf("the input must be an object, not %s", match.Show(value))
	}
	return input, err
}
