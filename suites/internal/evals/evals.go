// Package evals converts an evals.json of Google's webmcp-evals into a contract. Its journeys make
// the calls that a model was expected to make, and hold the app to the expected results.
package evals

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/textfile"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

const header = `# Made from a file of webmcp-evals. Each case is a journey with its calls as written. Where it
# differs, a case has one more with its unordered groups reversed, and one without its optional calls.
version: 1
app: {url: %s}
journeys:
`

// Convert returns the contract for a file's cases, each of which starts on a page. The error lists
// every case that cannot be converted.
func Convert(file string, page *url.URL) (string, error) {
	source, err := textfile.Read(file, textfile.MaxJSON)
	if err != nil {
		return "", err
	}
	cases, err := decode(source)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	start := url.URL{Path: page.Path, RawPath: page.RawPath, RawQuery: page.RawQuery, Fragment: page.Fragment, RawFragment: page.RawFragment}
	visit := yamltext.Map{}.With("visit", variables.Quote("/"+strings.TrimLeft(start.String(), "/")))

	var journeys strings.Builder
	var problems []error
	names, converted := yamltext.Names{}, false
	for i, value := range cases {
		e, err := readEval(value, i+1)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: case %d (%s): %w", file, i+1, e.name, err))
			continue
		}
		variants := e.variants()
		if len(variants) == 0 {
			fmt.Fprintf(&journeys, "  # Left out, as it expects no call: %s\n", yamltext.Flow(e.name))
		}
		for _, v := range variants {
			converted = true
			writeJourney(&journeys, names.Take(e.name+v.suffix, " "), visit, slices.Concat(e.history, v.calls))
		}
	}
	if len(problems) > 0 {
		return "", errors.Join(problems...)
	}
	if !converted {
		return "", fmt.Errorf("%s: no case expects a call, so there is nothing to check", file)
	}
	address, _ := look.AppURL(page)
	text := fmt.Sprintf(header, yamltext.Flow(address)) + journeys.String()
	if _, err := contract.Parse("the converted contract", []byte(text)); err != nil {
		return "", fmt.Errorf("%s cannot be converted:\n%w", file, err)
	}
	return text, nil
}

func writeJourney(out *strings.Builder, name string, visit yamltext.Map, calls []*call) {
	const indent = "      "
	fmt.Fprintf(out, "  %s:\n    steps:\n%s", yamltext.Flow(name), yamltext.Step(indent, visit))
	for _, c := range calls {
		for _, note := range c.notes {
			fmt.Fprintf(out, "%s# %s\n", indent, note)
		}
		out.WriteString(yamltext.Step(indent, c.step))
	}
}

// variant is one order of calls that a case allows.
type variant struct {
	suffix string
	calls  []*call
}

// variants lists at most three orders. Between them, any two members of an unordered group come
// in both orders, and each optional call is both made and left out.
func (e eval) variants() (distinct []variant) {
	written := e.expected.calls(false)
	required := slices.DeleteFunc(slices.Clone(written), func(c *call) bool { return c.optional })
	for _, v := range []variant{{"", written}, {", reversed", e.expected.calls(true)}, {", required calls only", required}} {
		if len(v.calls) > 0 && !slices.ContainsFunc(distinct, func(other variant) bool { return slices.Equal(other.calls, v.calls) }) {
			distinct = append(distinct, v)
		}
	}
	return distinct
}

func (n node) calls(reversed bool) (calls []*call) {
	if n.call != nil {
		return []*call{n.call}
	}
	children := slices.Clone(n.children)
	if reversed && n.unordered {
		slices.Reverse(children)
	}
	for _, child := range children {
		calls = append(calls, child.calls(reversed)...)
	}
	return calls
}
