package reports

import (
	"net/url"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/htmlreport"
)

const (
	control = `[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}\x{2028}]|##\w*\[`
	command = `(?m)^[\s\pZ]*::`
)

// saturated is a report with a text wherever an app or a contract could put one.
func saturated(text string) *result.Report {
	c := result.Case{
		ID: text, Rule: text, Profile: text, Message: text, Fix: text, Rerun: text, Reason: text, Show: true,
		Source: &result.Source{File: text, Line: 1, Text: text},
	}
	c.Contexts = []result.Context{{Role: text, URL: text, Tools: []string{text}, Missing: []string{text}}}
	c.Calls = []result.Call{{Tool: text, Input: text, Output: text}}
	readings := []result.Reading{{Surface: text, Value: text}, {Surface: "list", Value: []string{text}}}
	c.Checks = []result.CrossCheck{{Title: text, Facts: []result.Fact{{Name: text, Readings: readings}, {Name: text, Readings: readings, Agrees: true}}}}
	report := everyOutcome(false)
	for i := range report.Cases {
		c.Outcome = report.Cases[i].Outcome
		report.Cases[i] = c
	}
	report.Problem, report.Run = text, result.Run{Contract: text, Browser: text, Database: text, Selection: text, Notes: []string{text}}
	report.Rules = map[string]result.Rule{text: {Level: "must", Holds: text, Why: text, Fix: text, Source: text}}
	report.Judge()
	return report
}

// outsideFences gives the lines that Markdown would interpret.
func outsideFences(markdown string) (lines []string) {
	fence := ""
	for line := range strings.SplitSeq(markdown, "\n") {
		switch {
		case fence != "":
			if strings.HasPrefix(strings.TrimSpace(line), fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, "text")
		case line != "":
			lines = append(lines, line)
		}
	}
	return lines
}

var _ = DescribeTable("An app's text stays text in every format",
	func(text, shown string) {
		report := saturated(text)

		By("the terminal")
		var plain, live strings.Builder
		for _, c := range report.Cases {
			NewTerminal(&plain).Case(c)
			(&Terminal{w: &live, columns: func() int { return 200 }}).Case(c)
		}
		for _, out := range []string{plain.String(), live.String(), summary(report)} {
			Expect(out).To(And(ContainSubstring(shown), Not(MatchRegexp(control+"|"+command))))
		}

		By("JUnit")
		suites := junit(report)
		Expect(suites.Suites[1].Cases).To(HaveLen(len(report.Cases)))
		failed := suites.Suites[1].Cases[1]
		Expect([]string{failed.Name, failed.Failure.Text}).To(HaveEach(And(ContainSubstring(shown), Not(MatchRegexp(control)))))

		By("SARIF")
		Expect(sarif(report, "..text")).To(HaveEach(Not(MatchRegexp(control + `|\]\(|[^{]\{0\}`))))
		Expect(sarif(report, ".results[*]")).To(HaveLen(5))

		By("annotations")
		annotations, stepSummary := announced(report)
		lines := strings.Split(strings.TrimSuffix(annotations, "\n"), "\n")
		Expect(lines).To(HaveLen(3))
		for _, line := range lines {
			Expect(line).To(And(MatchRegexp(`^::(error|warning) (file=[^:,]*,line=1,)?title=[^:,]*::`), Not(MatchRegexp(control))))
		}
		Expect(url.PathUnescape(lines[1])).To(ContainSubstring(shown))

		By("the step summary")
		Expect(outsideFences(stepSummary)).To(HaveExactElements(
			"earlier", "## webmcptest: error", "| Profile | Verdict |", "|---|---|", MatchRegexp(`^\| (\\[[:punct:]]|[^[:punct:]])+ \| fail \|$`),
		))
		Expect(stepSummary).To(And(ContainSubstring(shown), Not(MatchRegexp(control))))

		By("HTML and JSON")
		Expect(rendered(htmlreport.Render, report)).NotTo(ContainSubstring("<img src=x"))
		dir := GinkgoT().TempDir()
		Expect(WriteFiles(dir, report)).To(Succeed())
		Expect(Read(dir)).To(HaveField("Problem", strings.ToValidUTF8(text, "\ufffd")))
	},
	Entry("an escape sequence", "\x1b[2Jx\u009b\x00", `\x1b[2Jx\u009b\x00`),
	Entry("a carriage return", "a\rPASS", `a\rPASS`),
	Entry("a bidi override", "a\u202eb\u2028", `a\u202eb\u2028`),
	Entry("bytes that XML cannot hold", "a\xffb\uffff", "a\ufffdb"),
	Entry("a workflow command", "\u00a0::error::x", `\::error::x`),
	Entry("a command on a later line", "a\n::error::x", `a\n::error::x`),
	Entry("an encoded line break", "a%0A::error file=b,line=2::x", "a%0A::error file=b,line=2::x"),
	Entry("inline commands", "a ##[error] ##vso[task.complete]", `##\[error] ##vso\[task`),
	Entry("markup", `]]></failure></script><img src=x>&amp;"`, `]]></failure></script><img src=x>&amp;"`),
	Entry("Markdown", "a | [b](c) {0}\n````\n# d", "a | [b](c) {0}"),
)
