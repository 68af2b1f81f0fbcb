package harness_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// Run checks a contract with no test framework.
func ExampleRun() {
	shop, err := contract.Load("../fixtures/shop/webmcp.yaml")
	if err != nil {
		log.Fatal(err)
	}
	plan := harness.NewPlan(shop, rules.All())
	if err := plan.Select([]string{"journey"}, nil); err != nil {
		log.Fatal(err)
	}

	report := harness.Run(context.Background(), plan, harness.Options{}, nil)
	for _, c := range report.Cases {
		fmt.Println(c.Outcome, c.ID)
	}
	// Output:
	// pass journey/adding to the cart/anonymous
}

// A rule with Cases takes steps of its own.
func ExampleRule_cases() {
	reload := harness.Rule{
		ID: "tools-survive-reload", Profile: "team", Level: harness.Must,
		Holds: "A page offers the same tools after a reload.",
		Fix:   "Register tools from the route, not from the click that led to it.",
		Cases: func(c *contract.Contract) (cases []harness.Case) {
			for _, page := range c.Pages {
				cases = append(cases, harness.Case{Name: page.Name, Position: page.Position, Run: func(t *harness.T) {
					visitor := t.Actor("")
					visitor.Visit(page.Path)
					visitor.Reload()
					visitor.At(page.Name)
				}})
			}
			return cases
		},
	}
	shop, err := contract.Load("../fixtures/shop/webmcp.yaml")
	if err != nil {
		log.Fatal(err)
	}

	report := harness.Run(context.Background(), harness.NewPlan(shop, []harness.Rule{reload}), harness.Options{}, nil)
	for _, c := range report.Cases {
		fmt.Println(c.Outcome, c.ID)
	}
	// Output:
	// pass tools-survive-reload/home
}

// A rule with Watch judges what the cases of other rules saw.
func ExampleRule_watch() {
	naming := harness.Rule{
		ID: "no-search-tools", Profile: "team", Level: harness.Must,
		Holds: "A tool that looks things up is named find_, never search_.",
		Fix:   "Rename the tool.",
		Needs: "a page with a tool",
		Watch: func(seen *harness.Observed) (findings []harness.Finding, applies bool) {
			for _, tool := range seen.Tools() {
				if strings.HasPrefix(tool.Name, "search_") {
					findings = append(findings, harness.Finding{Subject: tool.Name, Message: "its name starts with search_"})
				}
			}
			return findings, len(seen.Tools()) > 0
		},
	}
	shop, err := contract.Load("../fixtures/shop/webmcp.yaml")
	if err != nil {
		log.Fatal(err)
	}

	report := harness.Run(context.Background(), harness.NewPlan(shop, append(rules.All(), naming)), harness.Options{}, nil)
	for _, c := range report.Cases {
		if c.Rule == naming.ID {
			fmt.Println(c.Outcome, c.ID)
		}
	}
	fmt.Println("verdict:", report.Verdict)
	// Output:
	// fail no-search-tools/search_products
	// verdict: fail
}
