package harness_test

import (
	"context"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites"
)

func afterKeeping(storage string) string {
	return `{visit: /}, {call: keep, expect: {storage: ` + strings.ReplaceAll(storage, "\t", "") + `}}`
}

var _ = Describe("state behind HTTP", func() {
	It("checks answers", func() {
		report := runAgainst(serve(accounts()).URL, `journeys:
  right:
    steps:
      - visit: /
      - call: note
        with: {text: milk}
        expect:
          http:
            - {get: /api/notes, json: {notes: [{$contains: mil}]}}
            - {path: /missing, status: 404}
            - {url: /missing, status: {$gte: 400}, body: {$contains: not found}}
            - {request: HEAD /api/notes}
  written once: {steps: [{visit: /, expect: {http: {request: POST /api/tick, json: 2}}}]}
  json: {steps: [{expect: {http: {get: /api/notes, json: {notes: [tea]}}}}]}
  status: {steps: [{expect: {http: {get: /missing}}}]}
  redirect: {steps: [{expect: {http: {get: "/api/away?to=/"}}}]}
  html: {steps: [{expect: {http: {get: /, json: {}}}}]}
  blind: {steps: [{visit: /}, {call: note, expect: {unchanged: true}}]}`)
		expectCase(report, "journey/right/anonymous", result.Pass, "")
		expectCase(report, "journey/written once/anonymous", result.Fail, "expected 2, got 1")
		expectCase(report, "journey/json/anonymous", result.Fail, `$.notes[0]: expected "tea", got "milk"`)
		expectCase(report, "journey/status/anonymous", result.Fail, "answered with 404")
		expectCase(report, "journey/redirect/anonymous", result.Fail, "answered with 302")
		expectCase(report, "journey/html/anonymous", result.Fail, "is not JSON")
		expectCase(report, "journey/blind/anonymous", result.Error, "state.http")
	})

	It("counts state.http as stored", func() {
		report := runAgainst(serve(accounts()).URL, `state: {http: [/api/notes]}
journeys:
  right: {steps: [{visit: /}, {call: note, expect: {unchanged: true}}, {call: note, with: {text: a}, expect: {unchanged: false}}]}
  wrong: {steps: [{visit: /}, {call: note, with: {text: b}, expect: {unchanged: true}}]}
  watched: {steps: [{visit: /}, {call: note, with: {text: c, refuse: true}, expect: {refused: true}}]}`)
		expectCase(report, "journey/right/anonymous", result.Pass, "")
		expectCase(report, "journey/wrong/anonymous", result.Fail, "GET /api/notes changed")
		Expect(report.Cases).To(ContainElement(And(HaveField("Watch", Not(BeNil())), HaveField("Message", ContainSubstring("GET /api/notes changed")))))
	})

	DescribeTable("gives no verdict from an endpoint that shows nothing", func(path, says string) {
		report := runAgainst(serve(accounts()).URL, "state: {http: "+path+"}\njourneys: {j: {steps: [{visit: /}, {call: note, expect: {unchanged: true}}]}}")
		expectCase(report, "journey/j/anonymous", result.Error, says)
	}, Entry(nil, "/missing", "answered with 404"), Entry(nil, "/api/tick", "differently each time"))
})

var _ = It("checks HTTP and storage with matchers", func(ctx context.Context) {
	c := fixturetest.Parse("accounts", "app: {url: "+strconv.Quote(serve(accounts()).URL)+"}\npages: {home: {path: /, tools: []}}")
	session, err := harness.Start(ctx, c, harness.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(session.Close)
	t := session.Workers()[0].Begin(ctx, func(message string) { Fail(message) })
	actor := t.Actor("")
	actor.Visit("/")
	actor.Call("keep", nil)
	Expect(actor).To(And(suites.HaveStatus("/missing", 404), Not(suites.HaveStatus("GET /api/notes", 404))))
	Expect(actor).To(And(suites.HaveJSON("/api/notes", suites.Fields{"notes": []any{}}), Not(suites.HaveJSON("/api/notes", 1))))
	Expect(actor).To(And(suites.HaveStored(contract.LocalStorage, "count", 2), Not(suites.HaveStored(contract.LocalStorage, "count", nil))))
})

var _ = fixturetest.DescribeJourneys("state in the browser", "accounts", "clock: {now: 2026-10-15T03:00:00Z, timeZone: America/Los_Angeles}",
	journey{Name: "is read from every area", Steps: afterKeeping(`{local: {cart: {items: [{count: {$gte: 2}}]}, theme: dark, count: 2, gone: null},
		localStorage: {count: "2", cart: {$contains: items}}, sessionStorage: {step: pay}, session: {theme: null},
		cookies: {basket: {size: 2}, sid: null}, indexedDB: {shop/orders: [{total: 5}], shop/other: null}}`)},
	journey{Name: "differs", Steps: afterKeeping(`{local: {cart: {items: [{id: 8}]}}}`), Outcome: result.Fail, Says: "$.items[0].id: expected 8, got 7"},
	journey{Name: "is absent", Steps: afterKeeping(`{session: {cart: {$any: true}}}`), Outcome: result.Fail, Says: "is absent"},
	journey{Name: "is present", Steps: afterKeeping(`{cookies: {basket: null}}`), Outcome: result.Fail, Says: "should be absent"},
	journey{Name: "has records", Steps: afterKeeping(`{indexedDB: {shop/orders: []}}`), Outcome: result.Fail, Says: "got 1 item"},
	journey{Name: "has no such store", Steps: afterKeeping(`{indexedDB: {shop/odrers: []}}`), Outcome: result.Fail, Says: "is absent"},
	journey{Name: "cannot be read in a blank tab", Steps: `{expect: {storage: {local: {cart: null}}}}`, Outcome: result.Error, Says: "visit one first"},
	journey{Name: "has the page's own day", Steps: `{visit: /}, {call: today, expect: {result: $today}},
		{visit: "/?day=$today+1d", expect: {url: "/?day=2026-10-15"}}`},
)
