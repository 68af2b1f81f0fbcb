package demo_test

import (
	"os"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/rules"
)

var fullMatrix = os.Getenv("WEBMCPTEST_FULL_MATRIX") == "1"

// The app has nothing left to do once it has settled, so a broken expectation need not wait long.
const stepTimeout = 500 * time.Millisecond

var _ = Describe("the correct app", func() {
	It("passes every rule when navigation is the way in", func(ctx SpecContext) {
		report := run(ctx, demo.Config{}, rules.All(), func(*harness.Plan) {})
		Expect(rulesWith(report, result.Fail, result.Warn, result.Error, result.Skipped)).To(BeEmpty(), troubles(report))
		Expect(rulesWith(report, result.Pass)).To(ContainElements(ruleIDs()))
	})

	It("passes when tools are the way in", func(ctx SpecContext) {
		report := run(ctx, demo.Config{Entry: "tools"}, rules.All(), func(plan *harness.Plan) {
			if fullMatrix {
				// Its contract leaves the editors' workflows to the other design's, so borrow them.
				navigation, err := demo.Load(demo.Config{}, &harness.Options{})
				Expect(err).NotTo(HaveOccurred())
				plan.Contract.Workflows = navigation.Workflows
				*plan = *harness.NewPlan(plan.Contract, plan.Rules)
			}
		})
		Expect(rulesWith(report, result.Fail, result.Warn, result.Error, result.Skipped)).To(BeEmpty(), troubles(report))
		Expect(rulesWith(report, result.Pass)).To(ContainElements("exact-tools", "journey", "entry-path"))
	})
})

var _ = Describe("the fault matrix", func() {
	for _, fault := range demo.Faults() {
		It(fault.Name+" is caught by "+fault.Rule, func(ctx SpecContext) {
			unrelated := unrelatedTo(fault)
			if !fullMatrix {
				unrelated = neighbours(fault.Rule, unrelated)
			}
			report := run(ctx, demo.Config{Fault: fault.Name}, provedHere(), func(plan *harness.Plan) {
				plan.Contract.Timeouts.Step = stepTimeout
				if !fullMatrix {
					Expect(plan.Select(append(unrelated, fault.Rule), nil)).To(Succeed())
				}
				// The two editors share their code, so one of them is enough to judge the other rules by.
				plan.Cases = slices.DeleteFunc(plan.Cases, func(c harness.Case) bool {
					return ofEventWorkflow(c) && (!fullMatrix || c.Rule().ID != fault.Rule)
				})
			})
			GinkgoWriter.Print(troubles(report))

			broken := rulesWith(report, result.Fail, result.Warn)
			Expect(broken).To(ContainElement(fault.Rule))
			Expect(rulesWith(report, result.Error)).NotTo(ContainElement(fault.Rule))
			unchecked := without(rulesWith(report, result.Error, result.Skipped), broken)
			GinkgoWriter.Printf("%s breaks %v and blocks %v\n", fault.Name, broken, unchecked)
			if fullMatrix {
				Expect(without(broken, []string{fault.Rule})).To(ConsistOf(fault.Also))
				Expect(unchecked).To(ConsistOf(fault.Blocks))
			} else {
				Expect(slices.Concat(broken, unchecked)).To(ConsistOf(fault.Rule))
			}
			Expect(rulesWith(report, result.Pass)).To(ContainElements(unrelated))
		})
	}
})

func unrelatedTo(fault demo.Fault) []string {
	return without(ruleIDs(), slices.Concat([]string{fault.Rule}, fault.Also, fault.Blocks))
}

// neighbours picks the nearest candidate on each side of a rule in the catalogue. Those check the
// most similar things, so they are the likeliest to be dragged down with it.
func neighbours(rule string, candidates []string) []string {
	ids := ruleIDs()
	next, _ := slices.BinarySearchFunc(candidates, slices.Index(ids, rule), func(id string, place int) int {
		return slices.Index(ids, id) - place
	})
	return slices.Clone(candidates[max(next-1, 0):min(next+1, len(candidates))])
}

func ofEventWorkflow(c harness.Case) bool {
	workflow, _, _ := strings.Cut(c.Name, "/")
	return c.Rule().Profile == "workflow" && workflow == "event"
}

func without(ids, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(unwanted, id) })
}
