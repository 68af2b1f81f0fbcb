package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
	"github.com/webmcptest/webmcptest/reports/internal/rootcause"
)

// grouped gathers the cases that share a key, in the order of each group's first case.
func grouped(cases []result.Case, key func(result.Case) string) [][]result.Case {
	var groups [][]result.Case
	places := map[string]int{}
	for _, c := range cases {
		k := key(c)
		place, seen := places[k]
		if !seen {
			place, places[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], c)
	}
	return groups
}

func where(r *result.Report, keep func(result.Case) bool) []result.Case {
	var kept []result.Case
	for _, c := range r.Cases {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func withOutcome(r *result.Report, outcome result.Outcome) []result.Case {
	return where(r, func(c result.Case) bool { return c.Outcome == outcome })
}

// A cause is one thing that went wrong: the case that shows it best, and the others that met it.
type cause struct {
	result.Case
	others []result.Case
}

func failureCauses(r *result.Report) []cause {
	return causes(where(r, func(c result.Case) bool { return c.Outcome.Fails(r.Run.Strict) }))
}

func warningCauses(r *result.Report) []cause {
	if r.Run.Strict {
		return nil
	}
	return causes(withOutcome(r, result.Warn))
}

func causes(cases []result.Case) []cause {
	var found []cause
	for _, group := range grouped(cases, rootcause.Of) {
		// A failure comes with a fix, while an error only ran into it on the way.
		best := max(0, slices.IndexFunc(group, func(c result.Case) bool { return c.Outcome != result.Error }))
		lead := group[best]
		found = append(found, cause{lead, slices.Delete(group, best, best+1)})
	}
	return found
}

// explain gives all that a reader needs about a cause, as inert lines.
func (c cause) explain() string {
	var text strings.Builder
	if c.Source != nil {
		text.WriteString(inert(place(c.Source)+"   "+strings.TrimSpace(c.Source.Text)) + "\n")
	}
	if c.Flaky {
		text.WriteString("Flaky: it both passed and failed when repeated.\n")
	}
	text.WriteString(messageWithFacts(c.Case))
	text.WriteString(labelled("Known:", c.Reason) + labelled("Fix:", c.Fix) + labelled("Rerun:", c.Rerun))
	if len(c.others) > 0 {
		const listed = 8
		fmt.Fprintf(&text, "The same cause in %s:\n", english.Count(len(c.others), "more case"))
		for _, other := range c.others[:min(listed, len(c.others))] {
			line := other.ID
			if other.Source != nil && (c.Source == nil || *other.Source != *c.Source) {
				line += " (" + place(other.Source) + ")"
			}
			text.WriteString("  " + inert(line) + "\n")
		}
		if rest := len(c.others) - listed; rest > 0 {
			fmt.Fprintf(&text, "  and %d more\n", rest)
		}
	}
	return text.String()
}

func explain(c result.Case) string { return cause{Case: c}.explain() }

// messageWithFacts puts the table of each disagreement in place of the message's rows about it.
func messageWithFacts(c result.Case) string {
	lines := slices.Collect(strings.Lines(c.Message))
	var tables strings.Builder
	for _, check := range c.Checks {
		agrees := true
		for _, fact := range check.Facts {
			if !fact.Agrees {
				agrees = false
				lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "  "+fact.Name+": ") })
			}
		}
		if strings.Contains(firstLine(c.Message), check.Title) {
			check.Title = ""
		}
		if !agrees {
			tables.WriteString(factTable(check))
		}
	}
	message := strings.TrimRight(strings.Join(lines, ""), "\r\n")
	if message == "" {
		return tables.String()
	}
	return Inert(message) + "\n" + tables.String()
}

// headline says in one inert line what became of a case.
func headline(c result.Case) string {
	line := cmp.Or(firstLine(c.Message), string(c.Outcome))
	switch {
	case c.Outcome == result.Known:
		line = "known failure: " + cmp.Or(firstLine(c.Reason), line)
	case c.Outcome == result.NotApplicable:
		line = "not applicable: " + line
	case c.Flaky:
		line = "flaky: " + line
	}
	return inert(line)
}

func place(source *result.Source) string { return fmt.Sprintf("%s:%d", source.File, source.Line) }
