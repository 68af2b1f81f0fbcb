//go:build unix

package process_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/internal/process"
)

// family prints a line once it has a child. Both hold standard output open, so
// the end of that output shows that both are gone.
const family = "sleep 60 & echo started; wait"

func TestMain(m *testing.M) {
	if os.Getenv("PROCESS_TEST_OWNER") == "" {
		os.Exit(m.Run())
	}
	cmd := process.Shell(family)
	cmd.Stdout = os.Stdout
	p, err := process.Start(cmd)
	if err != nil {
		panic(err)
	}
	<-p.Done()
	p.Kill()
}

func TestProcess(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "process")
}

// watchOutput starts cmd, waits for its first line, and returns a channel that
// closes once no process holds its output.
func watchOutput(cmd *exec.Cmd, start func()) <-chan struct{} {
	r, w, err := os.Pipe()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(r.Close)
	cmd.Stdout = w
	start()
	Expect(w.Close()).To(Succeed())
	Expect(bufio.NewReader(r).ReadString('\n')).To(Equal("started\n"))
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, r)
		close(ended)
	}()
	return ended
}

func start(cmd *exec.Cmd) *process.Process {
	p, err := process.Start(cmd)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(p.Kill)
	return p
}

var _ = Describe("a process", func() {
	DescribeTable("is killed with its descendants", func(command string) {
		cmd := process.Shell(command)
		var p *process.Process
		ended := watchOutput(cmd, func() { p = start(cmd) })
		Expect(ended).NotTo(BeClosed())
		p.Kill()
		Expect(p.Done()).To(BeClosed())
		Eventually(ended, "10s").Should(BeClosed())
	},
		Entry("while it runs", family),
		Entry("after it has exited", "sleep 60 & echo started"),
	)

	It("ends with its descendants when its owner gets SIGKILL", func() {
		owner := exec.Command(os.Args[0])
		owner.Env = append(os.Environ(), "PROCESS_TEST_OWNER=1")
		ended := watchOutput(owner, func() { Expect(owner.Start()).To(Succeed()) })
		Expect(owner.Process.Kill()).To(Succeed())
		Expect(owner.Wait()).To(MatchError("signal: killed"))
		Eventually(ended, "10s").Should(BeClosed())
	})

	It("reports its exit though a descendant holds its output", func() {
		var log process.Log
		cmd := process.Shell("sleep 60 & echo bye; exit 7")
		cmd.Stdout = &log
		p := start(cmd)
		Eventually(p.Done(), "10s").Should(BeClosed())
		Expect(p.Err()).To(MatchError("exit status 7"))
		Expect(log.String()).To(Equal("bye\n"))
	})

	It("keeps the caller's extra files and attributes", func() {
		r, w, err := os.Pipe()
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(r.Close)
		attributes := &syscall.SysProcAttr{}
		cmd := process.Shell("echo three >&3")
		cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{w}, attributes
		start(cmd)
		Expect(w.Close()).To(Succeed())
		Expect(io.ReadAll(r)).To(BeEquivalentTo("three\n"))
		Expect(cmd.SysProcAttr).To(BeIdenticalTo(attributes))
	})

	It("names a program that is missing", func() {
		_, err := process.Start(exec.Command("./no-such-program"))
		Expect(err).To(MatchError(ContainSubstring("no-such-program")))
	})
})

var _ = It("a log keeps the last 64 KB in whole characters", func() {
	var log process.Log
	Expect(io.WriteString(&log, strings.Repeat("é", 50_000))).To(Equal(100_000))
	Expect(io.WriteString(&log, "end")).To(Equal(3))
	Expect(log.String()).To(Equal(strings.Repeat("é", 32_766) + "end"))
})
