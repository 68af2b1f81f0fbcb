package explore

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

const greet = `document.modelContext.registerTool({name: "greet", description: "Says hello to the person.", execute: () => "hello"})`

func exploring(ctx context.Context, g Gomega, app http.Handler, config Config) *result.Report {
	c, err := contract.Parse("webmcp.yaml", []byte("app: {start: unused, ready: /health}\npages: {home: {path: /, tools: [greet]}}"))
	g.Expect(err).NotTo(HaveOccurred())
	report, err := Run(ctx, c, config, harness.Options{Workers: 1, Serve: func(context.Context, string) (http.Handler, error) { return app, nil }})
	g.Expect(err).NotTo(HaveOccurred())
	return report
}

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
			fmt.Fprint(w, greet)
		default:
			fmt.Fprint(w, `<!doctype html><script src="/app.js"></script>`)
		}
	})
}

func TestAnOutageRaisesNoAlarm(t *testing.T) {
	g := NewWithT(t)
	report := exploring(t.Context(), g, briefOutage(), Config{Seed: 1, Steps: 1000})
	g.Expect(report.Verdict).To(Equal(result.Broken))
	g.Expect(report.Problem).To(ContainSubstring("GET /health got status 502"))
	g.Expect(report.Exploration.Sequence).To(BeEmpty())
	g.Expect(report.Cases).To(HaveExactElements(HaveField("Outcome", result.Error), HaveField("Outcome", result.Skipped)))
	g.Expect(report.Exploration.Moves).To(BeNumerically("<", walksInRound*wanderLength), "it stops with the round")
}

func TestAnInterruptionWhileShrinkingKeepsTheFailure(t *testing.T) {
	g := NewWithT(t)
	losesToolOnReload := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><script>if (performance.getEntriesByType("navigation")[0].type != "reload") %s</script>`, greet)
	})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	report := exploring(ctx, g, losesToolOnReload, Config{Seed: 1, Steps: 1000, Out: t.TempDir(), Progress: func(news string) {
		if strings.HasPrefix(news, "shrinking") {
			interrupt()
		}
	}})
	g.Expect(report.Run.Interrupted).To(BeTrue())
	g.Expect(report.Exploration.Replay).To(BeARegularFile())
	g.Expect(report.Cases).To(HaveExactElements(And(
		HaveField("Outcome", result.Fail), HaveField("Message", ContainSubstring(". reload")), HaveField("Rerun", ContainSubstring("replay-1.yaml")),
	)))
}
