package database_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/ory/dockertest/v3/docker"

	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/internal/databasetest"
)

// The test binary doubles as another run, which lasts until its input closes.
func TestMain(m *testing.M) {
	engine := os.Getenv("DATABASE_TEST_OTHER_RUN")
	if engine == "" {
		os.Exit(m.Run())
	}
	server, err := database.Launch(background, database.Config{Engine: engine, Image: databasetest.Image()})
	if err != nil {
		panic(err)
	}
	fmt.Println("launched")
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = server.Close()
}

func otherRun(engine string) *exec.Cmd {
	GinkgoHelper()
	other, output := exec.Command(os.Args[0]), gbytes.NewBuffer()
	other.Env, other.Stdout, other.Stderr = append(os.Environ(), "DATABASE_TEST_OTHER_RUN="+engine), output, GinkgoWriter
	input, err := other.StdinPipe()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { _ = input.Close() })
	Expect(other.Start()).To(Succeed())
	Eventually(output, "2m").Should(gbytes.Say("launched"))
	return other
}

var _ = Describe("a PostgreSQL container", Label("docker"), Serial, func() {
	var client *docker.Client
	containersOf := func(pid int) []docker.APIContainers {
		list, err := client.ListContainers(docker.ListContainersOptions{
			All: true, Filters: map[string][]string{"label": {"webmcptest.pid=" + strconv.Itoa(pid)}},
		})
		Expect(err).NotTo(HaveOccurred())
		return list
	}
	BeforeEach(func() {
		databasetest.RequireDocker()
		var err error
		client, err = database.DockerClient(background)
		Expect(err).NotTo(HaveOccurred())
	})

	It("listens on loopback alone, and is gone after Close", func() {
		server := databasetest.Postgres()
		Expect(create(server).URL()).To(ContainSubstring(":" + server.Secrets()[0] + "@127.0.0.1:"))
		Expect(containersOf(os.Getpid())).To(ConsistOf(HaveField("Ports", ConsistOf(HaveField("IP", "127.0.0.1")))))
		Expect(server.Close()).To(Succeed())
		Expect(containersOf(os.Getpid())).To(BeEmpty())
	})

	It("is gone after a failed set-up", func() {
		Expect(database.Launch(background, config("postgres", sqlFile("nonsense")))).Error().To(MatchError(ContainSubstring("syntax error")))
		Expect(containersOf(os.Getpid())).To(BeEmpty())
	})

	It("is gone after an interrupted launch", func() {
		ctx, cancel := context.WithCancel(background)
		defer cancel()
		cfg, result := config("postgres", sqlFile("select pg_sleep(60)")), make(chan error)
		go func() {
			_, err := database.Launch(ctx, cfg)
			result <- err
		}()
		Eventually(containersOf, "1m").WithArguments(os.Getpid()).Should(HaveLen(1))
		cancel()
		Expect(<-result).To(MatchError(context.Canceled))
		Expect(containersOf(os.Getpid())).To(BeEmpty())
	})

	It("makes its databases unavailable when it dies", func() {
		server := databasetest.Postgres()
		db := create(server)
		snapshot(db)
		id := containersOf(os.Getpid())[0].ID
		Expect(client.KillContainer(docker.KillContainerOptions{ID: id})).To(Succeed())
		Eventually(containersOf, "1m").WithArguments(os.Getpid()).Should(BeEmpty())
		Expect(query(db, "select 1")).Error().To(MatchError(database.ErrUnavailable))
		Expect(db.Snapshot(background)).Error().To(MatchError(database.ErrUnavailable))
		Expect(server.Create(background)).Error().To(MatchError(database.ErrUnavailable))
	})

	It("is swept once its run is dead, and not before", func() {
		other := otherRun("postgres")
		databasetest.Postgres()
		Expect(containersOf(other.Process.Pid)).To(HaveLen(1))
		Expect(other.Process.Kill()).To(Succeed())
		Expect(other.Wait()).NotTo(Succeed())
		databasetest.Postgres()
		Expect(containersOf(other.Process.Pid)).To(BeEmpty())
		Expect(containersOf(os.Getpid())).To(HaveLen(2))
	})
})

var _ = Describe("the Docker engine", func() {
	// fakeEngine has no images and, as new engines do, refuses old API versions.
	fakeEngine := func() string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch path := r.URL.Path; {
			case strings.HasPrefix(path, "/v1."):
				http.Error(w, "client version is too old", http.StatusBadRequest)
			case path == "/_ping" || path == "/version":
				_, _ = io.WriteString(w, `{"Version": "29.0.0", "ApiVersion": "1.52"}`)
			default:
				http.Error(w, "manifest unknown: "+r.URL.RawQuery, http.StatusNotFound)
			}
		}))
		DeferCleanup(server.Close)
		return "tcp://" + server.Listener.Addr().String()
	}

	It("is never replaced by SQLite when it is absent", func() {
		socket := filepath.Join(GinkgoT().TempDir(), "absent.sock")
		GinkgoT().Setenv("DOCKER_HOST", "unix://"+socket)
		absent := And(MatchError(database.ErrUnavailable), MatchError(ContainSubstring(socket)))
		Expect(database.DockerEngine(background)).Error().To(absent)
		Expect(database.Launch(background, database.Config{Engine: "postgres"})).Error().To(absent)
	})

	It("names an image that it cannot get", func() {
		GinkgoT().Setenv("DOCKER_HOST", fakeEngine())
		Expect(database.Launch(background, database.Config{})).Error().To(And(
			MatchError(database.ErrUnavailable), MatchError(MatchRegexp("image postgres:17.*manifest unknown.*tag=17"))))
	})

	It("is the one of the current context", func() {
		if runtime.GOOS == "windows" {
			Skip("the stand-in for the docker command is a shell script")
		}
		endpoint, dir := fakeEngine(), GinkgoT().TempDir()
		Expect(os.WriteFile(filepath.Join(dir, "docker"), []byte("#!/bin/sh\necho "+endpoint), 0o700)).To(Succeed())
		GinkgoT().Setenv("PATH", dir)
		GinkgoT().Setenv("DOCKER_HOST", "")
		GinkgoT().Setenv("DOCKER_CONTEXT", "desktop")
		Expect(database.DockerEngine(background)).To(Equal("Docker 29.0.0 at " + endpoint))
	})

	DescribeTable("publishes a port where we can reach it", func(endpoint, address string) {
		Expect(database.PublishAddress(background, endpoint)).To(Equal(address))
	},
		Entry(nil, "unix:///run/engine.sock", "127.0.0.1"),
		Entry(nil, "tcp://0.0.0.0:2375", "127.0.0.1"),
		Entry(nil, "tcp://192.0.2.7:2376", "192.0.2.7"),
	)
})
