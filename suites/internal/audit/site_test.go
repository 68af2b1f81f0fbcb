package audit_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/internal/audit"
)

// preamble lets a page offer tools that tell the server of each call.
const preamble = `<!doctype html><meta charset="utf-8"><h1>Shop</h1><script>
const count = {type: "integer", description: "How many."};
const takes = (properties) => ({type: "object", properties, required: Object.keys(properties)});
function offer(name, {execute = () => ({ok: true}), ...rest} = {}) {
  document.modelContext.registerTool({name, description: "Does " + name, ...rest,
    execute: async (input) => (await fetch("/called/" + name), execute(input))});
}
</script>`

// pages holds the markup of each path. A path under /to redirects to its query.
type pages map[string]string

// site serves pages and remembers what was asked for.
type site struct {
	URL string

	pages pages
	mu    sync.Mutex
	paths []string
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paths = append(s.paths, r.URL.Path)
	if r.URL.Path == "/to" {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
		return
	}
	fmt.Fprint(w, preamble, s.pages[r.URL.Path])
}

func (s *site) requested() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths)
}

func serve(content pages) *site {
	s := &site{pages: content}
	server := httptest.NewServer(s)
	DeferCleanup(server.Close)
	s.URL = server.URL
	return s
}

func serveByName(content pages) *site {
	GinkgoHelper()
	s := &site{pages: content}
	s.URL = fixturetest.ServeByName(s)
	return s
}

func (s *site) audit(config audit.Config) *result.Report { return s.auditAs(false, config) }

func (s *site) auditAs(disposable bool, config audit.Config) *result.Report {
	GinkgoHelper()
	c := &contract.Contract{App: contract.App{URL: s.URL, InsecureTLS: true, Disposable: disposable}, Timeouts: contract.DefaultTimeouts()}
	config.URLs = append(config.URLs, s.URL+"/")
	report := harness.Run(context.Background(), audit.Plan(c, config), harness.Options{Workers: 2}, nil)
	Expect(report.Problem).To(BeEmpty())
	return report
}
