package explore

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// briefOutage serves a page whose script a proxy cannot fetch from its third load until the app's health is asked for.
func briefOutage() http.Handler {
	var loads atomic.Int64
	var down atomic.Bool
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		switch r.URL.Path {
		case "/health":
			if down.Swap(false) {
				w.WriteHeader(http.StatusBadGateway)
			}
		case "/app.js":
			if loads.Add(1) == 3 || down.Load() {
				down.Store(true)
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			fmt.Fprint(w, `document.modelContext.registerTool({name: "greet", description: "Says hello to the person.", execute: () => "hello"})`)
		default:
			fmt.Fprint(w, `<!doctype html><script src="/app.js"></script>`)
		}
	})
}

func TestAnOutageRaisesNoAlarm(t *testing.T) {
	g := NewWithT(t)
	c, err := contract.Parse("webmcp.yaml", []byte("app: {start: unused, ready: /health}\npages: {home: {path: /, tools: [greet]}}"))
	g.Expect(err).NotTo(HaveOccurred())
	options := harness.Options{Workers: 1, Serve: func(context.Context, string) (http.Handler, error) { return briefOutage(), nil }}

	report, err := Run(t.Context(), c, Config{Seed: 1, Steps: 50}, options)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(report.Verdict).To(Equal(result.Broken))
	g.Expect(report.Problem).To(ContainSubstring("GET /health got status 502"))
	g.Expect(report.Exploration.Sequence).To(BeEmpty())
	g.Expect(report.Cases).NotTo(ContainElement(HaveField("Outcome", result.Fail)))
}
