package reports

import (
	"cmp"
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Time   string       `xml:"time,attr"`
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Time      string      `xml:"time,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

// A junitCase has no system-out, in which CI systems obey [[ATTACHMENT|path]].
type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// renderJUnit writes a suite for each profile.
func renderJUnit(w io.Writer, r *result.Report) error {
	path := remembered(func(file string) string {
		if relative, inside := repositoryPath(file); inside {
			file = relative
		}
		return inert(file)
	})
	all := junitSuites{Name: program, Time: junitTime(r.Seconds)}
	for _, cases := range grouped(append(runCases(r), r.Cases...), func(c result.Case) string { return c.Profile }) {
		suite := junitSuite{Name: inert(cmp.Or(cases[0].Profile, program)), Timestamp: r.Started.UTC().Format("2006-01-02T15:04:05")}
		seconds := 0.0
		for _, c := range cases {
			each := newJUnitCase(c, suite.Name, r.Run.Strict)
			if c.Source != nil {
				each.File, each.Line = path(c.Source.File), c.Source.Line
			}
			suite.Cases, seconds = append(suite.Cases, each), seconds+c.Seconds
			suite.count(each)
			all.count(each)
		}
		suite.Time = junitTime(seconds)
		all.Suites = append(all.Suites, suite)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(data)+"\n")
	}
	return err
}

// runCases stands for the run itself in formats that hold nothing but cases.
func runCases(r *result.Report) []result.Case {
	c := result.Case{ID: runID, Rule: runID, Profile: program}
	switch {
	case shortfall(r) != "":
		c.Outcome, c.Message = result.Error, explainShortfall(r)
	case len(caveats(r)) > 0:
		c.Outcome, c.Message = result.Skipped, strings.Join(caveats(r), "; ")
	default:
		return nil
	}
	return []result.Case{c}
}

func newJUnitCase(c result.Case, suite string, strict bool) junitCase {
	each := junitCase{Name: inert(c.ID), Class: suite + "." + inert(c.Rule), Time: junitTime(c.Seconds)}
	if c.Outcome == result.Pass {
		return each
	}
	problem := &junitProblem{Message: headline(c), Text: explain(c)}
	switch {
	case c.Outcome == result.Error:
		each.Error = problem
	case c.Outcome.Fails(strict):
		each.Failure = problem
	case c.Outcome == result.Warn:
		problem.Message = "warning: " + problem.Message
		fallthrough
	default:
		each.Skipped = problem
	}
	return each
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func junitTime(seconds float64) string { return strconv.FormatFloat(seconds, 'f', 3, 64) }
