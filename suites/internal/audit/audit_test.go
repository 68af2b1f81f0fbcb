package audit_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/rules"
)

func TestAudit(t *testing.T) {
	t.Setenv("no_proxy", "*") // every server here is local, whatever its name
	t.Setenv("NO_PROXY", "*")
	RegisterFailHandler(Fail)
	RunSpecs(t, "Audit")
}

// findings lists what a report holds against the app, as messages by "rule outcome".
func findings(report *result.Report) map[string]string {
	GinkgoHelper()
	Expect(report.Problem).To(BeEmpty())
	found := map[string]string{}
	for _, c := range report.Cases {
		if c.Outcome != result.Pass && c.Outcome != result.NotApplicable {
			found[c.Rule+" "+string(c.Outcome)] = c.Message
		}
	}
	return found
}

var _ = Describe("the webmcp profile", func() {
	levels := map[string]harness.Level{}
	for _, rule := range rules.All() {
		if rule.Profile == rules.WebMCP {
			levels[rule.ID] = rule.Level
		}
	}

	It("has a faulty page for every rule", func() {
		for id := range levels {
			Expect(demo.PageFaults()).To(ContainElement(HaveField("Rule", id)))
		}
	})

	for _, fault := range demo.PageFaults() {
		It("catches "+fault.Name+" and passes its look-alike", func() {
			var faulty, correct *result.Report
			var both sync.WaitGroup
			for report, isFaulty := range map[**result.Report]bool{&faulty: true, &correct: false} {
				both.Go(func() {
					options := harness.Options{Workers: 1}
					plan := fault.Audit(isFaulty, &options)
					*report = harness.Run(context.Background(), plan, options, nil)
				})
			}
			both.Wait()

			Expect(findings(correct)).To(BeEmpty())
			Expect(correct.Verdict).To(Equal(result.Conforms))
			outcome := map[harness.Level]string{harness.Must: " fail", harness.Should: " warn"}
			Expect(findings(faulty)).To(HaveKey(fault.Rule + outcome[levels[fault.Rule]]))
			for _, c := range faulty.Cases {
				if c.Rule != fault.Rule && !slices.Contains(fault.Also, c.Rule) {
					Expect(c.Outcome).To(BeElementOf(result.Pass, result.NotApplicable), "%s: %s", c.ID, c.Message)
				}
			}
		})
	}
})
