package browser

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// aim is the probe's advice on how to act on an element.
type aim struct {
	// Problem says why a person could not.
	Problem string
	// How is "click", "type", "nudge" or "done".
	How  string
	X, Y float64
	// Keys, for a nudge, step away from the wanted value and back to it.
	Keys []string
	// Secret marks a password field.
	Secret bool
}

// Click clicks the one visible element that matches a target.
func (t *Tab) Click(ctx context.Context, target string) error {
	f, aim, err := t.locate(ctx, "aimClick", target)
	if err != nil {
		return err
	}
	return t.click(ctx, f, aim)
}

// Fill gives a field a value: text, an option's label or value, a list of options, or a bool.
func (t *Tab) Fill(ctx context.Context, target string, value any) error {
	// On macOS an arrow key opens a select's menu and chooses nothing.
	f, aim, err := t.locate(ctx, "aimFill", target, value, runtime.GOOS != "darwin")
	if err != nil {
		return err
	}
	if aim.Secret {
		t.context.keepSecret(fmt.Sprint(value))
	}
	if aim.How == "click" {
		return t.click(ctx, f, aim)
	}
	t.announceInput(f)
	t.beginInput()
	if err := t.ask(ctx, f, nil, "beginFill"); err != nil {
		return err
	}
	switch text := fmt.Sprint(value); {
	case aim.How == "nudge":
		return t.nudge(ctx, f, aim.Keys)
	case aim.How != "type":
		return nil
	case text == "":
		return t.press(ctx, input.Delete, 0)
	default:
		return t.send(ctx, t.page, proto.InputInsertText{Text: text})
	}
}

// nudge makes a select, date or range field announce the value that the probe has put in it. The
// first key, hidden from the page, steps away; the second steps back with one trusted change.
func (t *Tab) nudge(ctx context.Context, f frame, keys []string) error {
	for _, key := range keys {
		if err := t.press(ctx, namedKeys[key], 0); err != nil {
			return err
		}
		if err := t.ask(ctx, f, nil, "nudged"); err != nil && !errors.Is(err, errDocumentGone) {
			return err
		}
	}
	return nil
}

func (t *Tab) click(ctx context.Context, f frame, at aim) error {
	t.announceInput(f)
	x, y, err := t.originOf(ctx, f)
	if err != nil {
		return err
	}
	t.beginInput()
	mouse := func(kind proto.InputDispatchMouseEventType) proto.Request {
		return proto.InputDispatchMouseEvent{Type: kind, X: x + at.X, Y: y + at.Y, Button: proto.InputMouseButtonLeft, ClickCount: 1}
	}
	// The press also moves the pointer there, with the events that entering an element brings.
	return t.send(ctx, f.session, mouse(proto.InputDispatchMouseEventTypeMousePressed), mouse(proto.InputDispatchMouseEventTypeMouseReleased))
}

func (t *Tab) announceInput(f frame) {
	if t.BeforeInput != nil {
		t.BeforeInput(f.url)
	}
}

// originOf is where a frame's viewport begins within the top frame of its session.
func (t *Tab) originOf(ctx context.Context, f frame) (x, y float64, err error) {
	t.mu.Lock()
	parent := t.frames[f.parent]
	nested := parent != nil && parent.session == f.session
	t.mu.Unlock()
	if !nested {
		return 0, 0, nil
	}
	var owner proto.DOMGetFrameOwnerResult
	if err := f.session.call(ctx, proto.DOMGetFrameOwner{FrameID: proto.PageFrameID(f.id)}, &owner); err != nil {
		return 0, 0, err
	}
	var box proto.DOMGetBoxModelResult
	if err := f.session.call(ctx, proto.DOMGetBoxModel{BackendNodeID: owner.BackendNodeID}, &box); err != nil {
		return 0, 0, err
	}
	return box.Model.Content[0], box.Model.Content[1], nil
}

// send dispatches input events together and waits until the page has handled the last.
func (t *Tab) send(ctx context.Context, s *session, events ...proto.Request) error {
	s.post(events[:len(events)-1]...)
	err := s.call(ctx, events[len(events)-1], nil)
	if errors.Is(err, ErrClosed) {
		return nil // the input closed its own window or frame
	}
	return err
}
