package harness_test

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

var _ = DescribeTable("generated input, on a page of ours with a frame that is not on loopback",
	func(ctx SpecContext, disposable bool, act func(*harness.Actor), outcome result.Outcome, writes int) {
		var written atomic.Int64
		remote := fixturetest.ServeByName(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				written.Add(1)
			}
			fmt.Fprint(w, `<!doctype html><script>const post = () => fetch("/", {method: "POST"})</script>
				<button onclick="post()">Buy</button> <label>Note <input oninput="post()"></label>`)
		}))
		plan := planOf("controls", fmt.Sprintf("app: {static: ., insecureTLS: true, disposable: %t}\njourneys: {a: {steps: [{visit: /}]}}", disposable))
		Expect(plan.Select([]string{"journey"}, nil)).To(Succeed())
		plan.Cases[0].Run = func(t *harness.T) {
			t.RequireDisposable()
			actor := t.Actor("")
			actor.Visit("/")
			act(actor)
		}
		report := harness.Run(ctx, plan, harness.Options{Serve: func(context.Context, string) (http.Handler, error) {
			return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, `<!doctype html><button>Ours</button><iframe src="%s"></iframe>`, remote)
			}), nil
		}}, nil)
		Expect(report.Cases[0].Outcome).To(Equal(outcome), report.Cases[0].Message)
		Expect(written.Load()).To(BeEquivalentTo(writes))
	},
	Entry("clicks nothing in the frame", false, func(a *harness.Actor) { a.Click("Buy") }, result.Skipped, 0),
	Entry("types nothing in the frame", false, func(a *harness.Actor) { a.Fill("Note", "a") }, result.Skipped, 0),
	Entry("presses no key in the frame", false, func(a *harness.Actor) { a.Click("Ours"); a.Press("Tab"); a.Press("Enter") }, result.Skipped, 0),
	Entry("still reaches the page", false, func(a *harness.Actor) { a.Click("Ours"); a.Press("Enter") }, result.Pass, 0),
	Entry("reaches the frame of a disposable app", true, func(a *harness.Actor) { a.Click("Buy") }, result.Pass, 1),
)
