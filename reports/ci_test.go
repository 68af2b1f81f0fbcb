package reports

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/theory/jsonpath"

	"github.com/webmcptest/webmcptest/harness/result"
)

func rendered(render func(io.Writer, *result.Report) error, r *result.Report) string {
	GinkgoHelper()
	var out strings.Builder
	Expect(render(&out, r)).To(Succeed())
	return out.String()
}

func junit(r *result.Report) (suites junitSuites) {
	GinkgoHelper()
	Expect(xml.Unmarshal([]byte(rendered(renderJUnit, r)), &suites)).To(Succeed())
	return suites
}

// sarif selects values from the log's one run.
func sarif(r *result.Report, path string) []any {
	GinkgoHelper()
	var log any
	Expect(json.Unmarshal([]byte(rendered(renderSARIF, r)), &log)).To(Succeed())
	return jsonpath.MustParse("$.runs[0]" + path).Select(log)
}

func announced(r *result.Report) (annotations, summary string) {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "summary")
	Expect(os.WriteFile(path, []byte("earlier"), 0o644)).To(Succeed())
	GinkgoT().Setenv("GITHUB_ACTIONS", "true")
	GinkgoT().Setenv("GITHUB_STEP_SUMMARY", path)
	annotations = rendered(Announce, r)
	data, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	Expect(string(data)).To(HavePrefix("earlier\n## webmcptest: "))
	return annotations, string(data)
}

func everyOutcome(strict bool) *result.Report {
	report := &result.Report{Run: result.Run{Strict: strict, Contract: "my app.yaml"}}
	for _, o := range []result.Outcome{result.Pass, result.Fail, result.Error, result.Warn, result.Known, result.Skipped, result.NotApplicable} {
		report.Cases = append(report.Cases, result.Case{ID: string(o), Rule: "journey", Profile: "contract", Outcome: o, Message: "about " + string(o)})
	}
	report.Judge()
	return report
}

var _ = Describe("The formats for CI", func() {
	BeforeEach(func() { GinkgoT().Setenv("GITHUB_WORKSPACE", "..") })

	It("sorts outcomes into JUnit's failures, errors and skips", func() {
		suites := junit(everyOutcome(false))
		Expect(suites.junitCounts).To(Equal(junitCounts{Tests: 7, Failures: 1, Errors: 1, Skipped: 4}))
		Expect(suites.Suites[0].junitCounts).To(Equal(suites.junitCounts))
		Expect(suites.Suites[0].Cases[2]).To(Equal(junitCase{
			Name: "error", Class: "contract.journey", Time: "0.000", Error: &junitProblem{"about error", "about error\n"},
		}))
		Expect(junit(everyOutcome(true)).Failures).To(Equal(2))
	})

	It("gives each SARIF result a level and a place", func() {
		report := everyOutcome(false)
		report.Cases[1].Source = staleTool.Source
		Expect(sarif(report, ".results[*].level")).To(HaveExactElements("error", "error", "warning", "note"))
		Expect(sarif(report, ".results[0:2]..uri")).To(HaveExactElements("reports/webmcp.yaml", "reports/my%20app.yaml"))
		Expect(sarif(report, ".results[0:2]..startLine")).To(HaveExactElements(41.0, 1.0))
		Expect(sarif(report, ".results[?@.suppressions].level")).To(HaveExactElements("note"))
		Expect(sarif(report, ".tool.driver.rules[*].id")).To(HaveExactElements("journey"))
	})

	It("annotates a cause once, on its line, from the workspace", func() {
		twin := staleTool
		twin.ID = "twin"
		annotations, summary := announced(judged(staleTool, twin))
		Expect(annotations).To(HavePrefix("::error file=reports/webmcp.yaml,line=41,title=exact-tools/switching editors/traveler::"))
		Expect(strings.Count(annotations, "\n")).To(Equal(1))
		Expect(summary).To(And(ContainSubstring("| contract | fail |"), ContainSubstring("0 passed, 2 failed"), ContainSubstring("    twin\n")))

		GinkgoT().Setenv("GITHUB_WORKSPACE", GinkgoT().TempDir())
		Expect(rendered(Announce, judged(staleTool))).To(HavePrefix("::error title="))
		GinkgoT().Setenv("GITHUB_ACTIONS", "")
		Expect(rendered(Announce, judged(staleTool))).To(BeEmpty())
	})

	It("keeps a step summary within GitHub's limit", func() {
		cases := make([]result.Case, 100)
		for i := range cases {
			cases[i] = result.Case{Outcome: result.Fail, Message: strings.Repeat("東", 4000+i)}
		}
		_, summary := announced(judged(cases...))
		Expect(len(summary)).To(BeNumerically("<", 1<<20))
		Expect(summary).To(HaveSuffix("70 more causes.\n"))
	})

	DescribeTable("says when a run with no failed case is not a whole pass",
		func(change func(*result.Report), said string, failures int) {
			report := judged(result.Case{ID: "a", Profile: "contract", Outcome: result.Pass})
			change(report)
			report.Judge()
			annotations, stepSummary := announced(report)
			for _, out := range []string{summary(report), stepSummary, rendered(renderJUnit, report)} {
				Expect(out).To(ContainSubstring(said))
			}
			Expect(junit(report).Errors).To(Equal(failures))
			Expect(strings.Count(annotations, "::error")).To(Equal(failures))
			Expect(sarif(report, ".results[*]")).To(HaveLen(failures))
			Expect(sarif(report, "..executionSuccessful")).To(HaveExactElements(failures == 0))
			if report.Verdict != result.Conforms {
				Expect(summary(report) + stepSummary).NotTo(MatchRegexp(`[:|] pass\b`))
			}
		},
		Entry("broken", func(r *result.Report) { r.Problem = "the browser ended" }, "the browser ended", 1),
		Entry("interrupted", func(r *result.Report) { r.Run.Interrupted = true }, "was interrupted", 1),
		Entry("empty", func(r *result.Report) { r.Cases = nil }, "no case ran", 1),
		Entry("skipping", func(r *result.Report) { r.Cases[0].Outcome = result.Skipped }, "1 case could not be reached", 1),
		Entry("a shard", func(r *result.Report) { r.Run.Shard = &result.Shard{Index: 2, Count: 3} }, "shard 2/3", 0),
		Entry("a selection", func(r *result.Report) { r.Run.Selection = "--failed" }, "chosen by --failed", 0),
	)
})
