// Package result holds outcomes and evidence as plain data. Report is the shape of report.json.
package result

import "time"

// Version is the format version of report.json.
const Version = 1

// Outcome is what became of one case.
type Outcome string

// The outcomes.
const (
	Pass          Outcome = "pass"
	Fail          Outcome = "fail"
	Warn          Outcome = "warn"           // a broken "should" rule
	Known         Outcome = "known"          // a failure that the contract lists
	Error         Outcome = "error"          // the check could not be made
	Skipped       Outcome = "skipped"        // the check was not reached
	NotApplicable Outcome = "not-applicable" // the message names the key that would enable it
)

// Report is one run.
type Report struct {
	Version int     `json:"version"`
	Verdict Verdict `json:"verdict"`
	// Profiles holds a verdict for each profile that has a case that applies.
	Profiles map[string]Verdict `json:"profiles"`
	// Problem says how the environment failed, if it did.
	Problem string    `json:"problem,omitempty"`
	Run     Run       `json:"run"`
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	Cases   []Case    `json:"cases"`

	Exploration *Exploration `json:"exploration,omitempty"`
	// Rules explains each rule that has a case, by id.
	Rules map[string]Rule `json:"rules,omitempty"`
	// Pages and Known are what the contract declares.
	Pages    []Page         `json:"pages,omitempty"`
	Known    []KnownFailure `json:"known,omitempty"`
	Coverage Coverage       `json:"coverage"`
}

// Run says what was tested, with what, and how to do it again.
type Run struct {
	Contract string `json:"contract,omitempty"`
	App      string `json:"app,omitempty"`
	Browser  string `json:"browser,omitempty"`
	Database string `json:"database,omitempty"`
	Workers  int    `json:"workers,omitempty"`
	Strict   bool   `json:"strict,omitempty"`
	// Program is webmcptest's own version.
	Program string `json:"program,omitempty"`
	// Selection gives the flags that left some cases out, if any did.
	Selection string `json:"selection,omitempty"`
	Shard     *Shard `json:"shard,omitempty"`
	// Repeat is how many times each case ran, if more than once.
	Repeat int `json:"repeat,omitempty"`
	// Interrupted says that the run was stopped, or is still under way.
	Interrupted bool `json:"interrupted,omitempty"`
	// Command reproduces the run.
	Command string `json:"command,omitempty"`
	// Notes are things a reader should know, such as a database that stood in for another.
	Notes []string `json:"notes,omitempty"`
}

// Case is the outcome of one rule on one subject.
type Case struct {
	ID      string  `json:"id"`
	Rule    string  `json:"rule"`
	Profile string  `json:"profile"`
	Outcome Outcome `json:"outcome"`
	// Message states the cause on its first line. Further lines give expected against actual.
	Message string  `json:"message"`
	Source  *Source `json:"source,omitempty"`
	Fix     string  `json:"fix,omitempty"`
	// Rerun is the command that runs this case alone.
	Rerun   string  `json:"rerun,omitempty"`
	Seconds float64 `json:"seconds"`
	Watch   *Watch  `json:"watch,omitempty"`
	// Order is the case's place in the plan.
	Order int `json:"order,omitempty"`
	// Flaky says that the case both passed and failed when repeated. Its outcome is then "fail".
	Flaky bool `json:"flaky,omitempty"`
	// Reason is why the contract lists a known failure.
	Reason string `json:"reason,omitempty"`
	// BlockedBy is the case whose failure kept this one from being reached.
	BlockedBy string `json:"blockedBy,omitempty"`
	// Show asks for the tables of contexts and facts even when the case passed.
	Show bool `json:"show,omitempty"`
	Evidence
}

// Source is a line of a contract.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Shard says which part of a plan a run made.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Plan is the same for all shards of one contract, selection and release.
	Plan string `json:"plan"`
}

// Rule explains a rule.
type Rule struct {
	// Level is "must" or "should".
	Level  string `json:"level"`
	Holds  string `json:"holds"`
	Why    string `json:"why"`
	Fix    string `json:"fix"`
	Source string `json:"source"`
}

// Page is a page of the contract.
type Page struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Tools holds the declared tools of each role for which the page makes a claim.
	Tools map[string][]string `json:"tools"`
}
