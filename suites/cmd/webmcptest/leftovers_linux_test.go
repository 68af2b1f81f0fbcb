package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/webmcptest/webmcptest/harness/browser/installed"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

// stoppedBy has a run get a signal in the middle of a call.
func (p *program) stoppedBy(signal syscall.Signal) {
	p.onSignal = func(call *http.Request) {
		_ = p.Process.Signal(signal)
		<-call.Context().Done()
	}
}

var _ = Describe("a run that is stopped", func() {
	DescribeTable("leaves nothing but a report of what it did",
		func(signal syscall.Signal) {
			p := newProgram(fragile, "signal")
			p.stoppedBy(signal)
			p.exits(exitEnvironment)
			p.gives("interrupted", pass, skipped, skipped)
		},
		Entry("by Ctrl-C", syscall.SIGINT),
		Entry("by SIGTERM", syscall.SIGTERM),
		Entry("by the loss of its terminal", syscall.SIGHUP),
	)

	It("blames no case whose failure it could not yet tell from an outage", func() {
		p := newProgram("app: {url: $env.APP}", "signal, expect: {result: never}")
		var called atomic.Bool
		site := fixturetest.Handler(fixturetest.Dir("fragile"))
		app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if called.CompareAndSwap(false, r.URL.Path == "/signal"); called.Load() && r.URL.Path == "/" {
				p.signal(r) // this is the question whether the app is still there
			}
			site.ServeHTTP(w, r)
		}))
		DeferCleanup(app.Close)
		p.Env = append(p.Env, "APP="+app.URL)
		p.stoppedBy(syscall.SIGINT)
		p.exits(exitEnvironment)
		p.gives("interrupted", pass, skipped, skipped)
	})

	It("ends serving the demo, which starts with no further flag", func() {
		p := newProgram(fragile, "work")
		announced := gbytes.NewBuffer()
		p.Args, p.Stdout = []string{"webmcptest", "demo", "--serve"}, announced
		p.Env = append(p.Env, "DOCKER_HOST=unix://"+filepath.Join(p.Dir, "no-engine.sock"))
		Expect(p.Start()).To(Succeed())
		DeferCleanup(func() { _ = p.Process.Kill() })
		Eventually(announced).WithTimeout(time.Minute).Should(gbytes.Say("Trip Workbench is at http://.* on SQLite"))
		Expect(p.Process.Signal(syscall.SIGINT)).To(Succeed())
		p.exits(0)
	})

	It("lets the app clear up after itself", func() {
		p := newProgram(`app: {start: "trap 'rmdir $TMPDIR/own' INT; mkdir $TMPDIR/own; fragile-app"}`, "signal")
		p.stoppedBy(syscall.SIGTERM)
		p.exits(exitEnvironment)
	})

	It("leaves no process and no pass after SIGKILL, and the next run removes its folders", func() {
		p := newProgram(fragile, "signal")
		p.stoppedBy(syscall.SIGKILL)
		Expect(p.finish()).To(MatchError("signal: killed"))
		p.leavesNoProcess()
		Expect(p.report().Verdict).To(Equal(result.Partial))
		Expect(os.ReadDir(p.temp)).NotTo(BeEmpty())

		next := newProgram(fragile, "work")
		next.temp, next.Env = p.temp, append(next.Env, "TMPDIR="+p.temp)
		next.exits(0)
	})
})

var _ = It("runs beside another run, in one folder", func() {
	first, second := newProgram(fragile, "signal"), newProgram(fragile, "signal", "--out", "second")
	second.Dir, second.Env = first.Dir, append(second.Env, "TMPDIR="+first.temp)
	// The second run starts, sweeps and ends while the first is in the middle of a case.
	var ended error
	first.onSignal = func(*http.Request) { ended = second.finish() }
	Expect(os.WriteFile(filepath.Join(first.Dir, defaultContract), []byte(fragile+`
timeouts: {call: 5m}
journeys:
  waiting: {steps: [{visit: /}, {call: signal, expect: {sql: {query: select 1 as one, rows: [{one: 1}]}}}, {visit: /}, {call: work}]}
`), 0o644)).To(Succeed())
	first.exits(0)
	Expect(ended).To(Succeed(), second.output.String())
})

var _ = Describe("each installed browser", func() {
	for _, path := range installed.Browsers() {
		It("opens no port and no folder to other users: "+path, func() {
			p := newProgram(fragile, "signal", "--browser", path)
			var ports []string
			var modes []os.FileMode
			p.onSignal = func(*http.Request) {
				for pid, command := range p.processes() {
					if isBrowser(command) {
						ports = append(ports, fmt.Sprint(listeningSockets(pid)))
					}
				}
				folders, _ := os.ReadDir(p.temp)
				for _, folder := range folders {
					info, _ := folder.Info()
					modes = append(modes, info.Mode().Perm())
				}
			}
			p.exitsUnlessUnfit()
			Expect(ports).To(HaveEach("0"))
			Expect(modes).To(HaveEach(os.FileMode(0o700)))
		})

		It("runs for an ordinary user with its sandbox on, or says why not: "+path, func() {
			p := newProgram(fragile, "signal", "--browser", path)
			p.asOrdinaryUser()
			var filters []string
			p.onSignal = func(*http.Request) {
				for pid, command := range p.processes() {
					if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); isRenderer(command) && len(status) > 0 {
						filters = append(filters, string(status)+command)
					}
				}
			}
			p.exitsUnlessUnfit()
			Expect(filters).To(HaveEach(And(MatchRegexp(`Seccomp:\s+2`), Not(ContainSubstring("--no-sandbox")))))
		})
	}

	It("explains a sandbox that the system forbids", func() {
		p := newProgram(fragile, "work", "--browser", "./forbidden")
		script := "#!/bin/sh\necho '[FATAL:zygote_host_impl_linux.cc] No usable sandbox! If this is a Debian system, please install' >&2\nexit 1\n"
		Expect(os.WriteFile(filepath.Join(p.Dir, "forbidden"), []byte(script), 0o755)).To(Succeed())
		p.exits(exitEnvironment)
		p.gives("cannot set up its sandbox, because this system forbids", skipped, skipped, skipped)
	})
})

// exitsUnlessUnfit expects a pass, and skips the spec if this machine or browser does not allow one.
func (p *program) exitsUnlessUnfit() {
	GinkgoHelper()
	_ = p.finish()
	if text := p.output.String(); strings.Contains(text, "has no WebMCP") || strings.Contains(text, "cannot set up its sandbox") {
		Skip(text)
	}
	p.exits(0)
}

// asOrdinaryUser has root run the program as nobody.
func (p *program) asOrdinaryUser() {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	p.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	openPrograms()
}

// openPrograms lets any user into the folder that holds this test's programs.
var openPrograms = sync.OnceFunc(func() {
	path, err := exec.LookPath("webmcptest")
	Expect(err).NotTo(HaveOccurred())
	Expect(os.Chmod(filepath.Dir(filepath.Dir(path)), 0o755)).To(Succeed())
})

// listeningSockets counts the TCP ports on which a process listens.
func listeningSockets(pid int) (count int) {
	const listening = "0A"
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, table := range []string{"tcp", "tcp6"} {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/net/%s", pid, table))
		for line := range strings.Lines(string(text)) {
			fields := strings.Fields(line)
			for _, file := range files {
				if target, _ := os.Readlink(file); fields[3] == listening && target == "socket:["+fields[9]+"]" {
					count++
				}
			}
		}
	}
	return count
}
