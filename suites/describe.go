// Package suites runs a contract as Ginkgo specs, and offers Gomega matchers for specs written in Go.
//
//	var app = suites.Describe("webmcp.yaml")
//
//	var _ = It("offers no tools on the list", func() {
//		traveler := app.Actor("traveler")
//		traveler.Visit("/trips")
//		Expect(traveler).To(suites.HaveExactTools())
//	})
//
//	func TestWebMCP(t *testing.T) { suites.Run(t, "WebMCP") }
package suites

import (
	"context"
	"fmt"
	"strings"

	"github.com/onsi/ginkgo/v2"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports"
	"github.com/webmcptest/webmcptest/suites/explore"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// Config adjusts a Suite. The zero value runs the whole catalogue with the program's defaults.
type Config struct {
	harness.Options
	// Rules replaces the catalogue. To add a rule, append it to rules.All().
	Rules []harness.Rule
	// Out is the folder for the reports. The default is webmcp-results.
	Out string
}

// Describe makes one labelled spec of each case of a contract file. Call it at the top level of a
// test file. A contract that cannot be read makes one failing spec.
func Describe(path string, config ...Config) *Suite {
	c, err := contract.Load(path)
	if err == nil {
		err = c.CheckEnv()
	}
	if err != nil {
		ginkgo.It("reads "+path, ginkgo.Offset(1), func() { ginkgo.Fail(err.Error()) })
		return &Suite{err: err}
	}
	return DescribeContract(c, config...)
}

// DescribeContract is Describe for a contract that has already been read.
func DescribeContract(c *contract.Contract, config ...Config) *Suite {
	s := newSuite(c, config)
	if c.Replay != nil {
		s.config.Rules = explore.ReplayRules()
	}
	if s.config.Rules == nil {
		s.config.Rules = rules.All()
	}
	s.plan = harness.NewPlan(c, s.config.Rules)
	s.config.Watch = s.plan.Watch
	ginkgo.Describe(c.Path, func() {
		for _, job := range s.plan.Jobs() {
			for _, each := range job {
				rule := each.Rule()
				ginkgo.It(each.ID(), ginkgo.Label(rule.Profile, rule.ID), func(ctx ginkgo.SpecContext) { s.runCase(ctx, job, each.ID()) })
			}
		}
	})
	ginkgo.ReportAfterSuite("webmcptest reports", s.writeReports)
	return s
}

// runCase ends the spec as its case ended. The cases of one job share a run within a process.
func (s *Suite) runCase(ctx context.Context, job []harness.Case, id string) {
	if _, ran := s.ended[id]; !ran {
		worker := s.worker()
		cases, problem := worker.Run(ctx, job)
		result.Excuse(cases, s.plan.Known())
		for _, c := range cases[:len(job)] {
			s.ended[c.ID] = c
		}
		s.record(entry{Cases: cases[len(job):]})
		if problem != nil {
			s.record(entry{Problem: problem.Error()})
		}
	}
	c := s.ended[id]
	delete(s.ended, id) // a spec that Ginkgo runs again must run its case again
	s.record(entry{Cases: []result.Case{c}})
	switch {
	case c.Outcome.Fails(s.config.Strict):
		ginkgo.Fail(explain(c))
	case c.Outcome == result.Skipped:
		ginkgo.Skip(c.Message)
	case c.Outcome == result.NotApplicable:
		ginkgo.AddReportEntry("not applicable", c.Message, ginkgo.ReportEntryVisibilityFailureOrVerbose)
	}
}

func explain(c result.Case) string {
	var text strings.Builder
	if c.Source != nil {
		fmt.Fprintf(&text, "%s:%d   %s\n", c.Source.File, c.Source.Line, c.Source.Text)
	}
	text.WriteString(c.Message)
	if c.Fix != "" {
		text.WriteString("\nFix: " + c.Fix)
	}
	return reports.Inert(text.String())
}
