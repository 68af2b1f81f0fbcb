package demo_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/rules"
)

func TestDemo(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Demo")
}

// provedHere lists the rules that the reference app has faults for.
func provedHere() []harness.Rule {
	return slices.DeleteFunc(rules.All(), func(r harness.Rule) bool {
		return r.Profile != "contract" && r.Profile != "workflow"
	})
}

func ruleIDs() (ids []string) {
	for _, r := range provedHere() {
		ids = append(ids, r.ID)
	}
	return ids
}

// run runs the demo's plan, once narrow has had its way with it.
func run(ctx context.Context, config demo.Config, catalogue []harness.Rule, narrow func(*harness.Plan)) *result.Report {
	GinkgoHelper()
	var options harness.Options
	config.Database = "sqlite"
	c, err := demo.Load(config, &options)
	Expect(err).NotTo(HaveOccurred())
	plan := harness.NewPlan(c, catalogue)
	narrow(plan)
	report := harness.Run(ctx, plan, options, nil)
	Expect(report.Problem).To(BeEmpty())
	return report
}

// rulesWith lists the rules that have a case with one of the outcomes.
func rulesWith(report *result.Report, outcomes ...result.Outcome) (ids []string) {
	for _, c := range report.Cases {
		if slices.Contains(outcomes, c.Outcome) && !slices.Contains(ids, c.Rule) {
			ids = append(ids, c.Rule)
		}
	}
	return ids
}

// troubles describes each case that did not pass.
func troubles(report *result.Report) string {
	var text strings.Builder
	for _, c := range report.Cases {
		if c.Outcome != result.Pass {
			fmt.Fprintf(&text, "%s %s: %s\n", c.Outcome, c.ID, c.Message)
		}
	}
	return text.String()
}
