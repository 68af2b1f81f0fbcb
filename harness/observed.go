package harness

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Observed is all that a case saw, for the rules that watch every case.
type Observed struct {
	Contract *contract.Contract
	// Documents holds a record of each page load.
	Documents []browser.Document
	// Views holds what the page offered after each action, tab by tab.
	Views [][]View
	Calls []ObservedCall
	// Written lists the texts that people typed or gave to tools.
	Written []Written
	// Reported holds the findings that the case itself made for watching rules, by rule id.
	Reported map[string][]Finding

	worker *Worker
}

// View is a page after an action.
type View struct {
	URL string
	// Typing says that the action was to type or press a key.
	Typing bool
	Tools  []Tool
}

// Written is a text and who wrote it.
type Written struct{ Role, Text string }

// ObservedCall is a call and what came with it.
type ObservedCall struct {
	*Answer
	Role string
	// Alone says that nothing else was done while the call ran, so that its effects are its own.
	Alone bool
	// Held says that the case was holding a request when the call ended.
	Held bool
	// Crashed and Blanked say what became of the page.
	Crashed, Blanked bool
	// Traffic lists the requests since the call began.
	Traffic []browser.Exchange
	// Changes describes what was stored. It is worked out only for a call that was alone, and was
	// read-only or refused.
	Changes []string
	// AfterCancel describes the writes that began after the call was cancelled, if none had before.
	AfterCancel []string
}

// Finding is one breach of a watching rule.
type Finding struct {
	// Subject is the tool or page concerned. Findings with the same subject are reported once.
	Subject string
	Message string
}

// Report makes a finding for a rule that watches.
func (t *T) Report(rule string, finding Finding) {
	if t.observed.Reported == nil {
		t.observed.Reported = map[string][]Finding{}
	}
	t.observed.Reported[rule] = append(t.observed.Reported[rule], finding)
}

// Tools lists each tool that was registered, once for each document.
func (o *Observed) Tools() (tools []Tool) {
	for _, document := range o.Documents {
		for _, name := range slices.Sorted(maps.Keys(document.Tools)) {
			tools = append(tools, document.Tools[name])
		}
	}
	return tools
}

// Short is an address without the app's own origin.
func (o *Observed) Short(address string) string { return o.worker.shorten(address) }

var recordID = regexp.MustCompile(`[^/]*[0-9][^/]*[0-9][^/]*|\b[0-9]+\b`)

// Page names the page at an address alike for every record: by the contract's name for it, or else
// by its path with a star for each id.
func (o *Observed) Page(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "unknown page"
	}
	for _, page := range o.Contract.Pages {
		if _, matches := variables.MatchPath(o.worker.inApp(page.Path), parsed); matches {
			return page.Name
		}
	}
	return cmp.Or(strings.Trim(recordID.ReplaceAllString(parsed.Path, "*"), "/"), "front page")
}

// Unwatch keeps the actor's pages from the watching rules.
func (a *Actor) Unwatch() { a.unwatched = true }

// watching reports whether anything will look at what the case observes.
func (t *T) watching() bool { return len(t.worker.session.options.Watch) > 0 }

// findings applies the watching rules to what the case saw. A rule that had something to look at
// and found nothing gives a pass.
func (t *T) findings() (cases []result.Case) {
	s, observed := t.worker.session, &t.observed
	observed.Contract, observed.worker = t.Contract, t.worker
	for i := range s.options.Watch {
		rule := &s.options.Watch[i]
		found, applies := rule.Watch(observed)
		found = append(found, observed.Reported[rule.ID]...)
		if len(found) == 0 && applies {
			cases = append(cases, conclude(t.Contract, s.options, Case{rule: rule}, nil))
		}
		for _, finding := range found {
			each := Case{rule: rule, Name: t.Redact(finding.Subject)}
			cases = append(cases, redact(&s.secrets, conclude(t.Contract, s.options, each, &Failure{Message: finding.Message})))
		}
	}
	for i := range cases {
		cases[i].Watch = &result.Watch{}
	}
	return cases
}
