package replay_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/suites/rules/internal/replay"
)

func TestReplay(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Replay")
}

const mine, again, theirs, record = "mine-0123456789abcdef", "again-0123456789abcde", "theirs-0123456789abcd", "record-0123456789abcd"

func holdings(token string) replay.Holdings {
	return replay.Holdings{"page": `<a href="/` + record + `">` + token[:4] + `</a><meta name="guard" content="` + token + `">`}
}

type header = map[string]string

var _ = DescribeTable("a request as another person",
	func(request browser.Request, holds replay.Holdings, expected browser.Request) {
		replayed, _, err := replay.Original{Request: request, Holdings: holdings(mine), Again: holdings(again)}.As(holds)
		Expect(err).NotTo(HaveOccurred())
		Expect(replayed).To(Equal(expected))
	},
	Entry("swaps a bearer token", browser.Request{Header: header{"Authorization": "Bearer " + mine}}, holdings(theirs),
		browser.Request{Header: header{"Authorization": "Bearer " + theirs}}),
	Entry("swaps a header of any name", browser.Request{Header: header{"X-Guard": mine, "If-Match": "3"}}, holdings(theirs),
		browser.Request{Header: header{"X-Guard": theirs, "If-Match": "3"}}),
	Entry("swaps a form field", browser.Request{Body: "a=1&_csrf=" + mine}, holdings(theirs), browser.Request{Body: "a=1&_csrf=" + theirs}),
	Entry("swaps a field of any name, and keeps the record", browser.Request{URL: "/" + record, Body: `{"guard":"` + mine + `"}`}, holdings(theirs),
		browser.Request{URL: "/" + record, Body: `{"guard":"` + theirs + `"}`}),
	Entry("removes what a stranger lacks", browser.Request{Header: header{"X-CSRF-Token": mine}}, nil, browser.Request{Header: header{}}),
)

var _ = It("reports a credential of unknown origin", func() {
	original := replay.Original{Request: browser.Request{Header: header{"X-CSRF-Token": "computed"}}, Holdings: holdings(mine)}
	_, _, err := original.As(holdings(theirs))
	Expect(err).To(MatchError(ContainSubstring("X-CSRF-Token")))
})
