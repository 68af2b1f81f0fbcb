// A whole suite to copy: a contract, two rules of the team's own, and a spec written in Go.
package example_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites"
	"github.com/webmcptest/webmcptest/suites/rules"
)

var survivesReload = harness.Rule{
	ID: "tools-survive-reload", Profile: "team", Level: harness.Must,
	Holds: "A page offers the same tools after a reload.",
	Fix:   "Register tools from the route, not from the click that led to it.",
	Cases: func(c *contract.Contract) (cases []harness.Case) {
		for _, page := range c.Pages {
			cases = append(cases, harness.Case{Name: page.Name, Position: page.Position, Run: func(t *harness.T) {
				visitor := t.Actor("")
				visitor.Visit(page.Path)
				visitor.Reload()
				t.Expect(visitor).To(suites.BeAt(page.Name))
			}})
		}
		return cases
	},
}

var noDebugTools = harness.Rule{
	ID: "no-debug-tools", Profile: "team", Level: harness.Must,
	Holds: "No page offers a debugging tool.",
	Fix:   "Leave the tool out of the production build.",
	Needs: "a page with a tool",
	Watch: func(seen *harness.Observed) (findings []harness.Finding, applies bool) {
		for _, tool := range seen.Tools() {
			if strings.HasPrefix(tool.Name, "debug_") {
				findings = append(findings, harness.Finding{Subject: tool.Name, Message: "it is a debugging tool"})
			}
		}
		return findings, len(seen.Tools()) > 0
	},
}

var shop = suites.Describe("../../fixtures/shop/webmcp.yaml", suites.Config{
	Rules: append(rules.All(), survivesReload, noDebugTools),
})

var _ = It("adds to the cart", func() {
	visitor := shop.Actor("")
	visitor.Visit("/")
	Expect(visitor).To(suites.HaveExactTools("search_products", "add_to_cart"))

	answer := visitor.Call("add_to_cart", harness.Input{"productId": 7})
	Expect(answer).To(suites.HaveResult(suites.Fields{"items": 1}))
	Expect(visitor).To(suites.ShowValue("testid=cart-count", 1))
})

func TestShop(t *testing.T) { suites.Run(t, "Shop") }
