package harness_test

import (
	"context"
	"net/http"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

// panicking is a run of two cases, in which an entry plants a panic.
type panicking struct {
	plan     *harness.Plan
	options  harness.Options
	progress func(result.Case)
}

var _ = DescribeTable("a panic gives a report that is no pass, and leaves no folder",
	func(ctx SpecContext, verdict result.Verdict, passes int, plant func(*panicking)) {
		temp := GinkgoT().TempDir()
		GinkgoT().Setenv("TMPDIR", temp)
		run := panicking{
			plan:    planOf("fragile", "database: {engine: sqlite}\njourneys: {a: {steps: [{visit: /}]}, b: {steps: [{visit: /}]}}"),
			options: fixturetest.Options("fragile"),
		}
		Expect(run.plan.Select([]string{"journey"}, nil)).To(Succeed())
		run.options.Workers = 1
		plant(&run)

		report := harness.Run(ctx, run.plan, run.options, run.progress)
		Expect(report.Verdict).To(Equal(verdict))
		Expect(report.Problem + report.Cases[0].Message).To(ContainSubstring("planted"))
		for _, c := range report.Cases {
			if c.Outcome == result.Pass {
				passes--
			}
		}
		Expect(passes).To(BeZero(), "%+v", report.Cases)
		Expect(os.ReadDir(temp)).To(BeEmpty())
	},
	Entry("in a case", result.Fails, 1, func(r *panicking) {
		r.plan.Cases[0].Run = func(t *harness.T) { t.Actor(""); panic("planted") }
	}),
	Entry("in a judge", result.Broken, 1, func(r *panicking) {
		r.plan.Cases[0].Judge = func(*harness.Trial) *harness.Failure { panic("planted") }
	}),
	Entry("in a watching rule", result.Broken, 0, func(r *panicking) {
		r.plan.Watch = []harness.Rule{{ID: "w", Watch: func(*harness.Observed) ([]harness.Finding, bool) { panic("planted") }}}
	}),
	Entry("in showing progress", result.Broken, 2, func(r *panicking) { r.progress = func(result.Case) { panic("planted") } }),
	Entry("in planning more", result.Broken, 2, func(r *panicking) { r.plan.More = func() { panic("planted") } }),
	Entry("in starting the app", result.Broken, 0, func(r *panicking) {
		r.options.Serve = func(context.Context, string) (http.Handler, error) { panic("planted") }
	}),
)
