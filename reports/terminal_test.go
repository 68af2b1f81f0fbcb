package reports

import (
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
)

var staleTool = result.Case{
	ID: "exact-tools/switching editors/traveler", Profile: "contract", Outcome: result.Fail,
	Source:  &result.Source{File: "webmcp.yaml", Line: 41, Text: "      - {click: Events, at: events}"},
	Message: "/events exposes 1 tool too many\n  + update_trip_draft",
	Fix:     "abort the registration signal when the editor unmounts.",
	Rerun:   "webmcptest run --case 'exact-tools/switching editors/traveler'",
}

var wrongCabin = result.CrossCheck{Title: "Trip", Facts: []result.Fact{
	{Name: "city", Agrees: true, Readings: []result.Reading{{Surface: "tool", Value: "東京都"}, {Surface: "database", Value: "東京都"}}},
	{Name: "cabin", Readings: []result.Reading{
		{Surface: "tool", Value: "first"}, {Surface: "page", Missing: true, Odd: true}, {Surface: "database", Value: "first ", Odd: true},
	}},
}}

func judged(cases ...result.Case) *result.Report {
	report := &result.Report{Version: result.Version, Cases: cases}
	report.Judge()
	return report
}

func summary(report *result.Report) string {
	var out strings.Builder
	NewTerminal(&out).Summary(report)
	return out.String()
}

var _ = Describe("The terminal report", func() {
	It("puts tables first, then failures, then the verdict", func() {
		shown := result.Case{ID: "journey/tour", Profile: "contract", Outcome: result.Pass, Show: true}
		shown.Contexts = []result.Context{
			{Role: "traveler", Page: "trips"},
			{URL: "/e", Tools: []string{"get", "old"}, Unexpected: []string{"old"}, Missing: []string{"set"}},
		}
		report := judged(staleTool, shown)
		report.Run = result.Run{Browser: "Chromium 156", Database: "SQLite", Notes: []string{"No Docker engine."}}
		Expect(summary(report)).To(Equal(`
journey/tour
  #  role          page   tools
  -  ------------  -----  -----
  1  traveler      trips  (none)
  2  (signed out)  /e     get, +old (unexpected), -set (missing)

FAIL exact-tools/switching editors/traveler
  webmcp.yaml:41   - {click: Events, at: events}
  /events exposes 1 tool too many
    + update_trip_draft
  Fix: abort the registration signal when the editor unmounts.
  Rerun: webmcptest run --case 'exact-tools/switching editors/traveler'

Note: No Docker engine.
Browser: Chromium 156
Database: SQLite
Profile contract: fail
1 passed, 1 failed
`))
	})

	It("aligns facts and marks the odd readings", func() {
		Expect(FactTable(wrongCabin)).To(Equal(`Trip
fact   tool     database             page                  agree
-----  -------  -------------------  --------------------  -----
city   東京都   東京都               -                     yes
cabin  "first"  "first " <- differs  (missing) <- differs  NO
`))
	})

	It("shows only disagreeing tables with a failure, and none with a plain pass", func() {
		c := staleTool
		c.Checks = []result.CrossCheck{{Title: "Calm", Facts: wrongCabin.Facts[:1]}, wrongCabin}
		Expect(summary(judged(c))).To(And(ContainSubstring("NO\n  Fix:"), Not(ContainSubstring("Calm"))))
		c.Outcome = result.Pass
		Expect(summary(judged(c))).NotTo(ContainSubstring("cabin"))
	})

	DescribeTable("counts every outcome",
		func(strict bool, want string) {
			report := &result.Report{Run: result.Run{Strict: strict}}
			for outcome := range outcomeStyles {
				report.Cases = append(report.Cases, result.Case{Outcome: outcome})
			}
			Expect(summary(report)).To(HaveSuffix(want))
		},
		Entry(nil, false, "\n1 warned, 1 known, 1 not applicable\n1 passed, 2 failed, 1 skipped\n"),
		Entry(nil, true, "\n1 known, 1 not applicable\n1 passed, 3 failed, 1 skipped\n"),
	)

	It("lets neither a broken nor an empty run read as a pass", func() {
		report := judged(result.Case{Profile: "contract", Outcome: result.Pass})
		report.Problem = "the browser ended"
		report.Judge()
		Expect(summary(report)).To(And(ContainSubstring("Problem: the browser ended\n"), ContainSubstring("Verdict: error")))
		Expect(summary(judged())).To(ContainSubstring("Verdict: partial (no case ran)"))
	})

	It("prints a whole line for each case, from many goroutines", func() {
		var out strings.Builder
		var group sync.WaitGroup
		terminal := NewTerminal(&out)
		for range 50 {
			group.Go(func() { terminal.Case(result.Case{ID: "a", Outcome: result.Pass, Seconds: 0.31}) })
		}
		group.Wait()
		terminal.Case(result.Case{ID: "b", Outcome: result.NotApplicable, Message: "needs signOut\nmore"})
		Expect(out.String()).To(Equal(strings.Repeat("PASS  a (0.3s)\n", 50) + "N/A   b (needs signOut)\n"))
	})

	It("colours outcomes, unless NO_COLOR is set", func() {
		var out strings.Builder
		(&Terminal{w: &out, colour: true}).Case(staleTool)
		Expect(out.String()).To(HavePrefix("\x1b[31mFAIL \x1b[0m"))
		GinkgoT().Setenv("TERM", "xterm")
		GinkgoT().Setenv("NO_COLOR", "")
		Expect(colourWanted()).To(BeTrue())
		GinkgoT().Setenv("NO_COLOR", "1")
		Expect(colourWanted()).To(BeFalse())
	})

	DescribeTable("keeps a page's text inert in every field",
		func(text, shown string) {
			c := result.Case{
				ID: text, Profile: text, Outcome: result.Fail, Message: text, Fix: text, Rerun: text, Show: true,
				Source: &result.Source{File: text, Text: text},
			}
			c.Contexts = []result.Context{{Role: text, URL: text, Tools: []string{text}, Missing: []string{text}}}
			readings := []result.Reading{{Surface: text, Value: text}, {Surface: "list", Value: []string{text}}}
			c.Checks = []result.CrossCheck{{Title: text, Facts: []result.Fact{
				{Name: text, Readings: readings}, {Name: text, Readings: readings, Agrees: true},
			}}}
			report := judged(c)
			report.Problem, report.Run = text, result.Run{Browser: text, Database: text, Notes: []string{text}}

			var progress strings.Builder
			NewTerminal(&progress).Case(c)
			for _, out := range []string{progress.String(), summary(report), FactTable(c.Checks[0]), ContextTable(c.Contexts)} {
				Expect(out).To(ContainSubstring(shown))
				Expect(out).NotTo(MatchRegexp(`(?m)^[\s\pZ]*::|##\w*\[|[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}\x{2028}]`))
			}
		},
		Entry("an escape sequence", "\x1b[2Jx\u009b", `\x1b[2Jx\u009b`),
		Entry("a carriage return", "a\rPASS", `a\rPASS`),
		Entry("a bidi override", "a\u202eb\u2028", `a\u202eb\u2028`),
		Entry("a workflow command", "\u00a0::error::x", `\::error::x`),
		Entry("a command on a later line", "a\n::error::x", `a\n::error::x`),
		Entry("inline commands", "a ##[error] ##vso[task.complete]", `##\[error] ##vso\[task`),
	)
})
