package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// Status says how a call ended.
type Status string

// The ways in which a call ends.
const (
	Completed Status = "completed"
	Threw     Status = "threw"
	Canceled  Status = "canceled"
	// Navigated means that the tool loaded another page. Its output is that page's JSON-LD.
	Navigated Status = "navigated"
	// Abandoned means that the tool's document went away with no answer.
	Abandoned Status = "abandoned"
	TimedOut  Status = "timed out"
)

// Answer is the end of a call.
type Answer struct {
	Status Status
	Output json.RawMessage
	// Exception is what the tool threw, or the browser's reason for refusing a form's input.
	Exception string
}

// invocation is what events have told of one call, which may be the page's own.
type invocation struct {
	frame    *frame
	document int
	answer   *Answer
	// framesLoaded says that a child frame has loaded meanwhile. The browser then answers for the
	// call as if the tool had navigated, before the tool's own answer; standIn keeps that.
	framesLoaded bool
	standIn      *Answer
}

func (i *invocation) documentGone() bool { return i.frame != nil && i.frame.documents != i.document }

type invocationEvent struct {
	InvocationID, FrameID, Status, ErrorText string
	Output                                   json.RawMessage
	Exception                                remoteObject
}

func (t *Tab) invocation(id string) *invocation {
	if t.calls[id] == nil {
		t.calls[id] = &invocation{}
	}
	return t.calls[id]
}

func (t *Tab) invoked(e invocationEvent) {
	if f := t.frames[e.FrameID]; f != nil {
		call := t.invocation(e.InvocationID)
		call.frame, call.document = f, f.documents
	}
}

func (t *Tab) responded(e invocationEvent) {
	t.activity++
	call := t.invocation(e.InvocationID)
	if call.answer != nil {
		return // a page load caused by the tool makes the browser respond a second time
	}
	switch {
	case e.Status == "Canceled":
		call.answer = &Answer{Status: Canceled}
	case e.Status == "Error" && strings.Contains(e.ErrorText, "cross-origin navigation"):
		call.standIn = &Answer{Status: Navigated}
	case e.Status == "Error":
		call.answer = &Answer{Status: Threw, Exception: cmp.Or(e.Exception.text(), e.ErrorText)}
	case call.documentGone():
		call.answer = &Answer{Status: Navigated, Output: e.Output}
	case call.framesLoaded && call.standIn == nil && bytes.HasPrefix(e.Output, []byte("[")):
		call.standIn = &Answer{Status: Completed, Output: e.Output}
	default:
		call.answer = &Answer{Status: Completed, Output: e.Output}
	}
}

// Call is a tool call that has been started.
type Call struct {
	tab     *Tab
	session *session
	id      string
	state   *invocation
}

// ErrNoSuchTool means that a tool left between being listed and being called.
var ErrNoSuchTool = errors.New("the page no longer offers the tool")

// Invoke starts a call and returns without waiting for its answer.
func (t *Tab) Invoke(ctx context.Context, tool Tool, input map[string]any) (*Call, error) {
	if input == nil {
		input = map[string]any{} // the browser refuses null
	}
	params := map[string]any{"frameId": tool.frameID, "input": input, "toolName": tool.Name}
	if tool.id != nil {
		delete(params, "toolName")
		params["toolId"] = tool.id
	}
	t.beginAction()
	t.mu.Lock()
	f := t.frames[tool.frameID]
	if f == nil {
		t.mu.Unlock()
		return nil, ErrNoSuchTool
	}
	call, document := &Call{tab: t, session: f.session}, f.documents
	t.mu.Unlock()

	var started struct{ InvocationID string }
	if err := call.session.call(ctx, raw{"WebMCP.invokeTool", params}, &started); err != nil {
		if refusal, ok := errors.AsType[*cdp.Error](err); ok && refusal.Code == -32602 {
			return nil, errors.Join(ErrNoSuchTool, errors.New(refusal.Message))
		}
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	call.id, call.state = started.InvocationID, t.invocation(started.InvocationID)
	call.state.frame, call.state.document = f, document
	return call, nil
}

// Answered reports whether the call has ended.
func (c *Call) Answered() bool {
	c.tab.mu.Lock()
	defer c.tab.mu.Unlock()
	return c.state.answer != nil || c.state.documentGone()
}

// Await waits for the call to end. One that outlasts the limit is cancelled and reported as TimedOut.
func (c *Call) Await(ctx context.Context, limit time.Duration) (Answer, error) {
	var left bool
	ended, err := c.tab.waitUntil(ctx, limit, func() bool {
		left = c.state.answer == nil && (c.state.documentGone() || c.state.standIn != nil)
		return c.state.answer != nil || left
	})
	switch {
	case errors.Is(err, ErrClosed) && c.tab.opener != nil: // a popup may close itself
	case err != nil:
		return Answer{}, err
	case !ended:
		answer := c.conclude(TimedOut)
		c.stop(ctx)
		return answer, nil
	case left:
		// If the tool itself left the page, the next page answers for it once it has loaded.
		if _, err := c.tab.Settle(ctx); err != nil {
			return Answer{}, err
		}
	}
	return c.conclude(Abandoned), nil
}

// conclude returns the call's answer, giving it the status if it has none yet.
func (c *Call) conclude(otherwise Status) Answer {
	c.tab.mu.Lock()
	defer c.tab.mu.Unlock()
	if c.state.answer == nil {
		c.state.answer = cmp.Or(c.state.standIn, &Answer{Status: otherwise})
	}
	return *c.state.answer
}

// Cancel aborts the call's signal. A call that has already ended keeps its answer.
func (c *Call) Cancel(ctx context.Context) error {
	c.tab.beginAction()
	err := c.session.call(ctx, raw{"WebMCP.cancelInvocation", map[string]any{"invocationId": c.id}}, nil)
	if _, ended := errors.AsType[*cdp.Error](err); ended {
		return nil
	}
	return err
}

// stop cancels an overdue call, breaking out of its script if that is what blocks the page.
func (c *Call) stop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if c.Cancel(ctx) != nil {
		c.session.post(proto.RuntimeTerminateExecution{})
	}
}
