package harness_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/rules"
)

// accounts serves the accounts fixture. It knows a person by the part of a credential before its hyphen.
func accounts() http.Handler {
	var mu sync.Mutex
	var ticks atomic.Int64
	notes := []string{}
	mux := http.NewServeMux()
	mux.Handle("/", fixturetest.Handler(fixturetest.Dir("accounts")))
	mux.HandleFunc("/api/me", func(w http.ResponseWriter, r *http.Request) {
		_, cookie, _ := strings.Cut(r.Header.Get("Cookie"), "sid=")
		cookie, _, _ = strings.Cut(cookie, "-")
		header, _, _ := strings.Cut(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), "-")
		w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		_ = json.NewEncoder(w).Encode(map[string]string{"cookie": cookie, "header": header})
	})
	mux.HandleFunc("/api/echo", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("Cookie"), " ", strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	})
	mux.HandleFunc("/api/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	mux.HandleFunc("/api/renew", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "renewed-0123456789", Path: "/"})
		http.Redirect(w, r, "/api/me", http.StatusSeeOther)
	})
	mux.HandleFunc("/api/tick", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, ticks.Add(1)) })
	mux.HandleFunc("/api/notes", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if text, _ := io.ReadAll(r.Body); len(text) > 0 {
			notes = append(notes, string(text))
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"notes": notes})
	})
	return mux
}

func serve(handler http.Handler) *httptest.Server {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server
}

func runContract(text string) *result.Report {
	GinkgoHelper()
	return harness.Run(context.Background(), harness.NewPlan(fixturetest.Parse("accounts", text), rules.All()), harness.Options{}, nil)
}

func runAgainst(url, text string) *result.Report {
	GinkgoHelper()
	return runContract(fmt.Sprintf("app: {url: %q}\n%s", url, text))
}

// expectNoFault also counts the given outcomes as faults.
func expectNoFault(report *result.Report, outcomes ...result.Outcome) {
	GinkgoHelper()
	Expect(report.Problem).To(BeEmpty())
	Expect(report.Cases).To(ContainElement(HaveField("Outcome", result.Pass)))
	for _, c := range report.Cases {
		Expect(c.Outcome).NotTo(BeElementOf(append(outcomes, result.Fail, result.Error, result.Skipped)), "%s: %s", c.ID, c.Message)
	}
}

func expectCase(report *result.Report, id string, outcome result.Outcome, says string) {
	GinkgoHelper()
	c := fixturetest.Case(report, id)
	Expect(c.Outcome).To(Equal(outcome), "%s: %s", id, c.Message)
	Expect(c.Message).To(ContainSubstring(says))
}
