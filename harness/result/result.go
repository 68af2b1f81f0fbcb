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
}

// Run says what was tested, with what, and how to do it again.
type Run struct {
	Contract string `json:"contract,omitempty"`
	App      string `json:"app,omitempty"`
	Browser  string `json:"browser,omitempty"`
	Database string `json:"database,omitempty"`
	Workers  int    `json:"workers,omitempty"`
	Strict   bool   `json:"strict,omitempty"`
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
