package demo_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/explore"
	"github.com/webmcptest/webmcptest/suites/rules"
)

var _ = Describe("the replay of a deep fault", func() {
	for _, fault := range demo.DeepFaults() {
		replay := func(ctx context.Context, config demo.Config) *result.Report {
			return run(ctx, config, explore.ReplayRules(), func(plan *harness.Plan) {
				plan.Contract.Timeouts.Step = stepTimeout
				plan.Contract.Replay = &contract.Replay{Path: fault.Name, As: "traveler", Moves: fault.Moves}
			})
		}

		It("fails at its last move with "+fault.Name, func(ctx SpecContext) {
			report := replay(ctx, demo.Config{Fault: fault.Name})
			lastMove := fmt.Sprintf("%d. %s", len(fault.Moves), fault.Moves[len(fault.Moves)-1])
			Expect(report.Cases).To(ConsistOf(And(
				HaveField("Outcome", result.Fail),
				HaveField("Message", And(ContainSubstring(fault.Invariant), ContainSubstring(lastMove))),
			)), troubles(report))
		})

		It("passes without "+fault.Name, func(ctx SpecContext) {
			report := replay(ctx, demo.Config{})
			Expect(report.Cases).To(ConsistOf(HaveField("Outcome", result.Pass)), troubles(report))
		})
	}
})

var _ = Describe("exploration", Label("exploration"), Ordered, ContinueOnFailure, func() {
	const seeds = 10
	table := "| Fault | Seeds that found it | Median moves | Median seconds | Longest shrunk sequence |\n|---|---|---|---|---|\n"

	BeforeAll(func() {
		if os.Getenv("WEBMCPTEST_EXPLORATION") != "1" {
			Skip("make exploration runs this")
		}
	})
	AfterAll(func() { AddReportEntry("Deep faults", "\n"+table) })

	It("raises no alarm in 10,000 moves on the correct app", func(ctx SpecContext) {
		var options harness.Options
		c, err := demo.Load(demo.Config{Database: "sqlite"}, &options)
		Expect(err).NotTo(HaveOccurred())
		report, err := explore.Run(ctx, c, explore.Config{Seed: 1, Steps: 10_000}, options)
		Expect(err).NotTo(HaveOccurred())
		Expect(report.Verdict).To(Equal(result.Conforms), troubles(report))
		Expect(report.Exploration.Moves).To(Equal(10_000))
	})

	for _, fault := range demo.DeepFaults() {
		It("is needed for "+fault.Name+", which the catalogue misses", func(ctx SpecContext) {
			report := run(ctx, demo.Config{Fault: fault.Name}, rules.All(), func(*harness.Plan) {})
			Expect(rulesWith(report, result.Fail, result.Warn, result.Error, result.Skipped)).To(BeEmpty(), troubles(report))
			Expect(rulesWith(report, result.Pass)).To(ContainElements(ruleIDs()))
		})

		It("finds and shrinks "+fault.Name, func(ctx SpecContext) {
			var moves, seconds, lengths []float64
			for seed := uint64(1); seed <= seeds; seed++ {
				report, toAlarm := search(ctx, fault, seed)
				sequence := report.Exploration.Sequence
				GinkgoWriter.Printf("%s, seed %d: %d moves, %.1f s, %q\n", fault.Name, seed, report.Exploration.Moves, toAlarm.Seconds(), sequence)
				if sequence == nil {
					Expect(report.Cases).To(HaveEach(HaveField("Outcome", result.Pass)), troubles(report))
					continue
				}
				Expect(troubles(report)).To(ContainSubstring("It must always hold that"))
				moves, seconds = append(moves, float64(report.Exploration.Moves)), append(seconds, toAlarm.Seconds())
				lengths = append(lengths, float64(len(sequence)))
			}
			Expect(lengths).NotTo(BeEmpty())
			table += fmt.Sprintf("| `%s` | %d of %d | %.0f | %.1f | %.0f |\n", fault.Name, len(lengths), seeds, median(moves), median(seconds), slices.Max(lengths))
			Expect(len(lengths)).To(BeNumerically(">=", seeds-1))
			Expect(lengths).To(HaveEach(And(BeNumerically(">", 3), BeNumerically("<=", 8))), "a create and at least three moves more, eight at most")
		})
	}
})

// search explores the faulty app for 30 s, and tells how long it was until shrinking began.
func search(ctx context.Context, fault demo.DeepFault, seed uint64) (report *result.Report, toAlarm time.Duration) {
	GinkgoHelper()
	var options harness.Options
	c, err := demo.Load(demo.Config{Fault: fault.Name, Database: "sqlite"}, &options)
	Expect(err).NotTo(HaveOccurred())
	start := time.Now()
	report, err = explore.Run(ctx, c, explore.Config{Seed: seed, For: 30 * time.Second, Progress: func(news string) {
		if toAlarm == 0 && strings.HasPrefix(news, "shrinking") {
			toAlarm = time.Since(start)
		}
	}}, options)
	Expect(err).NotTo(HaveOccurred())
	Expect(report.Problem).To(BeEmpty())
	return report, toAlarm
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
