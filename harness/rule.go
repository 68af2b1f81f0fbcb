// Package harness runs checks against a WebMCP app in a real browser.
//
// A contract and a list of [Rule] values make a [Plan] of cases. A [Session] holds the browser,
// the database and the app, and runs the plan on its workers. Each case gets a [T], from which it
// takes an [Actor]: a person with a browser of their own. A step in a contract, a rule of the
// catalogue and a spec written in Go all call the same Actor methods.
package harness

import "github.com/webmcptest/webmcptest/harness/contract"

// Level says what breaking a rule means.
type Level string

// A broken Must fails the run; a broken Should warns.
const (
	Must   Level = "must"
	Should Level = "should"
)

// Rule is something that holds of a conforming app.
type Rule struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	Level   Level  `json:"level"`
	// Holds states the rule, Why says what goes wrong without it, and Fix how to mend it.
	Holds string `json:"holds"`
	Why   string `json:"why"`
	Fix   string `json:"fix"`
	// Source is where the rule comes from.
	Source string `json:"source"`

	// Cases derives the rule's cases from a contract.
	Cases func(*contract.Contract) []Case `json:"-"`
	// Watch looks at what any case of a run saw. Applies says whether that gave it something to judge.
	Watch func(*Observed) (findings []Finding, applies bool) `json:"-"`
	// Needs says what a watching rule needs, for a run in which it never applied.
	Needs string `json:"-"`
}

// Case is one rule applied to one subject.
type Case struct {
	// Name tells the case from the rule's others. Its parts are separated by slashes.
	Name string
	// Position is the line to show when a failure has no line of its own.
	Position contract.Position
	// Show prints the case's tables even when it passes.
	Show bool
	// NotApplicable, when set, names the key that would enable the case, and Run is not called.
	NotApplicable string

	// Run plays the case. It fails through the T or its actors.
	Run func(*T)
	// Scenario, when set, lets cases with the same Scenario be judged from a single Run. It is
	// the id of the case that reports the evidence of a pass.
	Scenario string
	// Judge picks this case's failure, if any, out of a Run. By default any failure counts.
	// It gets its own copy of the Trial, whose Remark it may set.
	Judge func(*Trial) *Failure

	// Scout runs the case only for the watching rules to see. It is reported only if it cannot be made.
	Scout bool

	rule  *Rule
	order int
}

// ID is the rule's id and the case's name.
func (c Case) ID() string {
	if c.Name == "" {
		return c.rule.ID
	}
	return c.rule.ID + "/" + c.Name
}

// Rule is the rule that the case belongs to, once it is in a Plan.
func (c Case) Rule() *Rule { return c.rule }
