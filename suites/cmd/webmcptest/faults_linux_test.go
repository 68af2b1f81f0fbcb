package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

const (
	pass    = result.Pass
	fail    = result.Fail
	errored = result.Error
	skipped = result.Skipped
)

var _ = Describe("a tool", func() {
	DescribeTable("fails its own case alone",
		func(tool, cause string) {
			p := newProgram(fragile+"timeouts: {call: 3s}", tool)
			p.exits(exitNonconforming)
			p.gives(cause, pass, fail, pass)
		},
		Entry("if it never answers", "never_answer", "never_answer.* answer"),
		Entry("if it spins", "spin", "spin.* answer"),
	)

	DescribeTable("passes, with a report of ordinary size",
		func(tool string) {
			p := newProgram(fragile+"timeouts: {call: 5m, load: 5m}", tool)
			p.exits(0)
			p.gives("", pass, pass, pass)
			Expect(os.Stat(filepath.Join(p.Dir, "webmcp-results", "report.json"))).To(HaveField("Size()", BeNumerically("<", 100_000)))
		},
		Entry("if it opens dialogs", "open_dialogs"),
		Entry("if it returns 50 MB", "return_50_mb"),
		Entry("if it floods the console", "flood_console"),
	)
})

var _ = Describe("the browser", func() {
	It("fails the case whose renderer crashes, and no other", func() {
		p := newProgram(fragile, "signal")
		p.onSignal = func(*http.Request) { p.kill(isRenderer) }
		p.exits(exitNonconforming)
		p.gives("the page crashed", pass, fail, pass)
	})

	It("is started again when it is killed", func() {
		p := newProgram(fragile, "signal")
		p.onSignal = func(*http.Request) { p.kill(isBrowser) }
		p.exits(exitEnvironment)
		p.gives("the browser has gone away", pass, errored, pass)
	})
})

var _ = Describe("the app", func() {
	It("shows its log when it dies, and is started again", func() {
		p := newProgram(fragile, "end_server")
		p.exits(exitEnvironment)
		p.gives(`(?s)the app exited.*out of luck`, pass, errored, pass)
	})

	It("is started again when it dies inside a command that lives on", func() {
		p := newProgram("app: {start: fragile-app; tail -f /dev/null}", "end_server")
		p.exits(exitEnvironment)
		p.gives(`(?s)the app no longer answers.*out of luck`, pass, errored, pass)
	})

	It("does not pass a refusal that only its death has caused", func() {
		p := newProgram("app: {start: fragile-app; tail -f /dev/null}", "end_server, expect: {refused: true}")
		p.exits(exitEnvironment)
		p.gives(`the app no longer answers`, pass, errored, pass)
	})

	It("is not taken for well because a proxy answers in its place", func() {
		var down atomic.Bool
		site := fixturetest.Handler(fixturetest.Dir("fragile"))
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down.CompareAndSwap(false, r.URL.Path == "/signal"); down.Load() {
				http.Error(w, "{}", http.StatusBadGateway)
				return
			}
			site.ServeHTTP(w, r)
		}))
		DeferCleanup(proxy.Close)
		p := newProgram(fmt.Sprintf("app: {url: %q}", proxy.URL), "signal")
		p.exits(exitEnvironment)
		p.gives(`GET / got status 502`, pass, errored, skipped)
	})

	It("is no flaky failure of a repeated case when it dies once", func() {
		p := newProgram(fragile, "signal", "--repeat", "2")
		once := sync.OnceFunc(func() { p.kill(func(command string) bool { return strings.HasPrefix(command, "fragile-app") }) })
		p.onSignal = func(*http.Request) { once() }
		p.exits(exitEnvironment)
		p.gives(`the app exited`, pass, errored, pass)
		Expect(p.report().Profiles).To(HaveEach(result.Broken))
	})

	It("is started again when it hangs", func() {
		p := newProgram(fragile+"timeouts: {call: 2s, load: 4s, request: 1s}", "jam_server")
		p.exits(exitEnvironment)
		p.gives(`the app no longer answers: no answer within 4s`, pass, errored, pass)
	})

	It("ends the run when it cannot be started again", func() {
		p := newProgram("app: {start: mkdir once && fragile-app}", "end_server")
		p.exits(exitEnvironment)
		p.gives(`out of luck`, pass, errored, skipped)
	})

	It("ends the run when it goes away and is not ours to start", func() {
		mux := http.NewServeMux()
		mux.Handle("/", fixturetest.Handler(fixturetest.Dir("fragile")))
		server := httptest.NewServer(mux)
		DeferCleanup(server.Close)
		mux.HandleFunc("/signal", func(http.ResponseWriter, *http.Request) { _ = server.Config.Close() })
		p := newProgram(fmt.Sprintf("app: {url: %q}", server.URL), "signal")
		p.exits(exitEnvironment)
		p.gives(`the app no longer answers: .*refused`, pass, errored, skipped)
	})

	It("shows its log when it never becomes ready", func() {
		p := newProgram("app: {start: echo warming up; fragile-app, ready: /absent}\ntimeouts: {start: 2s}", "work")
		p.exits(exitEnvironment)
		p.gives(`(?s)not ready after 2s.*warming up`, skipped, skipped, skipped)
	})

	It("is never mistaken for another server that has its port", func() {
		other := httptest.NewServer(fixturetest.Handler(fixturetest.Dir("fragile")))
		DeferCleanup(other.Close)
		p := newProgram(fmt.Sprintf("app: {start: PORT=%d fragile-app}", other.Listener.Addr().(*net.TCPAddr).Port), "work")
		p.exits(exitEnvironment)
		p.gives("address already in use", skipped, skipped, skipped)
	})
})

var _ = Describe("the database", func() {
	It("gives an error, and no verdict on the app, when it goes away", func() {
		p := newProgram(fragile, "signal, expect: {sql: {query: select 1 as one, rows: [{one: 1}]}}")
		p.onSignal = func(*http.Request) {
			folders, _ := filepath.Glob(filepath.Join(p.temp, "*-sqlite-*"))
			_ = os.RemoveAll(folders[0])
		}
		p.exits(exitEnvironment)
		p.gives("database unavailable", pass, errored, skipped)
	})

	It("is not launched in the place of a URL that is empty", func() {
		p := newProgram("app: {start: fragile-app}\ndatabase: {url: $env.ABSENT_SECRET}", "work")
		p.Env = append(p.Env, "ABSENT_SECRET=")
		p.exits(exitEnvironment)
		p.gives(`database.url is \$env.ABSENT_SECRET, which is empty`, skipped, skipped, skipped)
	})

	It("can be interrupted while the Docker engine hangs", func() {
		p := newProgram("app: {start: fragile-app}\ndatabase: {engine: postgres}", "work")
		engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, "/images/") {
				p.signal(r)
			}
			fmt.Fprint(w, "[]")
		}))
		DeferCleanup(engine.Close)
		p.Env = append(p.Env, "DOCKER_HOST=tcp://"+engine.Listener.Addr().String())
		p.stoppedBy(syscall.SIGINT)
		p.exits(exitEnvironment)
		Expect(p.report().Run.Interrupted).To(BeTrue())
	})

	It("names a Docker engine that is not there", func() {
		p := newProgram("app: {start: fragile-app}\ndatabase: {engine: postgres}", "work")
		p.Env = append(p.Env, "DOCKER_HOST=unix://"+filepath.Join(p.Dir, "no-engine.sock"))
		p.exits(exitEnvironment)
		p.gives("no Docker engine answers at .*no-engine.sock", skipped, skipped, skipped)
	})
})

var _ = Describe("the output", func() {
	It("is refused at once if its folder cannot be written", func() {
		p := newProgram("app: {start: mkdir started && fragile-app}", "work", "--out", "index.html/results")
		p.exits(exitEnvironment)
		Expect(p.output.String()).To(ContainSubstring("index.html"))
		Expect(filepath.Join(p.Dir, "started")).NotTo(BeAnExistingFile())
	})

	It("still reaches the terminal if its folder is lost during the run", func() {
		p := newProgram(fragile, "signal")
		p.onSignal = func(*http.Request) {
			out := filepath.Join(p.Dir, "webmcp-results")
			_, _ = os.RemoveAll(out), os.WriteFile(out, nil, 0o644)
		}
		p.exits(exitEnvironment)
		Expect(p.output.String()).To(And(ContainSubstring("3 passed"), ContainSubstring("webmcp-results: not a directory")))
	})

	It("is written although nobody reads the terminal", func() {
		p := newProgram(fragile, "work")
		reader, writer, err := os.Pipe()
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(writer.Close)
		Expect(reader.Close()).To(Succeed())
		p.Stdout = writer
		p.exits(0)
		Expect(p.report().Verdict).To(Equal(result.Conforms))
	})
})
