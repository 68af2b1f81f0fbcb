package audit_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/internal/audit"
)

var _ = Describe("a crawl", func() {
	const home = `<script>offer("home")</script>`
	crawl := audit.Config{Crawl: true}
	summary := func(report *result.Report) string { return fixturetest.Case(report, "tools-present").Message }

	It("follows no link unless asked", func() {
		s := serve(pages{"/": home + `<a href="/a">A</a>`})
		Expect(summary(s.audit(audit.Config{}))).To(Equal("pages visited: 1; tools: home"))
		Expect(s.requested()).NotTo(ContainElement("/a"))
	})

	It("lets a client-side router handle its links, and takes no anchor for a page", func() {
		s := serve(pages{"/": home + `
			<a href="/cart" onclick="history.pushState(null, '', this.href); offer('cart'); return false">Cart</a>
			<a href="/#/orders">Orders</a> <a href="/#item/7">Item</a> <a href="#reviews">Reviews</a>
			<script>onhashchange = () => offer(location.hash.match(/[a-z]+/)[0])</script>`})
		Expect(summary(s.audit(crawl))).To(Equal("pages visited: 4; tools: home, cart, orders, item"))
		Expect(s.requested()).NotTo(ContainElement("/cart"))
	})

	It("keeps to its limit, and says what it left out", func() {
		s := serve(pages{"/": home + `<a href="/a">A</a> <a href="/b">B</a> <a href="/c">C</a>`})
		Expect(summary(s.audit(audit.Config{Crawl: true, MaxPages: 2}))).To(HavePrefix("pages visited: 2, which is the limit; pages left out: 2"))
		Expect(s.requested()).To(And(ContainElement("/a"), Not(ContainElement(BeElementOf("/b", "/c")))))
	})

	It("keeps to its origin, even when a link redirects", func() {
		other := serve(pages{"/landing": `<a href="/deeper">On</a><script>offer("foreign"); throw new Error("theirs")</script>`})
		s := serve(pages{"/": home + `<a href="` + other.URL + `/direct">There</a> <a href="/to?` + other.URL + `/landing">Partner</a>`})
		report := s.audit(audit.Config{Crawl: true, Probe: true})
		Expect(summary(report)).To(Equal("pages visited: 1; tools: home"))
		Expect(findings(report)).To(BeEmpty())
		Expect(other.requested()).To(And(ContainElement("/landing"), Not(ContainElement(BeElementOf("/direct", "/deeper", "/called/foreign")))))
	})

	It("never requests a link that signs out or deletes", func() {
		s := serve(pages{"/": home + `<a href="/safe">About</a> <a href="/x/logout">Bye</a> <a href="/x/a">Sign out</a>
			<a href="/x/b?action=delete">Go</a> <a href="/x/c" aria-label="Remove item">×</a> <a href="/x/d" data-method="delete">Go</a>`})
		s.audit(crawl)
		Expect(s.requested()).To(And(ContainElement("/safe"), Not(ContainElement(HavePrefix("/x/")))))
	})

	It("probes the tools of a page that only a call leads to", func() {
		s := serve(pages{
			"/":        `<form toolname="search" tooldescription="Searches." toolautosubmit action="/results"><button>Go</button></form>`,
			"/results": `<script>offer("open", {execute() { offer("buy", {inputSchema: takes({count})}); return "Opened" }})</script>`,
		})
		report := s.audit(audit.Config{Crawl: true, Probe: true})
		Expect(summary(report)).To(Equal("pages visited: 3; tools: search, open, buy"))
		Expect(fixturetest.Case(report, "bad-input-refused/buy").Outcome).To(Equal(result.Fail))
	})
})
