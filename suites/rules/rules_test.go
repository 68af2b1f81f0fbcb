package rules_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/rules"
)

var update = flag.Bool("update", false, "write docs/rules.md from the catalogue")

func TestRules(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Rules")
}

func reference() string {
	var page strings.Builder
	page.WriteString("# Rules\n\nEach profile has a verdict of its own. A broken *must* fails the run; a broken *should* warns, and fails only with\n" +
		"`--strict`. `webmcptest rules ID` prints the same text. This page is generated: `go test ./suites/rules -update`.\n")
	profile := ""
	for _, rule := range rules.All() {
		if rule.Profile != profile {
			profile = rule.Profile
			fmt.Fprintf(&page, "\n## Profile %s\n", profile)
		}
		fmt.Fprintf(&page, "\n### %s\n\n*%s*. %s\n\n- **Why:** %s\n- **Fix:** %s\n- **Source:** %s\n", rule.ID, rule.Level, rule.Holds, rule.Why, rule.Fix, rule.Source)
	}
	return page.String()
}

var _ = Describe("the catalogue", func() {
	It("explains each rule", func() {
		for _, rule := range rules.All() {
			Expect([]string{rule.Holds, rule.Why, rule.Fix, rule.Source}).To(HaveEach(MatchRegexp(`\w.*[.?]$`)), rule.ID)
		}
	})

	It("is what the reference says", func() {
		const path = "../../docs/rules.md"
		if *update {
			Expect(os.WriteFile(path, []byte(reference()), 0o644)).To(Succeed())
		}
		Expect(os.ReadFile(path)).To(BeEquivalentTo(reference()), "run: go test ./suites/rules -update")
	})

	DescribeTable("names the key that a rule lacks",
		func(keys, id, message string) {
			c := fixturetest.Parse("answers", "pages: {note: {path: /$id, tools: []}}\nworkflows: {note: {page: note, create: [{visit: /1}], "+keys+"}}")
			Expect(harness.NewPlan(c, rules.All()).Cases).To(ContainElement(And(
				HaveField("ID()", id), HaveField("NotApplicable", message))))
		},
		Entry(nil, "", "prepare-refuses-dirty/note", "needs workflows.note.prepare"),
		Entry(nil, "prepare: {call: p}", "prepare-refuses-dirty/note", "needs workflows.note.edit"),
		Entry(nil, "prepare: {call: p}, edit: [{click: x}]", "prepare-refuses-dirty/note", ""),
		Entry(nil, "prepare: {call: p}", "prepare-submits-nothing/note", "needs workflows.note.commits or row"),
		Entry(nil, "prepare: {call: p}", "prepare-refuses-other-record/note", "needs workflows.note.prepare.with to use $id"),
		Entry(nil, "prepare: {call: p, shows: x}", "late-review-after-edit/note", "needs workflows.note.prepare.request"),
		Entry(nil, "update: {call: u, with: $change}", "update-refuses-dirty/note", "needs workflows.note.examples.change"),
		Entry(nil, "", "tool-snapshot", "needs a snapshot: --update-snapshot writes one"),
	)
})
