package evals

import (
	"fmt"

	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/toolresult"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// pendingForm is the result that webmcp-evals gives a form which waits for a person.
const pendingForm = "pending form submission"

// call is one step, with the comments that go above it.
type call struct {
	step     yamltext.Map
	notes    []string
	optional bool
}

func readCall(fields object, place string) (*call, error) {
	c := &call{optional: fields["optional"] == true}
	name, _ := fields["functionName"].(string)
	if name == "" {
		return c, fmt.Errorf("%s names no function, and is no ordered or unordered group", place)
	}
	c.step = c.step.With("call", name)
	if arguments := fields["arguments"]; arguments != nil {
		if err := c.setInput(arguments, place+".arguments"); err != nil {
			return c, err
		}
	}
	switch result, claimed := fields["result"]; {
	case !claimed:
	case result == pendingForm:
		waiting := fmt.Sprintf("css=form[toolname=%q]:tool-form-active", name)
		c.step = c.step.With("pending", true).With("expect", yamltext.Map{}.With("shows", yamltext.Data(waiting)))
		c.notes = append(c.notes, "The form waits for a person. To check its answer, click its button and await it.")
	default:
		if err := match.Validate(result); err != nil {
			return c, fmt.Errorf("%s.result: %w", place, err)
		}
		c.step = c.step.With("expect", expectation(result))
	}
	return c, nil
}

func (c *call) setInput(arguments any, place string) error {
	if _, anything := asMatchers(arguments)["$any"]; anything {
		return nil
	}
	value, err := c.concrete(arguments, place, "")
	if err != nil {
		return err
	}
	input, isObject := value.(object)
	if !isObject {
		return fmt.Errorf("%s has to be an object", place)
	}
	if len(input) > 0 {
		c.step = c.step.With("with", yamltext.Data(input))
	}
	return nil
}

// expectation restates an expected result for a harness that unwraps results, and that fails a
// refusal which the step does not expect.
func expectation(result any) (expect yamltext.Map) {
	result, refused, _ := toolresult.Read(result, "")
	if refused {
		expect = expect.With("refused", true)
	}
	if fields, _ := result.(object); len(fields) == 1 && fields["isError"] != nil && refused {
		return expect // the wrapping says no more than that
	}
	// A matcher in the place of a block's text stands for the unwrapped result.
	if text, found, _ := match.Select("$.content[0].text", result); found && len(asMatchers(text)) > 0 {
		result = text
	}
	return expect.With("result", yamltext.Data(result))
}
