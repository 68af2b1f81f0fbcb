package demo_test

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	workbench "github.com/webmcptest/webmcptest/reference-app"
	"github.com/webmcptest/webmcptest/suites/demo"
)

var _ = Describe("the list of faults", func() {
	It("has each fault of the app once", func() {
		var names []string
		for _, fault := range demo.Faults() {
			names = append(names, fault.Name)
		}
		for _, fault := range demo.DeepFaults() {
			names = append(names, fault.Name)
		}
		Expect(names).To(ConsistOf(workbench.FaultNames()))
	})

	It("has a fault for every rule of the contract and workflow profiles", func() {
		var proved []string
		for _, fault := range demo.Faults() {
			proved = append(proved, fault.Rule)
			Expect(ruleIDs()).To(ContainElements(append(append(fault.Also, fault.Rule), fault.Blocks...)), fault.Name)
		}
		Expect(without(ruleIDs(), proved)).To(BeEmpty())
	})

	It("is given in the error for an unknown fault", func() {
		_, err := demo.Load(demo.Config{Fault: "keep-tools"}, &harness.Options{})
		Expect(err).To(MatchError(ContainSubstring(`unknown fault "keep-tools"`)))
		Expect(strings.Fields(err.Error())).To(ContainElements(workbench.FaultNames()))
	})

	It("is the table in the docs", func() {
		const path, heading = "../../docs/faults.md", "## The faults\n\n"
		page, err := os.ReadFile(path)
		Expect(err).NotTo(HaveOccurred())
		prose, table, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), heading)
		Expect(found).To(BeTrue())
		if os.Getenv("WEBMCPTEST_UPDATE_DOCS") == "1" {
			table = faultTable()
			Expect(os.WriteFile(path, []byte(prose+heading+table), 0o644)).To(Succeed())
		}
		Expect(table).To(Equal(faultTable()), "Run this test with WEBMCPTEST_UPDATE_DOCS=1.")
	})
})

var _ = It("names the entry designs when given an unknown one", func() {
	_, err := demo.Load(demo.Config{Entry: "links"}, &harness.Options{})
	Expect(err).To(MatchError(`unknown entry "links": use navigation or tools`))
})

func faultTable() string {
	code := func(ids []string) string {
		if len(ids) == 0 {
			return ""
		}
		return "`" + strings.Join(ids, "`, `") + "`"
	}
	var table strings.Builder
	table.WriteString("| Fault | Mistake | Caught by | Also breaks | Blocks |\n|---|---|---|---|---|\n")
	for _, f := range demo.Faults() {
		fmt.Fprintf(&table, "| `%s` | %s | `%s` | %s | %s |\n", f.Name, f.Mistake, f.Rule, code(f.Also), code(f.Blocks))
	}
	return table.String()
}
