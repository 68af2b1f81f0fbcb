package suites_test

import (
	"context"
	"fmt"
	"log"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites"
)

// The matchers serve in a rule's cases as they do in a Ginkgo spec.
func Example_matchers() {
	cart := harness.Rule{
		ID: "cart", Profile: "team", Level: harness.Must,
		Holds: "The tool and the page count the cart alike.",
		Cases: func(*contract.Contract) []harness.Case {
			return []harness.Case{
				{Name: "one item", Run: func(t *harness.T) {
					visitor := t.Actor("")
					visitor.Visit("/")
					t.Expect(visitor).To(suites.HaveExactTools("search_products", "add_to_cart"))

					answer := visitor.Call("add_to_cart", harness.Input{"productId": 7})
					t.Expect(answer).To(suites.HaveResult(suites.Fields{"items": 1}))
					t.Expect(answer).To(suites.AgreeOn(suites.Agreement{Name: "items", Tool: "$.items", Page: "testid=cart-count"}))
				}},
				{Name: "a wrong claim", Run: func(t *harness.T) {
					visitor := t.Actor("")
					visitor.Visit("/")
					t.Expect(visitor).To(suites.ShowValue("testid=cart-count", 2))
				}},
			}
		},
	}
	shop, err := contract.Load("../fixtures/shop/webmcp.yaml")
	if err != nil {
		log.Fatal(err)
	}

	report := harness.Run(context.Background(), harness.NewPlan(shop, []harness.Rule{cart}), harness.Options{}, nil)
	for _, c := range report.Cases {
		fmt.Printf("%s %s %q\n", c.Outcome, c.ID, c.Message)
	}
	// Output:
	// pass cart/one item ""
	// fail cart/a wrong claim "testid=cart-count on the page: expected 2, got \"0\""
}
