package rules

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
)

// ToolsPresent is the id of the rule that an audit finds a tool. Only an audit makes cases of it.
const ToolsPresent = "tools-present"

// CurrentAPI is the id of the rule against parts of the API that are gone.
const CurrentAPI = "current-api"

var registrationRules = []harness.Rule{
	{
		ID:     ToolsPresent,
		Holds:  "In an audit, at least one page has a tool.",
		Why:    "Every other rule holds of a page with no tools, so finding nothing is not a pass.",
		Fix:    "Audit a page that registers tools: use --crawl, or --contract and --as for pages behind sign-in. The other findings may say why this one has none.",
		Source: spec + "ModelContext interface.",
	},
	{
		ID:     "registration-accepted",
		Holds:  "The browser refused no registration, even if the app swallowed the error. The app's own abort is no refusal.",
		Why:    "After a duplicate name the first tool stays, with its old closure. After an illegal name or an empty description there is no tool at all.",
		Fix:    "Abort the earlier registration's signal before registering a name again. Use 1 to 128 ASCII letters, digits, `_`, `-` or `.`, and a description.",
		Source: spec + "the registerTool() method steps.",
		Watch: eachFact(browser.Refused, func(_ *harness.Observed, _ browser.Document, fact browser.Fact) (string, string) {
			return cmp.Or(fact.Name, "unnamed tool"), problemIf(!isBlocked(fact), "the browser refused to register %q: %s", fact.Name, fact.Detail)
		}),
	},
	{
		ID:     CurrentAPI,
		Holds:  "The page does not depend on `navigator.modelContext`, `provideContext` or `unregisterTool`. A fallback that is not needed is fine.",
		Why:    "They are gone. Code that checks for them first finds nothing, and fails without an error.",
		Fix:    "Call `document.modelContext.registerTool(tool, {signal})`, and abort the signal to remove the tool.",
		Source: spec + "Extensions to Document.",
		Watch:  eachDocument(legacyUse),
	},
	{
		ID:     "native-registration",
		Holds:  "Tools reach the browser whole, not only a polyfill that replaced the API.",
		Why:    "The browser's agent sees only what the browser was told.",
		Fix:    "Install the polyfill only where `document.modelContext` is absent, or use one that passes tools and annotations on.",
		Source: spec + "Page observations.",
		Watch:  eachFact(browser.Offered, polyfillLoss),
	},
	{
		ID:     "tools-permitted",
		Holds:  "No insecure origin, `Permissions-Policy` or missing `allow=\"tools\"` blocks a registration.",
		Why:    "The code is right and the tool is missing all the same, often only in production.",
		Fix:    "Serve the page over HTTPS, allow `tools` in its Permissions-Policy, and give a cross-origin frame `allow=\"tools\"`.",
		Source: spec + "Permissions policy integration.",
		Watch: anyOf(
			eachFact(browser.Refused, func(o *harness.Observed, document browser.Document, fact browser.Fact) (string, string) {
				return o.Page(document.URL), problemIf(isBlocked(fact), "the page may not register %s: %s", fact.Name, fact.Detail)
			}),
			eachFact(browser.Absent, func(o *harness.Observed, document browser.Document, _ browser.Fact) (string, string) {
				return o.Page(document.URL), "the page looks for document.modelContext, which exists only in a secure context (HTTPS or localhost)"
			}),
		),
	},
	{
		ID:     "form-complete",
		Holds:  "A declarative form has a name, a description and named fields.",
		Why:    "A form without `toolname` or `tooldescription` is no tool, and an agent cannot fill a field that has no name.",
		Fix:    "Give the form `toolname` and `tooldescription`, and each field a `name`.",
		Source: declarative,
		Watch: eachFact(browser.FormLacks, func(_ *harness.Observed, _ browser.Document, fact browser.Fact) (string, string) {
			return fact.Name, fmt.Sprintf("the form %s lacks %s", fact.Name, fact.Detail)
		}),
	},
	{
		ID:     "sensitive-form-waits",
		Level:  harness.Should,
		Holds:  "No password or payment form has `toolautosubmit`.",
		Why:    "An agent could sign in or pay with nobody having looked.",
		Fix:    "Remove `toolautosubmit`, so that the filled form waits for a person's click.",
		Source: declarative,
		Watch: eachFact(browser.FormSensitive, func(_ *harness.Observed, _ browser.Document, fact browser.Fact) (string, string) {
			return fact.Name, fmt.Sprintf("the form %s submits by itself, and has the field %s", fact.Name, fact.Detail)
		}),
	},
	{
		ID:     "stable-registration",
		Level:  harness.Should,
		Holds:  "Tools are not registered anew on every render or keystroke.",
		Why:    "Each time the agent is told that the tools have changed, and a call can fall into the gap.",
		Fix:    "Register once for the life of the page or record, and have the tool read the current state through a ref.",
		Source: spec + "Events: every registration fires toolchange.",
		Needs:  "a tool",
		Watch:  churn,
	},
	{
		ID:     "page-errors",
		Level:  harness.Should,
		Holds:  "There is no uncaught error, other than those under `ignore.errors`.",
		Why:    "A script that stops halfway registers half of its tools, or leaves half of them behind.",
		Fix:    "Mend the error, or list a part of its text under `ignore.errors` in the contract.",
		Source: "HTML Standard, Runtime script errors and Unhandled promise rejections.",
		Watch:  eachFact(browser.Uncaught, uncaughtError),
	},
	originTrialValid,
}

func isBlocked(refusal browser.Fact) bool {
	return strings.HasPrefix(refusal.Detail, "NotAllowedError") || strings.HasPrefix(refusal.Detail, "SecurityError")
}

var goneMethod = regexp.MustCompile(`\b(provideContext|unregisterTool|clearContext)\b.* is not a function`)

func legacyUse(o *harness.Observed, document browser.Document) (findings []harness.Finding) {
	_, knowsCurrent := document.Has(browser.Current)
	_, lacksCurrent := document.Has(browser.Absent)
	for _, fact := range document.Facts {
		subject, problem := fact.Name, ""
		switch gone := goneMethod.FindStringSubmatch(fact.Detail); {
		case fact.Kind == browser.Uncaught && gone != nil:
			subject, problem = gone[1], "the page calls "+gone[1]+", which does not exist: "+fact.Detail
		case fact.Kind != browser.Legacy:
		case fact.Name == "unregisterTool":
			problem = "the page looks for unregisterTool, which does not exist, and its tools have no signal by which to leave"
		case fact.Name == "navigator.modelContext" && !knowsCurrent && !lacksCurrent && len(document.Tools) == 0:
			problem = "the page looks only for navigator.modelContext, which does not exist, so it registers nothing"
		}
		if problem != "" {
			findings = append(findings, aboutFact(o, document, fact, subject, problem))
		}
	}
	return findings
}

func polyfillLoss(_ *harness.Observed, document browser.Document, offered browser.Fact) (subject, problem string) {
	tool, arrived := document.Tools[offered.Name]
	if !arrived {
		_, insecure := document.Has(browser.Absent)
		refused := slices.ContainsFunc(document.Facts, func(f browser.Fact) bool { return f.Kind == browser.Refused && f.Name == offered.Name })
		return offered.Name, problemIf(!insecure && !refused, "%s was given to a polyfill, and never reached the browser", offered.Name)
	}
	kept := map[string]bool{
		"readOnlyHint": tool.Annotations.ReadOnly, "untrustedContentHint": tool.Annotations.UntrustedContent,
		"consequentialHint": tool.Annotations.Consequential,
	}
	dropped := slices.DeleteFunc(strings.Split(offered.Detail, ","), func(hint string) bool {
		reached, known := kept[hint]
		return reached || !known
	})
	return offered.Name, problemIf(len(dropped) > 0, "a polyfill passed %s on without its %s", offered.Name, strings.Join(dropped, " and "))
}

// How much registering anew is too much. React's strict mode registers twice, and a change of
// record or permission once more.
const (
	timesInOneAction = 5
	keystrokesInARow = 2
	actionsInARow    = 4
)

func churn(o *harness.Observed) (findings []harness.Finding, applies bool) {
	for _, views := range o.Views {
		type streak struct{ actions, keystrokes int }
		var earlier map[string]harness.Tool
		// times keeps each name's count through views that lack the tool.
		times := map[string]int{}
		streaks, url := map[string]streak{}, ""
		for _, view := range views {
			now := make(map[string]harness.Tool, len(view.Tools))
			for _, tool := range view.Tools {
				now[tool.Name], applies = tool, true
				before, stayed := earlier[tool.Name]
				s := streaks[tool.Name]
				// The browser itself registers a form anew when its fields change.
				if !stayed || view.URL != url || tool.Times <= before.Times || tool.Form {
					s = streak{}
				} else if s.actions++; view.Typing {
					s.keystrokes++
				}
				streaks[tool.Name] = s
				problem := cmp.Or(
					problemIf(s.keystrokes >= keystrokesInARow, "is registered anew each time the person types"),
					problemIf(s.actions >= actionsInARow, "is registered anew after every action"),
					problemIf(!tool.Form && tool.Times-times[tool.Name] >= timesInOneAction, "is registered over and over"),
				)
				if times[tool.Name] = tool.Times; problem != "" {
					findings = append(findings, aboutTool(o, tool, problem))
				}
			}
			earlier, url = now, view.URL
		}
	}
	return findings, applies
}

// harmlessErrors are no fault of a page: its own abort of a registration or request, and a notice of the browser's.
var harmlessErrors = []string{"AbortError", "ResizeObserver loop"}

func uncaughtError(o *harness.Observed, document browser.Document, fact browser.Fact) (subject, problem string) {
	ignored := slices.ContainsFunc(slices.Concat(harmlessErrors, o.Contract.Ignore.Errors), func(part string) bool { return strings.Contains(fact.Detail, part) })
	script, _, _ := strings.Cut(fact.Source, ":")
	if page, err := url.Parse(document.URL); script == "" || (err == nil && strings.HasSuffix(page.Path, script)) {
		return o.Page(document.URL), problemIf(!ignored, "uncaught %s", fact.Detail) // the script is in the page, whose address may vary
	}
	return fact.Source, problemIf(!ignored, "uncaught %s", fact.Detail)
}
