package audit_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/internal/audit"
)

var _ = Describe("a probe", func() {
	probe := audit.Config{Probe: true}
	shop := pages{"/": `<script>offer("add", {inputSchema: takes({count})}); offer("pay", {annotations: {consequentialHint: true}})</script>`}
	noCall := Not(ContainElement(HavePrefix("/called/")))
	outcome := func(report *result.Report, tool string) result.Outcome {
		return fixturetest.Case(report, "bad-input-refused/"+tool).Outcome
	}

	It("is not made unless asked for", func() {
		s := serve(shop)
		Expect(s.audit(audit.Config{Crawl: true}).Verdict).To(Equal(result.Conforms))
		Expect(s.requested()).To(noCall)
	})

	It("never calls a consequential tool", func() {
		s := serve(shop)
		Expect(outcome(s.audit(audit.Config{Crawl: true, Probe: true}), "pay")).To(Equal(result.NotApplicable))
		Expect(s.requested()).To(And(ContainElement("/called/add"), Not(ContainElement("/called/pay"))))
	})

	It("leaves an app that is not on loopback alone, unless it is disposable", func() {
		s := serveByName(shop)
		Expect(outcome(s.audit(probe), "add")).To(Equal(result.Skipped))
		Expect(s.requested()).To(noCall)
		Expect(outcome(s.auditAs(true, probe), "add")).To(Equal(result.Fail))
	})

	It("leaves a remote frame or second address of a local app alone", func() {
		remote := serveByName(pages{"/": shop["/"], "/frame": `<script>offer("framed", {inputSchema: takes({count})})</script>`})
		local := serve(pages{"/": `<iframe allow="tools" src="` + remote.URL + `/frame"></iframe>`})
		report := local.audit(audit.Config{URLs: []string{remote.URL + "/"}, Probe: true})
		Expect(outcome(report, "add")).To(Equal(result.Skipped))
		Expect(outcome(report, "framed")).To(Equal(result.Skipped))
		Expect(remote.requested()).To(noCall)
	})

	It("passes only a tool that was seen to refuse bad input for its flaw", func() {
		s := serve(pages{"/": `<script>
			const inputSchema = takes({count, id: {type: "string", description: "Which."}});
			const unknown = {error: "No such item"};
			offer("plain");
			offer("looks_up_first", {inputSchema, execute: () => unknown});
			offer("checks_first", {inputSchema, execute: (i) => Number.isInteger(i.count) && typeof i.id === "string" ? unknown : {error: "Bad input"}});
			</script>`})
		report := s.audit(probe)
		Expect(outcome(report, "plain")).To(Equal(result.NotApplicable))
		Expect(s.requested()).To(ContainElement("/called/plain"))
		Expect(outcome(report, "looks_up_first")).To(Equal(result.Warn))
		Expect(outcome(report, "checks_first")).To(Equal(result.Pass))
	})

	DescribeTable("judges prose by whether the call changed the page",
		func(script string, expected result.Outcome) {
			s := serve(pages{"/": `<p id="p">Pizza</p><script>` + script + `; offer("size", {inputSchema: takes({count}), execute})</script>`})
			Expect(outcome(s.audit(probe), "size")).To(Equal(expected))
		},
		Entry("in a style alone", `const execute = () => (p.style.color = "red", "Done")`, result.Fail),
		Entry("not at all", `const execute = () => "Hmm"`, result.Warn),
		Entry("only as its clock does", `setInterval(() => p.textContent = performance.now(), 10); const execute = () => "Hmm"`, result.Warn),
	)
})

var _ = It("warns of a trial token for another local origin", func() {
	s := serve(pages{"/": `<script>offer("search");
		const content = btoa("\x03".padEnd(69, "\0") + JSON.stringify({origin: "http://localhost:1", feature: "WebMCP", expiry: 9e9}));
		document.head.append(Object.assign(document.createElement("meta"), {httpEquiv: "origin-trial", content}))</script>`})
	Expect(findings(s.audit(audit.Config{}))).To(HaveKeyWithValue("origin-trial-valid warn", ContainSubstring("not this origin")))
})
