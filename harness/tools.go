package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
)

// Tool is a tool that a page offers.
type Tool = browser.Tool

// toolWatch is a tool set that matched. It must stay so until the next action.
type toolWatch struct {
	names    []string
	serial   int
	position contract.Position
	// row is the comparison's index among the evidence's contexts.
	row int
}

// Tools lists what the page offers now, over all its frames, by name.
func (a *Actor) Tools() []Tool { return a.tab.Tools() }

// CheckTools reports how the settled page's tools differ from exactly these. A set that matches
// stays watched until the next action or the end of the case.
func (a *Actor) CheckTools(names ...string) error {
	if a.URL().Scheme == "about" {
		return unchecked(errors.New("no page has been visited, so there are no tools to check"))
	}
	if err := a.CheckLoaded(); err != nil {
		return err
	}
	return a.checkTools(contract.Page{}, names)
}

func (a *Actor) checkTools(page contract.Page, names []string) error {
	a.endWatch()
	var row result.Context
	var serial int
	err := a.eventually(func() error {
		serial = a.tab.Registrations()
		tools := a.tab.Tools()
		row = a.compareTools(names, tools)
		return a.explainTools(row, tools, "exposes")
	})
	if err != nil && len(row.Missing)+len(row.Unexpected) == 0 {
		return err
	}
	t := a.t
	row.Page = page.Name
	check := ToolCheck{Page: page.Name, Role: a.role, Declared: names, Offered: a.tab.Tools()}
	check.Captured, _ = a.matchURL(page.Path)
	t.trial.ToolChecks = append(t.trial.ToolChecks, check)
	t.evidence.Contexts = append(t.evidence.Contexts, row)
	if err == nil {
		a.watch = &toolWatch{names: names, serial: serial, position: t.position, row: len(t.evidence.Contexts) - 1}
	}
	return err
}

// endWatch fails if the tool set that last matched has changed since, even for a moment.
func (a *Actor) endWatch() {
	watch := a.watch
	a.watch = nil
	if watch == nil || a.inClosedPopup() {
		return
	}
	tools := append(a.tab.Tools(), a.tab.RegisteredSince(watch.serial)...)
	row := a.compareTools(watch.names, tools)
	if len(row.Missing) > 0 {
		// The page may be in the middle of registering a tool again.
		_, err := a.tab.Settle(a.t.ctx)
		if a.inClosedPopup() {
			return
		}
		a.t.Must(err)
		row.Missing = a.compareTools(watch.names, a.tab.Tools()).Missing
	}
	if err := a.explainTools(row, tools, "matched at first, and with no action came to expose"); err != nil {
		recorded := &a.t.evidence.Contexts[watch.row]
		recorded.Tools, recorded.Missing, recorded.Unexpected = row.Tools, row.Missing, row.Unexpected
		a.t.wrongTools(at(watch.position, err))
	}
}

func (a *Actor) compareTools(expected []string, tools []Tool) result.Context {
	row := result.Context{Role: a.role, URL: a.Where(), Tools: toolNames(tools)}
	row.Missing, row.Unexpected = without(expected, row.Tools), without(row.Tools, expected)
	return row
}

func (a *Actor) explainTools(row result.Context, tools []Tool, verb string) error {
	var counts, lines []string
	if n := len(row.Unexpected); n > 0 {
		counts = append(counts, english.Count(n, "tool")+" too many")
	}
	if n := len(row.Missing); n > 0 {
		counts = append(counts, english.Count(n, "tool")+" too few")
	}
	if len(counts) == 0 {
		return nil
	}
	for _, name := range row.Unexpected {
		tool := tools[slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name })]
		lines = append(lines, fmt.Sprintf("  + %s   %s", name, a.Provenance(tool)))
	}
	for _, name := range row.Missing {
		history := "never registered in this tab"
		for _, gone := range a.tab.RegisteredSince(0) {
			if gone.Name == name {
				history = "was " + a.Provenance(gone) + ", and has left"
			}
		}
		lines = append(lines, fmt.Sprintf("  - %s   %s", name, history))
	}
	return broken("%s %s %s for %s\n%s", row.URL, verb, strings.Join(counts, " and "), a.role, strings.Join(lines, "\n"))
}

// Provenance says where and when a tool was registered.
func (a *Actor) Provenance(tool Tool) string {
	text := "registered"
	switch {
	case tool.Form:
		text += " by a form,"
	case tool.Source != "":
		text += " at " + tool.Source + ","
	}
	text += " on " + a.t.worker.shorten(tool.Frame)
	firstAfter, _ := slices.BinarySearch(a.registrations, tool.Serial)
	if since := len(a.registrations) - firstAfter; since > 0 {
		text += ", " + english.Count(since, "step") + " earlier"
	}
	return text
}

// toolNames lists the distinct names of tools, in order.
func toolNames(tools []Tool) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func without(names, others []string) (rest []string) {
	exclude := make(map[string]bool, len(others))
	for _, name := range others {
		exclude[name] = true
	}
	for _, name := range names {
		if !exclude[name] {
			rest = append(rest, name)
		}
	}
	return rest
}
