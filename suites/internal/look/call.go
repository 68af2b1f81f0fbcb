package look

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
)

// ParseInput reads a tool's input.
func ParseInput(text string) (harness.Verbatim, error) {
	const example = `such as '{"query": "shoes"}'`
	value, err := match.Decode([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the input is not JSON (%w); give an object, %s", err, example)
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("the input must be a JSON object, " + example)
	}
	return object, nil
}

// Call calls one tool and returns its unwrapped result as JSON, ready for a terminal. A refusal
// gives both its result and an error.
func (p Place) Call(ctx context.Context, options harness.Options, tool string, input harness.Verbatim) (output string, err error) {
	err = p.Visit(ctx, options, func(t *harness.T, actor *harness.Actor) {
		scene := Working(t, actor)
		var answer *harness.Answer
		if slices.ContainsFunc(scene.Tools, func(each harness.Tool) bool { return each.Name == tool && WaitsForPerson(each) }) {
			answer = actor.StartCall(tool, input).Conclude()
		} else {
			answer = actor.Call(tool, input)
		}
		if answer.Status == browser.Canceled && WaitsForPerson(answer.Tool) {
			t.Failf("%s is a form that waits for a person: it was filled in, and nothing was submitted.\n"+
				"In a journey, call it with `pending: true`, click its button, then `await` it.", tool)
		}
		actor.Scene() // the call may have set a cookie
		if answer.Status == browser.Completed || answer.Status == browser.Navigated {
			var err error
			output, err = indentedJSON(answer.Result, t.Redact)
			t.Must(err)
		}
		if !answer.Succeeded() {
			t.Failf("%s %s", tool, answer)
		}
	})
	return output, err
}
