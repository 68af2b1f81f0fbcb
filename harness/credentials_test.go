package harness_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
)

var _ = Describe("roles with credentials", func() {
	var app *httptest.Server
	var roles string
	BeforeEach(func() {
		app = serve(accounts())
		state := filepath.Join(GinkgoT().TempDir(), "state.json")
		Expect(os.WriteFile(state, []byte("\uFEFF{\r\n"+`"cookies": [
			{"name": "sid", "value": "cy-$aved0123456789", "domain": "localhost", "path": "/", "expires": -1, "httpOnly": true, "secure": false, "sameSite": "Lax"},
			{"name": "sid", "value": "stranger-0123456789", "domain": "other.test", "path": "/"}],
			"origins": [{"origin": "`+app.URL+`", "localStorage": [{"name": "token", "value": "kept"}]}]}`), 0o600)).To(Succeed())
		roles = fmt.Sprintf(`
roles:
  baker: {cookies: {sid: ann-0123456789}}
  lister: {cookies: [{name: sid, value: al-0123456789, httpOnly: true, secure: true}]}
  caller: {token: bo-0123456789, headers: {Authorization: Bearer $token}}
  saved: {storageState: %q}
  both: {cookies: {sid: di-0123456789}, headers: {Authorization: Bearer di-9876543210, X-Key: key-0123456789}, signIn: [{visit: /}]}
`, state)
	})

	It("signs each in, and leaves nothing for the next role or case", func() {
		journeys := "journeys:\n"
		for _, each := range [][2]string{{"baker", "ann"}, {"lister", "al"}, {"caller", "bo"}, {"saved", "cy kept"}} {
			journeys += fmt.Sprintf(`  %[1]s: {as: %[1]s, steps: [{visit: /, expect: {page: {testid=who: %[2]s}}}]}
  after %[1]s: {steps: [{visit: /, expect: {page: {testid=who: nobody}}}]}
  unused %[1]s: {as: %[1]s, steps: [{expect: {http: {get: /api/me}}}]}
  after unused %[1]s: {steps: [{visit: /, expect: {page: {testid=who: nobody}}}]}
`, each[0], each[1])
		}
		expectNoFault(runAgainst(app.URL, roles+journeys+`  switching:
    as: both
    steps:
      - expect: {page: {testid=who: di di}, http: {get: /api/me, json: {cookie: di, header: di}}}
      - {call: ask, with: {url: /api/renew}, expect: {result: {cookie: renewed, header: di}}}
      - {signIn: saved, expect: {page: {testid=who: cy kept}}}
      - {signIn: caller, expect: {page: {testid=who: bo}}}
      - {click: New window}
      - {window: popup, expect: {page: {testid=who: bo}}}
      - {window: main}
      - {hold: GET /api/me}
      - {call: ask, with: {url: /api/me}, pending: true}
      - release
      - {await: ask, expect: {result: {header: bo}}}
      - {signIn: baker, expect: {page: {testid=who: ann}}}
      - {signOut: true, expect: {page: {testid=who: nobody}, http: {get: /api/me, json: {cookie: "", header: ""}}}}`))
	})

	It("gives them to no other origin", func() {
		var mu sync.Mutex
		seen, inner := map[string]string{}, accounts()
		other := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			seen[r.URL.RawQuery] += r.Header.Get("Cookie") + r.Header.Get("Authorization") + r.Header.Get("X-Key")
			mu.Unlock()
			inner.ServeHTTP(w, r)
		}))
		expectNoFault(runAgainst(app.URL, roles+strings.ReplaceAll(`journeys:
  j:
    as: both
    steps:
      - {call: ask, with: {url: "/api/away?to=/api/me"}, expect: {result: {cookie: di, header: di}}}
      - {call: ask, with: {url: "OTHER?fetch"}}
      - {call: ask, with: {url: "/api/away?to=OTHER?redirect"}}
      - {call: embed, with: {url: "OTHER?frame"}}
      - expect: {http: [{get: "OTHER?send"}, {get: "/api/away?to=OTHER?followed", status: 302}]}
      - visit: /api/away?to=OTHER?visit`, "OTHER", other.URL+"/api/me")))
		mu.Lock()
		defer mu.Unlock()
		delete(seen, "") // the icon
		Expect(seen).To(Equal(map[string]string{"fetch": "", "redirect": "", "frame": "", "send": "", "visit": ""}))
	})

	It("keeps their values out of the report", func() {
		report := runAgainst(app.URL, roles+`journeys:
  j: {as: [both, saved], steps: [{visit: /, expect: {http: {get: /api/echo, body: x}, storage: {cookies: {sid: x}}}}]}`)
		expectCase(report, "journey/j/both", result.Fail, "sid=[redacted] [redacted]")
		expectCase(report, "journey/j/saved", result.Fail, "sid=[redacted]")
		for _, c := range report.Cases {
			c.Screenshot = nil
			Expect(json.Marshal(c)).NotTo(Or(ContainSubstring("-0123456789"), ContainSubstring("-9876543210"), ContainSubstring("aved0123")))
		}
	})

	It("does not take another site's cookies for a sign-in", func() {
		report := runAgainst(app.URL, `roles: {r: {cookies: [{name: sid, value: x-0123456789, domain: other.test}]}}
journeys: {j: {as: r, steps: [{visit: /}]}}`)
		expectCase(report, "journey/j/r", result.Error, "only for other sites")
	})

	signedIn := `
roles: {r: {cookies: {sid: ann-0123456789}, headers: {Authorization: Bearer bo-0123456789}}}
journeys: {j: {as: r, steps: [{visit: /, expect: {page: {testid=who: ann bo}, http: {get: /api/me, json: {cookie: ann, header: bo}}}}]}}`

	It("follows an app that redirects 127.0.0.1 to localhost", func() {
		inner := accounts()
		moved := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if port, found := strings.CutPrefix(r.Host, "127.0.0.1"); found {
				http.Redirect(w, r, "http://localhost"+port+r.RequestURI, http.StatusFound)
				return
			}
			inner.ServeHTTP(w, r)
		}))
		expectNoFault(runAgainst(moved.URL, signedIn))
	})

	It("accepts a self-signed certificate only by opt-in", func() {
		secure := httptest.NewUnstartedServer(accounts())
		secure.Config.ErrorLog = log.New(io.Discard, "", 0)
		secure.StartTLS()
		DeferCleanup(secure.Close)
		expectNoFault(runContract(fmt.Sprintf("app: {url: %q, ready: /api/me, insecureTLS: true}", secure.URL) + signedIn))
		Expect(runAgainst(secure.URL, signedIn).Problem).To(ContainSubstring("app.insecureTLS: true"))
		Expect(runContract(fmt.Sprintf("app: {url: %q, ready: /api/me}", secure.URL) + signedIn).Problem).To(ContainSubstring("app.insecureTLS: true"))
		Expect(runAgainst(serve(http.RedirectHandler(secure.URL, http.StatusFound)).URL, signedIn).Problem).To(ContainSubstring("app.insecureTLS: true"))
	})
})
