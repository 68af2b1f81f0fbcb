package reports

import (
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
)

var verdictColours = map[result.Verdict]string{
	result.Conforms: green, result.Fails: red, result.Partial: yellow, result.Broken: red,
}

// Summary prints the tables that cases asked to show, what was not checked, warnings and failures,
// and last the verdicts and counts.
func (t *Terminal) Summary(r *result.Report) {
	var blocks []string
	for _, c := range r.Cases {
		if c.Show && len(c.Contexts)+len(c.Checks) > 0 {
			blocks = append(blocks, evidence(c))
		}
	}
	blocks = append(blocks, t.remarks(r), t.folded(r, result.NotApplicable)+t.folded(r, result.Known)+t.folded(r, result.Skipped))
	for _, c := range slices.Concat(warningCauses(r), failureCauses(r)) {
		s := outcomeStyles[c.Outcome]
		blocks = append(blocks, t.paint(s.colour, s.label)+" "+inert(c.ID)+"\n"+indented(c.explain()))
	}
	blocks = append(blocks, t.circumstances(r)+t.verdicts(r)+counts(r))
	blocks = slices.DeleteFunc(blocks, func(block string) bool { return block == "" })

	t.mu.Lock()
	defer t.mu.Unlock()
	t.print("\n"+strings.Join(blocks, "\n"), "")
}

func evidence(c result.Case) string {
	var tables []string
	if len(c.Contexts) > 0 {
		tables = append(tables, contextTable(c.Contexts))
	}
	for _, check := range c.Checks {
		tables = append(tables, factTable(check))
	}
	return inert(c.ID) + "\n" + indented(strings.Join(tables, "\n"))
}

// remarks gives what passing cases have to say.
func (t *Terminal) remarks(r *result.Report) string {
	var text strings.Builder
	remarking := where(r, func(c result.Case) bool { return c.Outcome == result.Pass && c.Message != "" })
	for _, group := range grouped(remarking, func(c result.Case) string { return c.Message }) {
		text.WriteString(t.line(result.Pass, briefIDs(group)) + indented(group[0].Message))
	}
	return text.String()
}

// folded gives one line for each reason why cases have an outcome.
func (t *Terminal) folded(r *result.Report, outcome result.Outcome) string {
	const listed = 6
	reason := func(c result.Case) string {
		if outcome == result.Known {
			return strings.Join(strings.Fields(c.Reason), " ")
		}
		return firstLine(c.Message)
	}
	var text strings.Builder
	groups := grouped(withOutcome(r, outcome), reason)
	for i, group := range groups {
		if i == listed && len(groups) > listed+1 && outcome != result.Known {
			text.WriteString(t.line(outcome, english.Count(len(slices.Concat(groups[i:]...)), "more case")+", for other reasons that report.html gives"))
			break
		}
		text.WriteString(t.line(outcome, strings.TrimSuffix(briefIDs(group)+" ("+reason(group[0])+")", " ()")))
	}
	return text.String()
}

func briefIDs(cases []result.Case) string {
	ids := make([]string, len(cases))
	for i, c := range cases {
		ids[i] = c.ID
	}
	return briefList(ids, 2)
}

func (t *Terminal) circumstances(r *result.Report) string {
	var text strings.Builder
	text.WriteString(labelled(t.paint(red, "Problem:"), r.Problem))
	for _, note := range r.Run.Notes {
		text.WriteString(labelled("Note:", note))
	}
	text.WriteString(labelled("Note:", unvisited(r)))
	text.WriteString(labelled("Browser:", r.Run.Browser) + labelled("Database:", r.Run.Database))
	return text.String()
}

func (t *Terminal) verdicts(r *result.Report) string {
	var text strings.Builder
	for _, profile := range profiles(r) {
		text.WriteString("Profile " + inert(profile) + ": " + t.verdict(r.Profiles[profile]) + "\n")
	}
	if list := caveats(r); len(list) > 0 {
		text.WriteString("Verdict: " + t.verdict(r.Verdict) + " (" + inert(strings.Join(list, "; ")) + ")\n")
	}
	return text.String()
}

// profiles names the profiles whose verdicts stand. No pass does when the environment failed.
func profiles(r *result.Report) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Profiles)), func(profile string) bool {
		return r.Verdict == result.Broken && r.Profiles[profile] == result.Conforms
	})
}

func (t *Terminal) verdict(v result.Verdict) string {
	return t.paint(verdictColours[v], inert(string(v)))
}
