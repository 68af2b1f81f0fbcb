package look

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/reports"
)

// Listing is a page's tools, ready for a terminal.
type Listing struct {
	Text, JSON string
	// Note says why the page may offer less than it could. It may be empty.
	Note string
}

// Tools lists what the settled page offers.
func (p Place) Tools(ctx context.Context, options harness.Options) (listing Listing, err error) {
	err = p.Visit(ctx, options, func(t *harness.T, actor *harness.Actor) {
		scene := Working(t, actor)
		listing.Text = reports.Inert(t.Redact(describeScene(t, scene)))
		if scene.Locked {
			listing.Note = "The page asks for a sign-in. To look behind it, give --contract FILE and --as ROLE."
		}
		var err error
		listing.JSON, err = indentedJSON(append([]harness.Tool{}, scene.Tools...), t.Redact)
		t.Must(err)
	})
	return listing, err
}

// Working returns what the actor sees, and ends the case if that is an error page.
func Working(t *harness.T, actor *harness.Actor) harness.Scene {
	scene := actor.Scene()
	if len(scene.Tools) == 0 {
		if err := actor.CheckTools(); err != nil && len(actor.Tools()) == 0 {
			t.Must(err)
		}
	}
	return scene
}

func describeScene(t *harness.T, scene harness.Scene) string {
	var text strings.Builder
	switch address := scene.URL.Redacted(); len(scene.Tools) {
	case 0:
		fmt.Fprintf(&text, "%s offers no tools.\n", address)
	case 1:
		fmt.Fprintf(&text, "%s offers 1 tool.\n", address)
	default:
		fmt.Fprintf(&text, "%s offers %d tools.\n", address, len(scene.Tools))
	}
	for _, tool := range scene.Tools {
		fmt.Fprintf(&text, "\n%s(%s)\n", tool.Name, parameters(t, tool))
		for line := range strings.Lines(strings.TrimSpace(tool.Description)) {
			fmt.Fprintf(&text, "  %s\n", strings.TrimSpace(line))
		}
		if facts := traits(tool); len(facts) > 0 {
			fmt.Fprintf(&text, "  [%s]\n", strings.Join(facts, "; "))
		}
	}
	return text.String()
}

// parameters reads like "query: string, limit?: integer".
func parameters(t *harness.T, tool harness.Tool) string {
	var schema struct{ Required []string }
	_ = json.Unmarshal(tool.InputSchema, &schema) // a malformed list requires nothing
	properties := t.Schema(tool).Properties()
	var required, optional []string
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property, _ := properties[name].(map[string]any)
		kind := ""
		if single, ok := property["type"].(string); ok {
			kind = ": " + single
		}
		if slices.Contains(schema.Required, name) {
			required = append(required, name+kind)
		} else {
			optional = append(optional, name+"?"+kind)
		}
	}
	return strings.Join(append(required, optional...), ", ")
}

func traits(tool harness.Tool) (facts []string) {
	add := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	add(tool.Annotations.ReadOnly, "read-only")
	add(tool.Annotations.Consequential, "consequential")
	add(tool.Annotations.UntrustedContent, "untrusted content")
	add(tool.Form && !WaitsForPerson(tool), "form")
	add(WaitsForPerson(tool), "form that waits for a person")
	add(!tool.Top, "in frame "+tool.Frame)
	add(tool.Source != "", tool.Source)
	return facts
}

// WaitsForPerson reports whether a call only fills a form in, and answers once a person submits it.
func WaitsForPerson(tool harness.Tool) bool { return tool.Form && !tool.Annotations.Autosubmit }
