package starter_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/starter"
	"github.com/webmcptest/webmcptest/suites/rules"
)

func serve(handler http.Handler) string {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server.URL
}

func save(draft *starter.Draft) (text string) {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "webmcp.yaml")
	Expect(draft.Save(path)).To(Succeed())
	data, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}

// expectToPass runs the cases that come from a contract's own claims.
func expectToPass(ctx context.Context, text string) {
	GinkgoHelper()
	c, err := contract.Parse("webmcp.yaml", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	report := harness.Run(ctx, harness.NewPlan(c, rules.All()), harness.Options{}, nil)
	Expect(report.Problem).To(BeEmpty())
	Expect(report.Cases).To(ContainElement(HaveField("Outcome", result.Pass)))
	for _, each := range report.Cases {
		if each.Rule == "exact-tools" || each.Rule == "journey" {
			Expect(each.Outcome).To(Equal(result.Pass), "%s: %s\n%s", each.ID, each.Message, text)
		}
	}
}

func oddApp(w http.ResponseWriter, r *http.Request) {
	const tools = `<h1>Shop</h1><script>for (const name of ["null", "1.10", "-"]) document.modelContext.registerTool({name,
		description: "Finds things.", execute: (input) => input,
		inputSchema: {type: "object", required: ["price"], properties: {price: {enum: ["$low\n"]}}}})</script>`
	w.Header().Set("Content-Type", "text/html")
	switch {
	case r.URL.Path == "/moved":
		http.Redirect(w, r, "/shop?visit="+uuid.NewString(), http.StatusFound)
	case r.URL.Path == "/new":
		http.Redirect(w, r, "/boards/"+uuid.NewString(), http.StatusFound)
	case r.URL.Path == "/gate":
		http.Redirect(w, r, "/gated?ticket=1", http.StatusFound)
	case r.URL.Path == "/gated" && r.URL.RawQuery == "", r.URL.Path == "/bare":
		fmt.Fprint(w, "<h1>Nothing here</h1>")
	case r.URL.Path == "/hash/":
		fmt.Fprint(w, `<script>location.hash ||= "#/inbox"</script>`+tools)
	case r.URL.Path == "/private":
		fmt.Fprint(w, `<label>Password <input type="password"></label>`)
	case r.URL.Path == "/missing":
		http.NotFound(w, r)
	default:
		fmt.Fprint(w, tools)
	}
}

var _ = Describe("Observe", func() {
	observe := func(ctx context.Context, typed string) (*starter.Draft, error) {
		address, err := look.ParseURL(typed)
		Expect(err).NotTo(HaveOccurred())
		return starter.Observe(ctx, address, harness.Options{})
	}

	DescribeTable("writes a contract that passes", func(ctx SpecContext, path, says string) {
		draft, err := observe(ctx, serve(http.HandlerFunc(oddApp))+path)
		Expect(err).NotTo(HaveOccurred())
		text := save(draft)
		Expect(text).To(And(ContainSubstring(says), Not(ContainSubstring("insecureTLS"))))
		expectToPass(ctx, text)
	},
		Entry("for a file in a folder, with odd tool names", "/demo/index.html", `tools: ["-", "1.10", "null"]`),
		Entry("for an address with a dollar sign, a star and a query", "/$cart/a*b?q=$x#top", "path: \"/$$cart/a%2Ab?q=$$x#top\""),
		Entry("after a redirect with a changing query", "/moved", "{visit: /moved, at: shop}"),
		Entry("after a redirect to a new record", "/new", "path: /boards/$id"),
		Entry("after a redirect to a page that differs when opened directly", "/gate", "expect: {url: /gated}"),
		Entry("for a hash router", "/hash/", `path: "/hash/#/inbox"`),
		Entry("for a page with no tools", "/bare", "tools: []"),
		Entry("for a sign-in wall", "/private", "# signIn:"),
	)

	It("writes examples that run once their comment signs are gone", func(ctx SpecContext) {
		draft, err := observe(ctx, serve(http.HandlerFunc(oddApp)))
		Expect(err).NotTo(HaveOccurred())
		claims, examples, found := strings.Cut(save(draft), "# journeys:")
		Expect(found).To(BeTrue())
		Expect(examples).To(ContainSubstring(`with: {price: "$$low\n"}`))
		expectToPass(ctx, claims+"journeys:"+strings.ReplaceAll(examples, "\n# ", "\n"))
	})

	It("keeps a password in the address out of the file", func(ctx SpecContext) {
		draft, err := observe(ctx, strings.Replace(serve(http.HandlerFunc(oddApp)), "//", "//ann:opensesame@", 1))
		Expect(err).NotTo(HaveOccurred())
		Expect(save(draft)).To(And(ContainSubstring("ann:$env.APP_PASSWORD@"), Not(ContainSubstring("opensesame"))))
	})

	It("accepts a self-signed certificate only when asked, and then says so in the contract", func(ctx SpecContext) {
		server := httptest.NewTLSServer(http.HandlerFunc(oddApp))
		DeferCleanup(server.Close)
		_, err := observe(ctx, server.URL)
		Expect(err).To(MatchError(ContainSubstring("certificate is not trusted")))

		address, err := look.ParseURL(server.URL)
		Expect(err).NotTo(HaveOccurred())
		draft, err := starter.Observe(ctx, address, harness.Options{Browser: browser.Options{InsecureTLS: true}})
		Expect(err).NotTo(HaveOccurred())
		text := save(draft)
		Expect(text).To(ContainSubstring("insecureTLS: true}"))
		expectToPass(ctx, text)
	})

	It("claims nothing of an error page", func(ctx SpecContext) {
		_, err := observe(ctx, serve(http.HandlerFunc(oddApp))+"/missing")
		Expect(err).To(MatchError(ContainSubstring("status 404")))
	})
})
