// Package fixturetest runs contracts against the pages in fixtures/, for the project's own specs.
package fixturetest

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// Dir is the folder of a fixture.
func Dir(name string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "fixtures", name)
}

// Parse reads a contract as if it were saved in a fixture's folder, with that folder as its app.
func Parse(fixture, text string) *contract.Contract {
	ginkgo.GinkgoHelper()
	if !strings.Contains(text, "app:") {
		text += "\napp: {static: .}\n"
	}
	c, err := contract.Parse(filepath.Join(Dir(fixture), "webmcp.yaml"), []byte(text))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return c
}

// Options serves a fixture through Handler. Fixtures mostly wait, so many workers pay off.
func Options(fixture string) harness.Options {
	return harness.Options{Workers: 6, Serve: func(context.Context, string) (http.Handler, error) { return Handler(Dir(fixture)), nil }}
}

// Run runs the whole catalogue for a contract against a fixture.
func Run(fixture, text string) *result.Report {
	ginkgo.GinkgoHelper()
	report := harness.Run(context.Background(), harness.NewPlan(Parse(fixture, text), rules.All()), Options(fixture), nil)
	gomega.Expect(report.Problem).To(gomega.BeEmpty())
	return report
}

// Case returns the case of a report that has an id.
func Case(report *result.Report, id string) result.Case {
	ginkgo.GinkgoHelper()
	i := slices.IndexFunc(report.Cases, func(c result.Case) bool { return c.ID == id })
	gomega.Expect(i).To(gomega.BeNumerically(">=", 0), "the report has no case %s", id)
	return report.Cases[i]
}

// Journey is a few steps and what must come of them.
type Journey struct {
	Name string
	// Steps is a YAML list, in flow style.
	Steps string
	// Rule is the rule whose case is judged (by default "journey"), and Outcome what it must be (by
	// default a pass, and then so must the journey's other case be). Says is part of its message.
	Rule    string
	Outcome result.Outcome
	Says    string
}

// DescribeJourneys runs journeys side by side in one browser, and makes a spec of each. The
// preamble holds the contract's other keys.
func DescribeJourneys(subject, fixture, preamble string, journeys ...Journey) bool {
	return ginkgo.Describe(subject, ginkgo.Ordered, ginkgo.ContinueOnFailure, func() {
		var report *result.Report
		ginkgo.BeforeAll(func() {
			text := preamble + "\njourneys:\n"
			for _, j := range journeys {
				text += fmt.Sprintf("  %q:\n    steps: [%s]\n", j.Name, strings.ReplaceAll(j.Steps, "\n", " "))
			}
			report = Run(fixture, text)
		})
		for _, j := range journeys {
			ginkgo.It(j.Name, func() { j.expect(report) })
		}
	})
}

func (j Journey) expect(report *result.Report) {
	subject := "/" + j.Name + "/" + contract.Anonymous
	if j.Outcome == "" {
		Case(report, "journey"+subject)
		for _, c := range report.Cases {
			if c.ID == c.Rule+subject {
				gomega.Expect(c.Outcome).To(gomega.Equal(result.Pass), c.Message)
			}
		}
		return
	}
	if j.Rule == "" {
		j.Rule = "journey"
	}
	c := Case(report, j.Rule+subject)
	gomega.Expect(c.Outcome).To(gomega.Equal(j.Outcome), c.Message)
	gomega.Expect(c.Message).To(gomega.ContainSubstring(j.Says))
}
