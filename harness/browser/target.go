package browser

import (
	"context"
	"fmt"
	"strings"
)

// Element is one match of a target.
type Element struct {
	// Description identifies it to a person, such as `button "Save draft"`.
	Description string
	// Value is a field's value (a bool for a checkbox, a list for a multiple select) or an element's text.
	Value any
	// Shown is false for an element that is in the layout but takes no room or is fully transparent.
	Shown bool
}

// TargetError says that an action has no single element to act on.
type TargetError struct {
	Target, Problem string
	Candidates      []string
}

func (e *TargetError) Error() string {
	return strings.Join(append([]string{fmt.Sprintf("%q %s", e.Target, e.Problem)}, e.Candidates...), "\n  ")
}

// matches is one document's answer about a target.
type matches struct {
	// Rank is lower for a closer kind of match. Only the closest kind over all frames counts.
	Rank     int
	Elements []Element
	// Near describes controls that the person may have meant.
	Near []string
	// Mistake, if nothing matches, says how the target should have been written.
	Mistake string
	Aim     aim
}

// Find returns the elements that match a target in all frames, leaving out hidden ones.
func (t *Tab) Find(ctx context.Context, target string) ([]Element, error) {
	_, replies, err := askAll[matches](ctx, t, "read", target)
	elements, _ := closest(replies)
	if err == nil && len(elements) == 0 {
		err = mistakeIn(target, replies)
	}
	return elements, err
}

func mistakeIn(target string, replies []matches) error {
	for _, reply := range replies {
		if reply.Mistake != "" {
			return &ScriptError{fmt.Sprintf("%q is read as a name, and nothing has that name: %s", target, reply.Mistake)}
		}
	}
	return nil
}

// closest joins the matches of the best rank, and says which reply gave the last of them.
func closest(replies []matches) (elements []Element, from int) {
	for i, reply := range replies {
		switch {
		case len(reply.Elements) == 0:
		case len(elements) == 0 || reply.Rank < replies[from].Rank:
			elements, from = reply.Elements, i
		case reply.Rank == replies[from].Rank:
			elements, from = append(elements, reply.Elements...), i
		}
	}
	return elements, from
}

// locate finds the one element that an action can use, and how to act on it.
func (t *Tab) locate(ctx context.Context, method, target string, args ...any) (frame, aim, error) {
	const listed = 8
	frames, replies, err := askAll[matches](ctx, t, method, append([]any{target}, args...)...)
	if err != nil {
		return frame{}, aim{}, err
	}
	elements, from := closest(replies)
	failure := &TargetError{Target: target}
	switch {
	case len(elements) == 0:
		if err := mistakeIn(target, replies); err != nil {
			return frame{}, aim{}, err
		}
		failure.Problem = "matches nothing visible"
		for _, reply := range replies {
			failure.Candidates = append(failure.Candidates, reply.Near...)
		}
		if len(failure.Candidates) > 0 {
			failure.Problem += "; the page has"
		}
	case len(elements) > 1:
		failure.Problem = fmt.Sprintf("matches %d elements, and an action needs exactly one", len(elements))
		for _, element := range elements {
			failure.Candidates = append(failure.Candidates, element.Description)
		}
	case replies[from].Aim.Problem != "":
		failure.Problem = replies[from].Aim.Problem
	default:
		return frames[from], replies[from].Aim, nil
	}
	failure.Candidates = failure.Candidates[:min(len(failure.Candidates), listed)]
	return frame{}, aim{}, failure
}
