package harness

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/secret"
)

// Options says how to run a contract.
type Options struct {
	Browser browser.Options
	// Workers is how many cases run at once. Zero picks a number that is safe for the app.
	Workers int
	// Watch lists the rules that watch every case. Run takes them from its plan.
	Watch []Rule
	// Strict makes a warning fail the run.
	Strict bool
	// Serve, when set, runs the app inside this process in place of the contract's app. It is
	// called once for each worker, with a context that covers only the start, and a handler
	// that is an io.Closer is closed afterwards.
	Serve func(ctx context.Context, databaseURL string) (http.Handler, error)
	// Command is how a person would start this run. Reports build their rerun lines on it.
	Command string
	// Notes go in the report.
	Notes []string
}

// Session is a browser with a database and an app for each worker.
type Session struct {
	contract *contract.Contract
	options  Options
	secrets  secret.Set
	zone     *time.Location

	// relaunching guards browser while cases run.
	relaunching sync.Mutex
	browser     *browser.Browser
	database    *database.Server
	workers     []*Worker
}

// Start launches the browser, the database and the app side by side. Its errors are the environment's.
func Start(ctx context.Context, c *contract.Contract, options Options) (*Session, error) {
	options.Browser.InsecureTLS = options.Browser.InsecureTLS || c.App.InsecureTLS
	options.Browser.PortBoundCookies = slices.ContainsFunc(c.Roles, func(r contract.Role) bool { return r.Credentials != nil && len(r.Credentials.Cookies) > 0 })
	s := &Session{contract: c, options: options, zone: time.Local} // as in the browser
	if c.Clock.TimeZone != "" {
		var err error
		if s.zone, err = time.LoadLocation(c.Clock.TimeZone); err != nil {
			return nil, err
		}
	}
	s.secrets.Add(secretsOf(c)...)
	if options.Workers == 0 {
		options.Workers = defaultWorkers(c)
	}
	s.workers = make([]*Worker, options.Workers)

	starting, ctx := errgroup.WithContext(ctx)
	starting.Go(func() (err error) {
		s.browser, err = browser.Launch(ctx, options.Browser)
		return err
	})
	starting.Go(func() error {
		if err := s.launchDatabase(ctx); err != nil {
			return err
		}
		for i := range s.workers {
			s.workers[i] = &Worker{session: s}
			starting.Go(func() error { return safely(func() error { return s.workers[i].start(ctx) }) })
		}
		return nil
	})
	if err := starting.Wait(); err != nil {
		return nil, errors.New(s.secrets.Redact(errors.Join(err, s.Close()).Error()))
	}
	for _, w := range s.workers {
		w.browser = s.browser
	}
	return s, nil
}

// defaultWorkers is one unless each worker can have state of its own.
func defaultWorkers(c *contract.Contract) int {
	if c.App.URL != "" || (c.Database != nil && c.Database.URL != "") {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), 4)
}

func (s *Session) launchDatabase(ctx context.Context) (err error) {
	declared := s.contract.Database
	if declared == nil {
		return nil
	}
	config := database.Config{Engine: database.ResolveEngine(ctx, declared.Engine), Ignore: declared.Ignore}
	if declared.Engine == "auto" && config.Engine == "sqlite" {
		s.options.Notes = append(slices.Clone(s.options.Notes), "No Docker engine was found, so embedded SQLite stands in for PostgreSQL.")
	}
	if config.Image, err = (variables.Set{}).Text(declared.Image); err != nil {
		return err
	}
	if config.URL, err = (variables.Set{}).Text(declared.URL); err != nil {
		return err
	}
	if declared.URL != "" && config.URL == "" {
		return fmt.Errorf("database.url is %s, which is empty", declared.URL)
	}
	if path, ok := strings.CutPrefix(config.URL, "sqlite:"); ok {
		config.URL = "sqlite:" + s.beside(strings.TrimPrefix(path, "//"))
	}
	for _, file := range declared.Setup {
		config.Setup = append(config.Setup, s.beside(file))
	}
	if s.database, err = database.Launch(ctx, config); err == nil {
		s.secrets.Add(s.database.Secrets()...)
	}
	return err
}

// beside resolves a path that the contract gives.
func (s *Session) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.contract.Dir, path)
}

// Workers lists the session's workers. Each runs one case at a time.
func (s *Session) Workers() []*Worker { return s.workers }

// Close stops everything that the session started. Its error names what it had to leave for the next run to remove.
func (s *Session) Close() (err error) {
	var stopping sync.WaitGroup
	if s.browser != nil {
		stopping.Go(s.browser.Close)
	}
	for _, w := range s.workers {
		if w != nil {
			stopping.Go(w.stop)
		}
	}
	stopping.Wait()
	if s.database != nil {
		err = s.database.Close()
	}
	return err
}

// Describe says what the session tests, and with what.
func (s *Session) Describe() result.Run {
	run := describeRun(s.contract, s.options)
	run.Browser, run.Workers = s.browser.Version, len(s.workers)
	if s.database != nil {
		run.Database = s.database.Describe()
	}
	if s.contract.App.URL != "" {
		run.App = s.secrets.Redact(s.workers[0].base.Redacted())
	}
	return run
}

func describeRun(c *contract.Contract, options Options) result.Run {
	var secrets secret.Set
	secrets.Add(secretsOf(c)...)
	secrets.Learn(options.Command)
	return result.Run{Contract: c.Path, Strict: options.Strict, Command: secrets.Redact(options.Command), Notes: options.Notes}
}
