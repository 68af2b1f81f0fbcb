package harness_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/internal/process"
	"github.com/webmcptest/webmcptest/suites/rules"
)

func planOf(fixture, text string) *harness.Plan {
	return harness.NewPlan(fixturetest.Parse(fixture, text), rules.All())
}

var _ = Describe("a run", func() {
	It("fails a case that both passes and fails, even a known one", func() {
		var visits atomic.Int32
		options := harness.Options{Workers: 1, Serve: func(context.Context, string) (http.Handler, error) {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/" {
					fmt.Fprintf(w, "<p>%v", visits.Add(1) != 2)
				}
			}), nil
		}}
		plan := planOf("answers", "journeys: {a: {steps: [{visit: /, expect: {page: {css=p: true}}}]}}\nknown: [{case: journey/a, reason: Unsteady.}]")
		plan.Repeat = 3
		report := harness.Run(context.Background(), plan, options, nil)
		Expect(fixturetest.Case(report, "journey/a/anonymous")).To(And(
			HaveField("Outcome", result.Fail), HaveField("Flaky", true), HaveField("Message", HaveSuffix("it passed 2 of 3 times"))))
		Expect(report.Verdict).To(Equal(result.Fails))
	})

	It("never excuses an error", func() {
		report := fixturetest.Run("answers", `journeys: {a: {steps: [{visit: /, expect: {hides: "css=[["}}]}}`+"\nknown: [{case: journey/a, reason: Broken.}]")
		Expect(fixturetest.Case(report, "journey/a/anonymous").Outcome).To(Equal(result.Error))
	})

	It("does not read as a pass when it is interrupted", func() {
		ctx, interrupt := context.WithCancel(context.Background())
		defer interrupt()
		options := fixturetest.Options("answers")
		options.Workers = 1
		plan := planOf("answers", "journeys: {a: {steps: [{visit: /}]}, b: {steps: [{visit: /}]}}")
		report := harness.Run(ctx, plan, options, func(result.Case) { interrupt() })
		Expect(fixturetest.Case(report, "journey/a/anonymous").Outcome).To(Equal(result.Pass))
		Expect(fixturetest.Case(report, "journey/b/anonymous").Outcome).To(Equal(result.Skipped))
		Expect(fixturetest.Case(report, "page-errors").Outcome).To(Equal(result.Skipped))
		Expect(report.Verdict).To(Equal(result.Partial))
		Expect(report.Run.Interrupted).To(BeTrue())
	})

	DescribeTable("is not brought down by a remote browser that talks nonsense", func(ctx SpecContext, reply string) {
		remote := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if socket, err := websocket.Accept(w, r, nil); err == nil {
				_, _, _ = socket.Read(r.Context())
				_ = socket.Write(r.Context(), websocket.MessageText, []byte(reply))
				_ = socket.CloseNow()
			}
		}))
		Expect(browser.Launch(ctx, browser.Options{URL: "ws://" + remote.Listener.Addr().String()})).Error().To(MatchError(browser.ErrGone))
	}, Entry(nil, `{"id":1,"resu`), Entry(nil, `{"id":1,"error":"text"}`), Entry(nil, `{"id":0,"result":{}}`))

	It("uses a browser that is already running, and leaves it running", func() {
		local, err := browser.Launch(context.Background(), browser.Options{})
		Expect(err).NotTo(HaveOccurred())
		local.Close()
		profile := GinkgoT().TempDir()
		remote, err := process.Start(exec.Command(local.Path, "--headless", "--no-sandbox", "--enable-features=WebMCP", "--site-per-process",
			"--disable-background-networking", "--disable-component-update", "--remote-debugging-port=0", "--user-data-dir="+profile, "about:blank"))
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(remote.Kill)
		var announced []byte
		Eventually(func() string {
			announced, _ = os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
			return string(announced)
		}, "30s").Should(ContainSubstring("/devtools/"))
		port, path, _ := strings.Cut(string(announced), "\n")

		for _, address := range []string{"http://127.0.0.1:" + port, "ws://127.0.0.1:" + port + path} {
			options := fixturetest.Options("frames")
			options.Browser.URL = address
			report := harness.Run(context.Background(), planOf("frames", `journeys: {a: {steps: [{visit: /, tools: [top, near, far]}, {click: Count far},
  {call: far, expect: {result: {clicks: 1}}}, {click: Other page, tools: [other]}, {back: true, tools: [top, near, far]}]}}`), options, nil)
			Expect(report.Verdict).To(Equal(result.Conforms), "%s %v", report.Problem, report.Cases[:2])
		}
	})
})
