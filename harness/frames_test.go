package harness_test

import (
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

var _ = fixturetest.DescribeJourneys("the tool registry", "frames", "",
	journey{Name: "covers same-site and cross-site frames", Steps: `{visit: /, tools: [top, near, far]}`},
	journey{Name: "keeps tools through client-side navigation", Steps: `{visit: /}, {click: Next route, tools: [top, near, far]}, {back: true, tools: [top, near, far]}`},
	journey{Name: "forgets the tools of removed frames", Steps: `{visit: /}, {click: Remove frames, tools: [top]}`},
	journey{Name: "follows a frame's own navigation", Steps: `{visit: /}, {click: Move near}, {click: Move far, tools: [top, near_moved, far_moved]}`},
	journey{Name: "is right across page loads and history", Steps: `{visit: /}, {click: Other page, tools: [other]},
		{back: true, tools: [top, near, far]}, {reload: true, tools: [top, near, far]}, {forward: true, tools: [other]}`},
	journey{Name: "reaches controls and tools in frames", Steps: `{visit: /}, {click: Count near}, {click: Count far}, {click: Count far},
		{fill: {Note near: one, Note far: two}},
		{call: near, expect: {result: {clicks: 1, note: one}}}, {call: far, expect: {result: {clicks: 2, note: two}}}`},
	journey{
		Name: "says where a stale tool came from", Steps: `{visit: /}, {click: Next route, tools: [near, far]}`,
		Rule: "exact-tools", Outcome: result.Fail,
		Says: "/?route=2 exposes 1 tool too many for anonymous\n  + top   registered at /:6, on /, 1 step earlier",
	},
	journey{
		Name: "says that a missing tool has left", Steps: `{visit: /}, {click: Remove frames, tools: [top, near]}`,
		Rule: "exact-tools", Outcome: result.Fail, Says: "- near   was registered at child.html:11, on /child.html?tool=near, 1 step earlier, and has left",
	},
	journey{
		Name: "says that a missing tool never came", Steps: `{visit: /, tools: [top, near, far, gone]}`,
		Rule: "exact-tools", Outcome: result.Fail, Says: "- gone   never registered",
	},
	journey{
		Name: "does not pass claims that the journey never reached", Steps: `{visit: /}, {click: Nothing}, {tools: []}`,
		Rule: "exact-tools", Outcome: result.Skipped, Says: "stopped before",
	},
	journey{Name: "has nothing to go back to at first", Steps: `{visit: /}, back`, Outcome: result.Fail, Says: "history has no page"},
)

var _ = fixturetest.DescribeJourneys("arriving at a page", "frames", `
pages:
  child: {path: "/child.html?tool=$name", ready: Count $name, tools: [other]}
  missing: {path: /missing/$id, tools: []}
  broken: {path: "/net/status?code=$code", tools: []}
  unready: {path: "/?route=$n", ready: testid=editor, tools: []}`,
	journey{Name: "sets the path's variables", Steps: `{visit: /}, {click: Other page, at: child}, {click: Count $child.name}`},
	journey{Name: "fails on another address", Steps: `{visit: /, at: child}`, Outcome: result.Fail, Says: "but the address is /"},
	journey{Name: "takes no 404 page for one without tools", Steps: `{visit: /missing/1, at: missing}`, Outcome: result.Fail, Says: "HTTP status 404"},
	journey{Name: "takes no 500 page for one without tools", Steps: `{visit: "/net/status?code=500", at: broken}`, Outcome: result.Fail, Says: "HTTP status 500"},
	journey{
		Name: "takes no 500 page for a list of no tools", Steps: `{visit: "/net/status?code=500", tools: []}`,
		Rule: "exact-tools", Outcome: result.Fail, Says: "HTTP status 500",
	},
	journey{Name: "takes no blank tab for a page", Steps: `{tools: []}`, Outcome: result.Error, Says: "no page has been visited"},
	journey{Name: "fails on a page that is not ready", Steps: `{visit: "/?route=1", at: unready}`, Outcome: result.Fail, Says: "does not show testid=editor"},
)
