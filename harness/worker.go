package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Worker is one instance of the app with its database.
type Worker struct {
	session *Session
	browser *browser.Browser
	db      *database.DB
	app     *app.App
	handler http.Handler
	base    *url.URL
	// spare holds tabs that earlier cases used and that have been proved clean.
	spare []*browser.Tab

	// suspect says that the last case met an outage, and appDown that it was the app's.
	suspect, appDown bool
	// lost is an outage that could not be mended.
	lost error
}

func (w *Worker) start(ctx context.Context) (err error) {
	s, databaseURL := w.session, ""
	if s.database != nil {
		if w.db, err = s.database.Create(ctx); err != nil {
			return err
		}
		databaseURL = w.db.URL()
	}
	if s.options.Serve != nil {
		if w.handler, err = s.options.Serve(ctx, databaseURL); err != nil {
			return err
		}
	}
	return w.startApp(ctx)
}

func (w *Worker) startApp(ctx context.Context) (err error) {
	s, declared := w.session, w.session.contract.App
	vars := s.builtIns()
	if w.db != nil {
		vars["database"] = w.db.URL()
	}
	config := app.Config{
		Handler: w.handler, Ready: declared.Ready, Dir: s.contract.Dir, Timeout: s.contract.Timeouts.Start, InsecureTLS: s.options.Browser.InsecureTLS,
	}
	if w.handler == nil {
		config.Start, config.Static = declared.Start, declared.Static
		config.Env = func(port int) ([]string, error) { return appEnv(declared.Env, vars, port) }
		if config.URL, err = vars.Text(declared.URL); err != nil {
			return err
		}
		if declared.URL != "" && config.URL == "" {
			return fmt.Errorf("app.url is %s, which is empty", declared.URL)
		}
	}
	started, err := app.Start(ctx, config)
	if err != nil {
		return err
	}
	w.app = started
	w.base, err = url.Parse(started.URL())
	return err
}

func appEnv(declared map[string]string, vars variables.Set, port int) ([]string, error) {
	vars["port"] = json.Number(strconv.Itoa(port))
	var env []string
	if databaseURL, ok := vars["database"]; ok {
		env = append(env, fmt.Sprint("DATABASE_URL=", databaseURL))
	}
	for name, written := range declared {
		value, err := vars.Text(written)
		if err != nil {
			return nil, fmt.Errorf("app.env.%s: %w", name, err)
		}
		env = append(env, name+"="+value)
	}
	return env, nil
}

func (w *Worker) stop() {
	if w.app != nil {
		w.app.Stop()
	}
	if closer, ok := w.handler.(io.Closer); ok {
		_ = closer.Close() // its database is about to be removed
	}
}

// builtIns are the variables that every contract has.
func (s *Session) builtIns() variables.Set {
	now := s.contract.Clock.Now
	if now.IsZero() {
		now = time.Now().UTC()
	}
	return variables.Set{"now": variables.Clock{Now: now, Zone: s.zone}}
}

func (w *Worker) browserSettings() browser.Settings {
	c := w.session.contract
	settings := browser.Settings{Clock: c.Clock, Timeouts: c.Timeouts, OnSecret: w.session.secrets.Add}
	for _, request := range c.App.Background {
		settings.Background = append(settings.Background, w.requestFilter(request))
	}
	return settings
}

// cleanTab returns a blank tab in a browser context that holds nothing.
func (w *Worker) cleanTab(ctx context.Context) (*browser.Tab, error) {
	for len(w.spare) > 0 {
		tab := w.spare[0]
		w.spare = w.spare[1:]
		if tab.Err() == nil && tab.RestartClock(ctx) == nil {
			return tab, nil
		}
		tab.Context().Close()
	}
	fresh, err := w.browser.NewContext(ctx, w.browserSettings())
	if err != nil {
		return nil, err
	}
	tab, err := fresh.NewTab(ctx)
	if err != nil {
		fresh.Close()
	}
	return tab, err
}

// retire keeps a used context for the next case if it can be proved clean, and otherwise closes it.
func (w *Worker) retire(ctx context.Context, used *browser.Context) {
	const spareTabs = 3
	if len(w.spare) < spareTabs {
		if tab, err := used.Reset(ctx); err == nil {
			w.spare = append(w.spare, tab)
			return
		}
	}
	used.Close()
}
