// Package app starts, serves or finds the application under test.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/webmcptest/webmcptest/internal/process"
)

const (
	defaultTimeout = time.Minute
	nameTimeout    = 5 * time.Second
	// stopTimeout is how long an app has to clear up after itself.
	stopTimeout = 3 * time.Second
	tailLines   = 30
)

// Config names the app by exactly one of URL, Start, Static and Handler.
type Config struct {
	// URL is the address of an app that is already running.
	URL string
	// Start is a shell command that serves the app on $PORT.
	Start string
	// Static is a folder to serve.
	Static string
	// Ready is a path that answers below 400 once the app is ready.
	Ready string
	// Dir is where Start runs, and what Static is relative to.
	Dir string
	// Env returns more NAME=value settings for Start.
	Env func(port int) ([]string, error)
	// Timeout bounds the wait for the app. The default is a minute.
	Timeout time.Duration
	// InsecureTLS accepts any certificate, and has a started app reached over HTTPS.
	InsecureTLS bool
	// Handler is served in this process.
	Handler http.Handler
}

// App is an application that answers requests.
type App struct {
	url     string
	ready   string
	client  *http.Client
	log     process.Log
	process *process.Process // nil unless we run a command

	mu       sync.Mutex
	cleanups []func()
	stopped  bool
	exit     error // why the process had exited before Stop
}

// Start returns once the app is ready. The app outlives ctx, until Stop.
func Start(ctx context.Context, cfg Config) (*App, error) {
	if count(cfg.URL != "", cfg.Start != "", cfg.Static != "", cfg.Handler != nil) != 1 {
		return nil, errors.New("an app needs exactly one of url, start, static and a handler")
	}
	timeout := cmp.Or(cfg.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it was not ready after %s", timeout))
	defer cancel()

	a := &App{ready: cfg.Ready, client: newClient(cfg.InsecureTLS)}
	var err error
	switch {
	case cfg.URL != "":
		err = a.find(ctx, cfg)
	case cfg.Start != "":
		err = a.run(ctx, cfg)
	case cfg.Static != "":
		err = a.serveFolder(ctx, cfg)
	default:
		err = a.serve(ctx, cfg.Handler, cfg.Ready)
	}
	if err != nil {
		a.Stop()
		return nil, err
	}
	if cfg.URL != "" || cfg.Start != "" {
		a.adoptOwnName(ctx)
	}
	return a, nil
}

// Client makes requests as the app's settings allow. It follows no redirect and keeps no cookies.
func (a *App) Client() http.Client { return *a.client }

// URL is the app's address.
func (a *App) URL() string { return a.url }

// Log returns the last 64 KB of the app's output.
func (a *App) Log() string { return a.log.String() }

// Err is non-nil once the app's process has exited other than through Stop.
func (a *App) Err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		return a.exit
	}
	return a.exitError()
}

// Stop ends whatever Start began. It may be called again.
func (a *App) Stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		return
	}
	a.stopped, a.exit = true, a.exitError()
	for i := len(a.cleanups) - 1; i >= 0; i-- {
		a.cleanups[i]()
	}
}

func (a *App) onStop(cleanup func()) { a.cleanups = append(a.cleanups, cleanup) }

func (a *App) find(ctx context.Context, cfg Config) error {
	address, err := url.Parse(cfg.URL)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return errors.New("the app's url must be a web address such as http://localhost:3000")
	}
	a.url = cfg.URL
	if cfg.Ready != "" {
		_, err = a.awaitReady(ctx, cfg.Ready, a.url)
	} else {
		_, _, err = a.status(ctx, a.url)
	}
	if errors.Is(err, ErrCertificate) {
		return fmt.Errorf("the app at %s: %w", address.Redacted(), err)
	}
	if err != nil {
		return fmt.Errorf("the app at %s does not answer: %w; start it first, or name its command in app.start", address.Redacted(), err)
	}
	return nil
}

func (a *App) withLog(err error) error {
	text := strings.TrimSpace(a.Log())
	if text == "" {
		return fmt.Errorf("%w; it printed nothing", err)
	}
	lines := strings.Split(text, "\n")
	return fmt.Errorf("%w; its log ends:\n%s", err, strings.Join(lines[max(0, len(lines)-tailLines):], "\n"))
}

func (cfg Config) staticFolder() string {
	if filepath.IsAbs(cfg.Static) {
		return cfg.Static
	}
	return filepath.Join(cfg.Dir, cfg.Static)
}

func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
