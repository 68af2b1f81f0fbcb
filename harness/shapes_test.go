package harness_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

var _ = fixturetest.DescribeJourneys("declarative forms", "forms", "",
	journey{Name: "submit themselves", Steps: `{visit: /, tools: [search, book, track]},
		{call: search, with: {words: tea}, expect: {result: {words: tea}, page: {Words: tea}}}`},
	journey{Name: "refuse what their fields do not allow", Steps: `{visit: /}, {call: search, expect: {refused: true}}`},
	journey{Name: "wait for the person", Steps: `{visit: /}, {call: book, with: {guests: 2}, pending: true, expect: {page: {Guests: 2}}},
		{fill: {Guests: 3}}, {click: Confirm}, {await: book, expect: {result: {guests: "3"}}}`},
	journey{Name: "do not answer without the person", Steps: `{visit: /}, {call: book, with: {guests: 2}, within: 200ms}`, Outcome: result.Fail, Says: "book"},
	journey{
		Name: "are cancelled by a reset", Steps: `{visit: /}, {call: book, with: {guests: 2}, pending: true}, {click: Clear}, {await: book}`,
		Outcome: result.Fail, Says: "cancel",
	},
	journey{Name: "answer from the next page", Steps: `{visit: /},
		{call: track, with: {order: A1}, tools: [], expect: {result: {orderStatus: shipped}, url: "/next.html?order=A1"}}`},
)

var _ = fixturetest.DescribeJourneys("apps of many shapes", "shapes", `
pages:
  item: {path: "/hash.html#/items/$id", tools: [item]}`,
	journey{Name: "shadow DOM", Steps: `{visit: /shadow.html}, {fill: {Name: Ada}}, {click: Greet, expect: {page: {testid=greeting: Hello Ada}}},
		{call: greeting, expect: {result: Hello Ada}}`},
	journey{Name: "a hash router", Steps: `{visit: /hash.html, tools: [list]}, {click: Seven, at: item}, {call: item, expect: {result: {id: $id}}},
		{back: true, tools: [list]}, {visit: "/hash.html#/items/8", at: item}`},
	journey{Name: "a hash router that keeps a tool", Steps: `{visit: "/hash.html?fault"}, {click: Seven, at: item}`, Rule: "exact-tools", Outcome: result.Fail, Says: "+ list"},
	journey{Name: "a tool that navigates at once", Steps: `{visit: /moving.html}, {call: go_now, tools: [browse]}`},
	journey{Name: "a tool that answers and then navigates", Steps: `{visit: /moving.html}, {call: go_later, tools: [browse], expect: {result: going}}`},
	journey{Name: "a tool that unregisters itself", Steps: `{visit: /moving.html}, {call: once, tools: [go_now, go_later], expect: {result: done}}`},
	journey{Name: "a service worker", Steps: `{visit: /worker.html, tools: [ask_worker, save]}, {call: ask_worker, expect: {result: the worker}},
		{call: save, expect: {result: saved}}`},
	journey{Name: "holds behind a service worker", Steps: `{visit: /worker.html}, {hold: POST /net/slow},
		{call: save, pending: true, expect: {page: {testid=state: idle}}}, drop, {await: save, expect: {result: lost}},
		{call: ask_worker, expect: {result: the worker}}`},
	journey{Name: "a polyfill", Steps: `{visit: /polyfill.html, tools: [search]}, {call: search, with: {words: tea}, tools: [], expect: {result: {words: tea}}}`},
	journey{Name: "strict mode", Steps: `{visit: /strict.html, tools: [search]}, {call: search, expect: {result: second}}`},
	journey{Name: "a handler that reads the form", Steps: `{visit: /outdated.html}, {fill: {Seats: 4}},
		{call: booking, expect: {agree: {seats: {tool: $.seats, page: Seats}}}}`},
	journey{Name: "a handler that reads outdated state", Steps: `{visit: "/outdated.html?fault"}, {fill: {Seats: 4}},
		{call: booking, expect: {agree: {seats: {tool: $.seats, page: Seats}}}}`, Outcome: result.Fail, Says: `seats: tool 1, page "4"`},
)

var _ = Describe("apps of many shapes", func() {
	It("finds no fault in a polyfill that hands tools on, or in strict mode", func() {
		expectNoFault(fixturetest.Run("shapes", "pages: {a: {path: /polyfill.html, tools: [search]}, b: {path: /strict.html, tools: [search]}}"), result.Warn)
	})

	It("keeps paths under the folder of a site of several pages", func() {
		expectNoFault(runAgainst(serve(fixturetest.Handler(fixturetest.Dir("shapes"))).URL+"/shop/", `
pages: {home: {path: /, tools: [browse]}, cart: {path: /cart.html, tools: [check_out]}}
journeys: {j: {steps: [{visit: /, at: home}, {click: Cart, at: cart, expect: {http: {get: /cart.html, body: {$contains: Your cart}}}}, {back: true, at: home}]}}`))
	})

	DescribeTable("a tool after signing out", func(query string, outcome result.Outcome) {
		report := fixturetest.Run("shapes", `
signIn: [{visit: "/sign-out.html`+query+`"}, {click: Sign in}]
signOut: [{click: Sign out}]
roles: {shopper: {}}
journeys: {j: {as: shopper, steps: [{tools: [orders]}, {signOut: true, tools: []}]}}`)
		Expect(fixturetest.Case(report, "exact-tools/j/shopper").Outcome).To(Equal(outcome))
	}, Entry("has gone", "", result.Pass), Entry("is caught", "?fault", result.Fail))
})

var _ = fixturetest.DescribeJourneys("windows and dialogs", "windows", `
pages:
  main: {path: /, tools: [pay, remove]}
  popup: {path: /popup.html, tools: [approve]}`,
	journey{Name: "keep a popup's tools from its opener", Steps: `{visit: /}, {click: Open, at: main}, {window: popup, tools: [approve]}, {window: main, tools: [pay, remove]}`},
	journey{Name: "settle a popup", Steps: `{visit: /}, {click: Open}, {expect: {storage: {local: {popup: null}}}}`, Outcome: result.Fail, Says: "should be absent"},
	journey{Name: "settle a new tab", Steps: `{visit: /}, {click: Open in a tab}, {window: popup, tools: []}`, Rule: "exact-tools", Outcome: result.Fail, Says: "+ approve"},
	journey{Name: "follow at", Steps: `{visit: /}, {click: Open in a tab, at: popup}, {at: main}, {at: popup}`},
	journey{Name: "return when a click closes the popup", Steps: `{visit: /}, {click: Open, at: popup},
		{click: Approve, tools: [pay, remove], expect: {page: {testid=said: approved}}}`},
	journey{Name: "return when a tool closes the popup", Steps: `{visit: /}, {call: pay, at: popup},
		{call: approve, tools: [pay, remove], expect: {result: done, page: {testid=said: approved}}}`},
	journey{Name: "have no popup to switch to", Steps: `{visit: /}, {window: popup}`, Outcome: result.Fail, Says: "no popup is open"},
	journey{Name: "answer one step's dialog", Steps: `{visit: /}, {click: Delete, dialog: dismiss, expect: {page: {testid=said: "false"}}},
		{click: Delete, expect: {page: {testid=said: "true"}}}, {call: remove, dialog: dismiss, expect: {result: {removed: false}}},
		{call: remove, dialog: accept, expect: {result: {removed: true}}}`},
	journey{Name: "type into a prompt", Steps: `{visit: /}, {click: Rename, dialog: {text: Report}, expect: {page: {testid=said: Report}}},
		{click: Rename, expect: {page: {testid=said: untitled}}}, {click: Rename, dialog: {text: ""}, expect: {page: {testid=said: ""}}}`},
	journey{Name: "miss a dialog that never opens", Steps: `{visit: /}, {click: Nothing, dialog: accept}`, Outcome: result.Fail, Says: "no dialog opened"},
)

var _ = It("shows popups to the watching rules", func() {
	report := fixturetest.Run("windows", `journeys: {j: {steps: [{visit: /}, {click: Open}, {window: popup}, {click: Break}, {click: Approve}]}}`)
	Expect(report.Cases).To(ContainElement(HaveField("Message", ContainSubstring("broken in the popup"))))
})
