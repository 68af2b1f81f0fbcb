package reports

import (
	"fmt"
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
		Expect(factTable(wrongCabin)).To(Equal(`Trip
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
		Entry(nil, false, "\n1 warned, 1 known, 1 not applicable; among the failed: 1 error (could not be checked)\n1 passed, 2 failed, 1 skipped\n"),
		Entry(nil, true, "\n1 known, 1 not applicable; among the failed: 1 error (could not be checked), 1 warning under --strict\n1 passed, 3 failed, 1 skipped\n"),
	)

	It("replaces a disagreement's rows with its table", func() {
		c := result.Case{ID: "a", Outcome: result.Fail, Message: "Trip, the surfaces disagree\n  cabin: tool \"first\""}
		c.Checks = []result.CrossCheck{wrongCabin}
		Expect(summary(judged(c))).To(ContainSubstring("FAIL a\n  Trip, the surfaces disagree\n  fact "))
	})

	It("folds cases that do not apply, and shows remarks, reasons and flakiness", func() {
		cases := []result.Case{
			{ID: "reach", Outcome: result.Pass, Message: "reached by the journey tour"},
			{ID: "long", Outcome: result.Known, Reason: "being shortened"},
			{ID: "race", Outcome: result.Fail, Flaky: true, Message: "lost"},
		}
		for i := range 30 {
			cases = append(cases, result.Case{ID: fmt.Sprint("w", i), Outcome: result.NotApplicable, Message: "needs workflows"})
		}
		for i := range 9 {
			cases = append(cases, result.Case{ID: "k", Outcome: result.NotApplicable, Message: fmt.Sprint("needs key", i)})
		}
		out := summary(judged(cases...))
		Expect(strings.Count(out, "N/A")).To(Equal(7))
		Expect(out).To(And(
			ContainSubstring("PASS  reach\n  reached by the journey tour\n"),
			ContainSubstring("N/A   w0, w1 and 28 more (needs workflows)\n"),
			ContainSubstring("N/A   4 more cases, for other reasons"),
			ContainSubstring("KNOWN long (being shortened)\n"),
			ContainSubstring("FAIL race\n  Flaky: it both passed and failed"),
			ContainSubstring("among the failed: 1 flaky\n1 passed, 1 failed\n"),
		))
	})

	It("shows a root cause once, under the case that failed", func() {
		var cases []result.Case
		for i := range 30 {
			cases = append(cases, result.Case{ID: fmt.Sprint("e", i), Outcome: result.Error, Message: fmt.Sprintf("could not open http://a/%d: no Save on /trips/%d", i, i)})
		}
		out := summary(judged(append(cases, result.Case{ID: "journey", Outcome: result.Fail, Message: "no Save on /trips/99"})...))
		Expect(strings.Count(out, "no Save")).To(Equal(1))
		Expect(out).To(And(
			ContainSubstring("FAIL journey\n  no Save on /trips/99\n  The same cause in 30 more cases:\n    e0\n"),
			ContainSubstring("    e7\n    and 22 more\n"),
			HaveSuffix("among the failed: 30 errors (could not be checked)\n0 passed, 31 failed\n"),
		))
	})

	DescribeTable("tells causes apart",
		func(a, b string, want int) {
			Expect(causes([]result.Case{{ID: "a", Message: a}, {ID: "b", Message: b}})).To(HaveLen(want))
		},
		Entry(nil, "/t/deadbeef-aaaa-4bbb-8ccc-0123456789ab is empty", "/t/17f3a0c2-1111-4222-9333-abcdefabcdef is empty", 1),
		Entry(nil, "on /t/f3a, 1 step earlier, in 1.5s", "on /t/7c, 2 steps earlier, in 30ms", 1),
		Entry(nil, "1 tool too many\n  + save", "1 tool too many\n  + load", 2),
		Entry(nil, "no tool step_1", "no tool step_2", 2),
		Entry(nil, "no tool getV1", "no tool getV2", 2),
		Entry(nil, "", "", 2),
	)

	It("notes unvisited pages after a whole run only", func() {
		report := judged(result.Case{Outcome: result.Pass})
		report.Coverage.Unvisited = []result.Pair{{Role: "observer", Page: "trip"}}
		Expect(summary(report)).To(ContainSubstring("Note: no case visited trip as observer"))
		report.Run.Selection = "--rule journey"
		Expect(summary(report)).NotTo(ContainSubstring("observer"))
	})

	It("notes no unvisited page after an exploration or its replay", func() {
		exploration, replay := judged(result.Case{Outcome: result.Pass}), judged(result.Case{Rule: "explore", Outcome: result.Pass})
		exploration.Exploration = &result.Exploration{}
		for _, report := range []*result.Report{exploration, replay} {
			report.Coverage.Unvisited = []result.Pair{{Role: "observer", Page: "trip"}}
			Expect(summary(report)).NotTo(ContainSubstring("observer"))
		}
	})

	It("redraws one line of progress, and scrolls only for a failure", func() {
		var out strings.Builder
		terminal := &Terminal{w: &out, columns: func() int { return 20 }}
		terminal.Expect(3)
		terminal.Case(result.Case{ID: "東京都東京都東京都", Outcome: result.Pass})
		terminal.Case(result.Case{ID: "b", Outcome: result.Fail})
		terminal.Case(result.Case{ID: "c", Outcome: result.Pass, Watch: &result.Watch{}})
		terminal.Summary(judged())
		wipe := func(n int) string { return "\r" + strings.Repeat(" ", n) + "\r" }
		Expect(out.String()).To(HavePrefix("[0/3] starting" + wipe(14) + "[1/3] 東京都東京都" + wipe(18) +
			"FAIL  b (0.0s)\n[2/3, 1 failed] b" + wipe(17) + "[2/3, 1 failed] c" + wipe(17) + "\n"))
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
		Expect(out.String()).To(Equal(strings.Repeat("PASS  a (0.3s)\n", 50)))
	})

	It("colours outcomes", func() {
		var out strings.Builder
		(&Terminal{w: &out, colour: true}).Case(staleTool)
		Expect(out.String()).To(HavePrefix("\x1b[31mFAIL \x1b[0m"))
	})
})
