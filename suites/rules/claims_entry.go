package rules

import (
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
)

var entryPath = harness.Rule{
	ID:     "entry-path",
	Level:  harness.Should,
	Holds:  "Every page with tools is reached by some journey through visible controls or tools. The report says which, so that a team knows whether a client that can only call tools can get in.",
	Why:    "Tools are offered page by page. An agent that cannot find its way to a page never learns that they exist.",
	Fix:    "Give the page a link, a button or a tool that leads to it, and a journey that takes it and ends with `at`.",
	Source: "WebMCP explainer (github.com/webmachinelearning/webmcp): tools are discovered only by visiting their page.",
	Cases:  entryCases,
}

// The ways to get to a page, the most useful to an agent first.
var ways = []string{"by tools alone", "as the page where a person starts", "by visible controls and tools", "by visible controls"}

// entry is a journey's arrival at a page.
type entry struct {
	journey journeyCase
	way     int
	// claims counts the journey's claims about tools up to and including the arrival.
	claims int
}

func entryCases(c *contract.Contract) (cases []harness.Case) {
	if len(c.Journeys) == 0 {
		return []harness.Case{{NotApplicable: "needs journeys"}}
	}
	best := bestEntries(c)
	for _, page := range c.Pages {
		offers := len(page.Tools) > 0
		for _, tools := range page.ToolsByRole {
			offers = offers || len(tools) > 0
		}
		if !offers {
			continue
		}
		each := harness.Case{Name: page.Name, Position: page.Position}
		if way, found := best[page.Name]; found {
			each.Scenario, each.Run, each.Judge = way.journey.Scenario, way.journey.Run, way.judge
		} else {
			each.Run = func(t *harness.T) {
				if !isFrontPage(page) {
					t.Failf("no journey gets to %s (%s) through visible controls or tools", page.Name, page.Path)
				}
				t.Remark("reached as the app's front page")
			}
		}
		cases = append(cases, each)
	}
	if cases == nil {
		return []harness.Case{{NotApplicable: "needs pages with tools"}}
	}
	return cases
}

func isFrontPage(page contract.Page) bool {
	return slices.Contains([]string{"/", "/#/", "#/", "/index.html"}, page.Path)
}

// bestEntries finds, for each page, the best way in that a journey takes.
func bestEntries(c *contract.Contract) map[string]entry {
	best := map[string]entry{}
	for _, j := range journeyCases(c) {
		claims := 0
		// These say what the journey has used since it last typed an address or signed in.
		var controls, tools, typed bool
		last := ""
		for step := range c.Walk(j.steps) {
			switch step.Action {
			case contract.Visit:
				controls, tools, typed, last = false, false, true, ""
			case contract.SignIn:
				controls, tools, typed, last = false, false, false, ""
			case contract.Click, contract.Fill, contract.Press:
				controls = true
			case contract.Call:
				tools = true
			}
			if step.At != "" {
				way := slices.Index([]bool{tools && !controls, !tools && !controls && !typed, tools, controls}, true)
				// Staying on a page is no way into it.
				if known, found := best[step.At]; way >= 0 && step.At != last && (!found || way < known.way) {
					best[step.At] = entry{journey: j, way: way, claims: claims + 1}
				}
				last = step.At
			}
			claims += claimsOf(step)
		}
	}
	return best
}

func (e entry) judge(trial *harness.Trial) *harness.Failure {
	if len(trial.ToolChecks) >= e.claims || trial.Stopped == nil {
		trial.Remark = fmt.Sprintf("reached %s, in the journey %s", ways[e.way], e.journey.Name)
		return nil
	}
	failure := *trial.Stopped
	failure.Message = fmt.Sprintf("the journey %s did not get there: %s", e.journey.Name, failure.Message)
	return &failure
}
