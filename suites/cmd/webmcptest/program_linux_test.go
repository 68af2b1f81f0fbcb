package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/reports"
)

func TestUnderFaults(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "The program under faults")
}

// program is one run of webmcptest against fixtures/fragile, with a session and a temporary folder of its own.
type program struct {
	*exec.Cmd
	temp   string
	output bytes.Buffer
	// onSignal runs on the spec's own goroutine while the tool "signal" is being called.
	onSignal func(*http.Request)
	signals  chan *http.Request
	handled  chan struct{}
}

// fragile is the usual start of a contract.
const fragile = "app: {start: fragile-app}\ndatabase: {engine: sqlite}\n"

// newProgram prepares a run of three journeys in turn, of which only the second calls the tool.
func newProgram(preamble, tool string, args ...string) *program {
	p := &program{temp: openFolder(), onSignal: func(*http.Request) {}, signals: make(chan *http.Request), handled: make(chan struct{}, 1)}
	signals := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { p.signal(r) }))
	DeferCleanup(signals.Close)

	p.Cmd = exec.Command("webmcptest", append([]string{"run", "--workers", "1", "--rule", "journey"}, args...)...)
	p.Dir, p.Stdout, p.Stderr = openFolder(), &p.output, &p.output
	p.Env = append(os.Environ(), "TMPDIR="+p.temp, "HOME="+p.Dir, "SITE=.", "SIGNAL="+signals.URL)
	p.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	Expect(os.CopyFS(p.Dir, os.DirFS(fixturetest.Dir("fragile")))).To(Succeed())
	contract := fmt.Sprintf(`%s
journeys:
  before: {steps: [{visit: /}, {call: work}]}
  during: {steps: [{visit: /}, {call: %s}]}
  after: {steps: [{visit: /}, {call: work}]}
`, preamble, tool)
	Expect(os.WriteFile(filepath.Join(p.Dir, defaultContract), []byte(contract), 0o644)).To(Succeed())
	return p
}

// openFolder makes a folder that any user can write.
func openFolder() string {
	dir := GinkgoT().TempDir()
	Expect(os.Chmod(dir, 0o777)).To(Succeed())
	return dir
}

// signal has the waiting spec run onSignal.
func (p *program) signal(r *http.Request) {
	p.signals <- r
	<-p.handled
}

// finish runs the program to its end, if it has not ended yet.
func (p *program) finish() error {
	GinkgoHelper()
	if p.Process == nil {
		Expect(p.Start()).To(Succeed())
	}
	ended := make(chan error, 1)
	go func() { ended <- p.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case r := <-p.signals:
			func() {
				defer func() { p.handled <- struct{}{} }()
				p.onSignal(r)
			}()
		}
	}
}

// exits runs the program to its end, and asserts its exit code and that it has left nothing.
func (p *program) exits(code int) {
	GinkgoHelper()
	_ = p.finish()
	Expect(p.ProcessState.ExitCode()).To(Equal(code), p.output.String())
	p.leavesNoProcess()
	Expect(os.ReadDir(p.temp)).To(BeEmpty())
}

// leavesNoProcess allows for the moment that the system takes to end a process that was killed.
func (p *program) leavesNoProcess() {
	GinkgoHelper()
	Eventually(p.processes).WithTimeout(time.Minute).Should(BeEmpty())
}

// processes maps the ids of the run's living processes to their command lines.
func (p *program) processes() map[int]string {
	found := map[int]string{}
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		stat, _ := os.ReadFile(folder + "/stat")
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		dir, _ := os.Readlink(folder + "/cwd")
		if len(fields) > 3 && fields[0] != "Z" && (fields[3] == strconv.Itoa(p.Process.Pid) || strings.HasPrefix(dir, p.temp)) {
			pid, _ := strconv.Atoi(filepath.Base(folder))
			command, _ := os.ReadFile(folder + "/cmdline")
			found[pid] = strings.ReplaceAll(string(command), "\x00", " ")
		}
	}
	return found
}

func isRenderer(command string) bool { return strings.Contains(command, "--type=renderer") }

func isBrowser(command string) bool {
	return strings.Contains(command, "--remote-debugging-pipe") && !strings.Contains(command, "--type=")
}

func (p *program) kill(chosen func(command string) bool) {
	for pid, command := range p.processes() {
		if chosen(command) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

// report reads the run's report, and asserts that the other formats were written too.
func (p *program) report() *result.Report {
	GinkgoHelper()
	out := filepath.Join(p.Dir, "webmcp-results")
	Expect(os.ReadDir(out)).To(HaveLen(4))
	report, err := reports.Read(out)
	Expect(err).NotTo(HaveOccurred())
	return report
}

// gives asserts the outcomes of the three journeys, and that the report and the terminal name a cause.
func (p *program) gives(cause string, outcomes ...result.Outcome) {
	GinkgoHelper()
	report := p.report()
	var got []result.Outcome
	said := report.Problem
	for _, c := range report.Cases {
		got, said = append(got, c.Outcome), said+c.Message
	}
	Expect(got).To(Equal(outcomes), p.output.String())
	Expect(said).To(MatchRegexp(cause))
	Expect(p.output.String()).To(MatchRegexp(cause))
}
