package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/internal/databasetest"
)

func docker(args ...string) []string {
	GinkgoHelper()
	output, err := exec.Command("docker", args...).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), string(output))
	return strings.Fields(string(output))
}

// containers lists those that the run has started and that are still there.
func (p *program) containers() []string {
	return docker("ps", "--all", "--quiet", "--filter", fmt.Sprint("label=webmcptest.pid=", p.Process.Pid))
}

// relayEngine passes connections on to the Docker engine until its listener is closed.
func relayEngine(listener net.Listener) {
	network, address, _ := strings.Cut(cmp.Or(os.Getenv("DOCKER_HOST"), "unix:///var/run/docker.sock"), "://")
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		if engine, err := net.Dial(network, address); err == nil {
			defer engine.Close()
			go func() { _, _ = io.Copy(engine, client) }()
			go func() { _, _ = io.Copy(client, engine); client.Close() }()
		}
	}
}

var _ = Describe("a run on PostgreSQL", Label("docker"), func() {
	const withQuery = "signal, expect: {sql: {query: select 1 as one, rows: [{one: 1}]}}"
	onImage := func(image, tool string) *program {
		return newProgram(fmt.Sprintf("app: {start: fragile-app}\ndatabase: {engine: postgres, image: %q}", image), tool)
	}
	BeforeEach(databasetest.RequireDocker)

	It("leaves no container when it is interrupted", func() {
		p := onImage(databasetest.Image(), "signal")
		p.stoppedBy(syscall.SIGINT)
		p.exits(exitEnvironment)
		Expect(p.containers()).To(BeEmpty())
	})

	It("gives an error, and no verdict on the app, when its container dies", func() {
		p := onImage(databasetest.Image(), withQuery)
		p.onSignal = func(*http.Request) { docker("kill", p.containers()[0]) }
		p.exits(exitEnvironment)
		p.gives("database unavailable", pass, errored, skipped)
		Expect(p.containers()).To(BeEmpty())
	})

	It("names the container that it leaves when the engine goes away, and the next run removes it", func() {
		listener, err := net.Listen("unix", filepath.Join(GinkgoT().TempDir(), "engine"))
		Expect(err).NotTo(HaveOccurred())
		go relayEngine(listener)
		p := onImage(databasetest.Image(), withQuery)
		p.Env = append(p.Env, "DOCKER_HOST=unix://"+listener.Addr().String())
		p.onSignal = func(*http.Request) { listener.Close() }
		p.exits(0)
		p.gives("", pass, pass, pass)
		Expect(p.output.String()).To(MatchRegexp(`Left for the next run to remove: .*container webmcptest-`))
		Expect(p.containers()).To(HaveLen(1))

		onImage(databasetest.Image(), "work").exits(0)
		Expect(p.containers()).To(BeEmpty())
	})

	It("gives up on a table that stays locked", func(ctx SpecContext) {
		db, err := databasetest.Postgres().Create(ctx)
		Expect(err).NotTo(HaveOccurred())
		app, err := pgx.Connect(ctx, db.URL())
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(app.Close)
		Expect(app.Exec(ctx, "create table orders (id int)")).Error().NotTo(HaveOccurred())
		Expect(app.Exec(ctx, "begin; lock table orders")).Error().NotTo(HaveOccurred())
		p := newProgram(fmt.Sprintf("app: {start: fragile-app}\ndatabase: {url: %q}\ntimeouts: {load: 3s}", db.URL()), "work, expect: {unchanged: true}")
		p.exits(exitNonconforming)
		p.gives("the database did not answer in time", pass, errored, pass)
	})

	It("names an image that is missing", func() {
		p := onImage("localhost:1/absent:1", "work")
		p.exits(exitEnvironment)
		p.gives("cannot get the image localhost:1/absent:1", skipped, skipped, skipped)
	})
})
