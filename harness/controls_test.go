package harness_test

import (
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

func failing(name, steps, says string) journey {
	return journey{Name: name, Steps: "{visit: /}, " + steps, Outcome: result.Fail, Says: says}
}

func erring(name, steps, says string) journey {
	return journey{Name: name, Steps: "{visit: /}, " + steps, Outcome: result.Error, Says: says}
}

func passing(name, steps string) journey { return journey{Name: name, Steps: "{visit: /}, " + steps} }

var _ = fixturetest.DescribeJourneys("input and targets", "controls", `clock: {now: "2026-10-14T19:00:00Z", timeZone: Asia/Tokyo}`,
	passing("fills each kind of field with one trusted event", `
		{fill: {Name: Zoë, Notes: "a\nb", Size: Large, Day: 2026-01-31, Hour: "09:30", Volume: 10, Count: 7, Gift: true, Speed: Fast}},
		{fill: {Size: s, Name: "", Gift: true}},
		{call: heard, expect: {result: {$type: array}, page: {Name: "", Size: s, Day: 2026-01-31, Count: 7, Gift: true, Fast: true, Slow: false, Notes: "a\nb"}}}`),
	passing("tells the page of each value once", `{fill: {Name: Zoë, Size: Large, Day: 2026-01-31, Hour: "09:30", Volume: 10, Gift: true}}, {fill: {Size: s}},
		{call: heard, expect: {result: [name=Zoë, size=l, day=2026-01-31, "hour=09:30", volume=10, gift=true, size=s]}}`),
	passing("prefers a button to a heading, and reaches into shadow roots", `{click: Save}, {click: In the shadow}, {call: heard, expect: {result: [submit, enter, shadow true]}}`),
	passing("presses keys", `{fill: {Name: a}}, {press: b}, {press: Control+K}, {press: Enter}, {call: heard, expect: {result: [name=a, name=ab, ctrl+k, submit]}}`),
	passing("lets a click write to the clipboard", `{click: Copy, expect: {shows: Copied}}`),
	passing("reads visible text as written", `{expect: {page: {testid=state: Unsaved changes, css=li: [one, two], css=table: []}, shows: text=changes, hides: [text=saved, text=secretly, testid=ghost]}}`),
	passing("pins the clock and the time zone", `{expect: {page: {css=#now: "2026-10-14T19:0 15/10/2026, 04h GMT+9"}}}`),
	passing("paints frames, at a desktop's width", `{expect: {page: {css=#size: 1280}}}`),
	passing("saves a value from the page", `{save: {old: Name}}, {fill: {Notes: was $old}, expect: {page: {Notes: was old}}}`),
	failing("lists the candidates of an ambiguous target", `{click: Twin}`, "matches 2 elements, and an action needs exactly one\n  button \"Twin\""),
	failing("lists what the page has for a target that it lacks", `{click: Save it}`, "matches nothing visible; the page has\n  button \"Save\""),
	failing("does not click a disabled button", `{click: Locked}`, "is disabled"),
	failing("does not click through a cover", `{click: Buried}`, "is covered by div#veil"),
	failing("names the options of a select", `{fill: {Size: Sold out}}`, `has no option "Sold out"; it has "s", "m", "l"`),
	failing("refuses a date that is none", `{fill: {Day: tomorrow}}`, `cannot hold "tomorrow"`),
	failing("shows a wrong page value", `{expect: {page: {Name: new}}}`, `Name on the page: expected "new", got "old"`),
	failing("takes no missing element for an empty one", `{expect: {page: {testid=none: ""}}}`, "does not show testid=none"),
	failing("takes no list for one value", `{expect: {page: {css=li: one}}}`, "matches 2 elements"),
	failing("does not read what is transparent", `{expect: {page: {testid=ghost: Ghost}}}`, "does not show"),
	failing("notices what should be hidden", `{expect: {hides: testid=state}}`, "should be hidden"),
	failing("compares the address", `{expect: {url: /elsewhere}}`, "expected /elsewhere, got /"),
	erring("does not take a bad selector for a hidden element", `{expect: {hides: "css=p[["}}`, "not a valid selector"),
	erring("does not take an id without css= for a hidden name", `{expect: {hides: "#now"}}`, "for a selector, write css=#now"),
	erring("nor any other selector", `{expect: {hides: "ul > li, [data-testid=state]"}}`, "write css=ul > li"),
	erring("nor another driver's locator", `{expect: {hides: role=button}}`, "start it with css="),
	erring("nor a misspelt prefix", `{expect: {hides: testId=state}}`, "start it with css="),
	erring("nor an XPath", `{expect: {hides: //li}}`, "start it with css="),
	erring("does not blame the app for a selector without css=", `{fill: {"textarea#notes": a}}`, "write css=textarea#notes"),
	passing("takes names that look like selectors for names", `{expect: {shows: "#size", hides: ["#general", example.com, Form, "a) [b", "Done. Thanks!"]}}`),
)
