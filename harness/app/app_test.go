package app_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/webmcptest/webmcptest/harness/app"
)

// The test binary doubles as the app under test.
func TestMain(m *testing.M) {
	host := os.Getenv("APP_TEST_HOST")
	if host == "" {
		os.Exit(m.Run())
	}
	fmt.Println("starting up")
	panic(http.ListenAndServe(net.JoinHostPort(host, os.Getenv("PORT")), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/name":
			_, _ = io.WriteString(w, os.Getenv("NAME"))
		case "/crash":
			fmt.Println("out of luck")
			os.Exit(9)
		default:
			http.NotFound(w, r)
		}
	})))
}

func TestApp(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "app")
}

func command(host, name string) app.Config {
	self, err := os.Executable()
	Expect(err).NotTo(HaveOccurred())
	return app.Config{Start: `"` + self + `"`, Env: func(port int) ([]string, error) {
		return []string{"APP_TEST_HOST=" + host, "NAME=" + name + strconv.Itoa(port)}, nil
	}}
}

func start(cfg app.Config) *app.App {
	GinkgoHelper()
	a, err := app.Start(context.Background(), cfg)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(a.Stop)
	return a
}

func failure(cfg app.Config) string {
	GinkgoHelper()
	_, err := app.Start(context.Background(), cfg)
	Expect(err).To(HaveOccurred())
	return err.Error()
}

func get(url, accept string) *http.Response {
	GinkgoHelper()
	request, err := http.NewRequest(http.MethodGet, url, nil)
	Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Accept", accept)
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(response.Body.Close)
	return response
}

func dial(a *app.App) error {
	conn, err := net.Dial("tcp", a.URL()[len("http://"):])
	if err == nil {
		_ = conn.Close()
	}
	return err
}

var _ = It("needs exactly one kind of app", func() {
	Expect(failure(app.Config{})).To(ContainSubstring("exactly one"))
	Expect(failure(app.Config{Start: "exit", Static: "."})).To(ContainSubstring("exactly one"))
})

var _ = Describe("a started app", func() {
	DescribeTable("is found on its port and stopped", func(host string) {
		listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
		if err != nil {
			Skip("this machine has no " + host)
		}
		Expect(listener.Close()).To(Succeed())

		a := start(command(host, "port "))
		Expect(get(a.URL()+"/name", "")).To(HaveHTTPBody("port " + a.URL()[len(a.URL())-5:]))
		Eventually(a.Log).Should(ContainSubstring("starting up"))
		a.Stop()
		Eventually(dial, "10s").WithArguments(a).ShouldNot(Succeed())
		Expect(a.Err()).To(Succeed())
	}, Entry("IPv4", "127.0.0.1"), Entry("IPv6", "::1"))

	It("is never taken for another that starts with it", func(ctx context.Context) {
		apps := make([]*app.App, 6)
		var group errgroup.Group
		for i := range apps {
			cfg := command("127.0.0.1", fmt.Sprint("app ", i, " "))
			group.Go(func() (err error) {
				if apps[i], err = app.Start(ctx, cfg); err == nil {
					DeferCleanup(apps[i].Stop)
				}
				return err
			})
		}
		Expect(group.Wait()).To(Succeed())
		for i, a := range apps {
			Expect(get(a.URL()+"/name", "")).To(HaveHTTPBody(HavePrefix("app %d ", i)))
		}
	})

	It("shows its log when it dies later", func() {
		a := start(command("127.0.0.1", ""))
		Expect(a.Err()).To(Succeed())
		Expect(http.Get(a.URL() + "/crash")).Error().To(HaveOccurred())
		Eventually(a.Err, "10s").Should(MatchError(And(ContainSubstring("exit status 9"), ContainSubstring("out of luck"))))
		a.Stop()
		Expect(a.Err()).To(HaveOccurred())
	})

	It("shows its log when it exits at once, having run in its folder", func() {
		dir := filepath.Join(GinkgoT().TempDir(), "my app")
		Expect(os.Mkdir(dir, 0o700)).To(Succeed())
		Expect(failure(app.Config{Dir: dir, Start: "echo no module&& mkdir ran&& exit 3"})).To(
			And(ContainSubstring("exit status 3"), ContainSubstring("no module")))
		Expect(filepath.Join(dir, "ran")).To(BeADirectory())
		Expect(failure(app.Config{Start: "exit 0"})).To(ContainSubstring("foreground"))
	})

	It("shows its log when its ready path never succeeds", func() {
		cfg := command("127.0.0.1", "")
		cfg.Ready, cfg.Timeout = "/healthz", 2*time.Second
		Expect(failure(cfg)).To(And(ContainSubstring("not ready after 2s"),
			ContainSubstring("GET /healthz answered 404"), ContainSubstring("starting up")))
	})

	It("passes on a fault in its environment", func() {
		env := func(int) ([]string, error) { return nil, errors.New("no $env.KEY") }
		Expect(failure(app.Config{Start: "exit", Env: env})).To(ContainSubstring("no $env.KEY"))
	})
})

var _ = Describe("a running app", func() {
	It("may answer with any status, but is awaited on its ready path", func() {
		var asked atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/healthz" || asked.Add(1) < 3 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
		DeferCleanup(server.Close)
		Expect(start(app.Config{URL: server.URL}).URL()).To(Equal(server.URL))
		start(app.Config{URL: server.URL + "/shop?x=1", Ready: "/healthz"})
		Expect(asked.Load()).To(BeEquivalentTo(3))
	})

	It("is named, without its password, when it does not answer", func() {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		DeferCleanup(server.Close)
		address := server.Listener.Addr().String()
		Expect(failure(app.Config{URL: "http://me:hunter2@" + address})).To(
			And(ContainSubstring(address+" does not answer"), Not(ContainSubstring("hunter2"))))
		Expect(failure(app.Config{URL: address})).To(ContainSubstring("must be a web address"))
	})
})

var _ = It("serves a handler until it is stopped", func() {
	a := start(app.Config{Handler: http.NotFoundHandler()})
	Expect(get(a.URL(), "")).To(HaveHTTPStatus(http.StatusNotFound))
	a.Stop()
	Expect(dial(a)).NotTo(Succeed())
})
