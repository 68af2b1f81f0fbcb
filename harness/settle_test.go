package harness_test

import (
	"fmt"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

// bothVerdicts claims the tools from after the change, which must pass, and those from before it, which must fail.
func bothVerdicts(name, steps string) []journey {
	return []journey{
		{Name: "sees the change " + name, Steps: steps + ", {tools: [late, start]}"},
		{
			Name: "does not pass before the change " + name, Steps: steps + ", {tools: [early, start]}",
			Rule: "exact-tools", Outcome: result.Fail, Says: "1 tool too many and 1 tool too few",
		},
	}
}

func lateJourneys() (journeys []journey) {
	for _, wait := range []string{"timer", "timers", "interval", "request", "body", "xhr", "mixed", "frames", "database", "crypto"} {
		journeys = append(journeys, bothVerdicts("after loading and "+wait, fmt.Sprintf(`{visit: "/?after=%s"}`, wait))...)
	}
	for _, wait := range []string{"timer", "mixed"} {
		journeys = append(journeys, bothVerdicts("after a click and "+wait, fmt.Sprintf(`{visit: "/?action=%s"}, {click: Start}`, wait))...)
		journeys = append(journeys, bothVerdicts("after a call and "+wait, fmt.Sprintf(`{visit: "/?action=%s"}, {call: start}`, wait))...)
	}
	return append(journeys,
		journey{Name: "waits on for a long timer when the tools do not match yet", Steps: `{visit: "/?after=long", tools: [late, start]}`},
		journey{
			Name:  "fails a set that changes after it matched",
			Steps: `{visit: "/?after=long", tools: [early, start]}, {expect: {page: {css=#ticker: changed}}}`,
			Rule:  "exact-tools", Outcome: result.Fail, Says: "matched at first",
		},
		journey{Name: "follows a navigation just after a call", Steps: `{visit: "/?action=leave"}, {call: start, tools: [next], expect: {result: started}}`},
		journey{
			Name: "does not pass on a page that is about to leave", Steps: `{visit: "/?action=leave"}, {call: start, tools: [early, start]}`,
			Rule: "exact-tools", Outcome: result.Fail, Says: "+ next",
		},
	)
}

func noisyJourneys() (journeys []journey) {
	for _, noise := range []string{"interval", "loop", "timeout", "immediate", "sleeper", "animation", "events", "stream", "hang", "unread"} {
		steps := fmt.Sprintf(`{visit: "/?noise=%s&action=mixed"}, {click: Start}`, noise)
		journeys = append(journeys, bothVerdicts("amid "+noise, steps)...)
	}
	return journeys
}

var (
	_ = fixturetest.DescribeJourneys("tools that come or go late", "timing", "", lateJourneys()...)
	_ = fixturetest.DescribeJourneys("a page that never goes idle", "timing", "timeouts: {step: 500ms, request: 2s}", noisyJourneys()...)
)
