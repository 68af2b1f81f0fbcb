package harness

import (
	"cmp"
	"context"
	"fmt"

	"github.com/webmcptest/webmcptest/harness/browser"
)

// outage says how the worker's browser, database or app has failed, or is nil. Only a thorough
// look sends each a request, which also finds one that hangs or that we did not start.
func (w *Worker) outage(ctx context.Context, thorough bool) error {
	limit := w.session.contract.Timeouts.Load
	browserErr, appErr := w.browser.Err(), w.app.Err()
	if thorough {
		browserErr, appErr = w.browser.Ping(ctx), w.app.Ping(ctx, limit)
	}
	var databaseErr error
	if w.db != nil && (thorough || appErr != nil) {
		databaseErr = w.db.Ping(ctx, limit)
	}
	// The database comes before the app, which may have died of its loss.
	err := cmp.Or(browserErr, databaseErr, appErr)
	if err == nil || ctx.Err() != nil {
		return nil
	}
	w.suspect, w.appDown = true, appErr != nil
	return &Failure{Kind: Environment, Message: err.Error()}
}

// RuleOutOutage ends the case as an error if the browser, the database or the app is down. End does
// so too: this is for a case that acts on a failure before then.
func (t *T) RuleOutOutage() { t.Must(t.worker.outage(t.ctx, true)) }

// mend starts a browser or app that has failed anew, so that one broken case does not take the
// later ones with it. What it cannot mend is the worker's end.
func (w *Worker) mend(ctx context.Context) error {
	if w.lost != nil || (!w.suspect && w.browser.Err() == nil) {
		return w.lost
	}
	next, err := w.session.liveBrowser(ctx)
	if err == nil {
		w.browser = next
	}
	if err == nil && w.appDown {
		err = w.restartApp(ctx)
	}
	if err == nil {
		err = w.outage(ctx, true)
	}
	if err == nil {
		w.suspect, w.appDown = false, false
	} else if ctx.Err() == nil {
		w.lost = &Failure{Kind: Environment, Message: err.Error()}
	}
	return w.lost
}

// restartApp keeps the worker's database. An app that we did not start has only to answer again.
func (w *Worker) restartApp(ctx context.Context) error {
	if w.session.contract.App.Start == "" || w.handler != nil {
		return nil
	}
	w.app.Stop()
	if err := w.startApp(ctx); err != nil {
		return fmt.Errorf("starting the app again: %w", err)
	}
	return nil
}

// liveBrowser returns the session's browser, which it launches again if it has gone.
func (s *Session) liveBrowser(ctx context.Context) (*browser.Browser, error) {
	s.relaunching.Lock()
	defer s.relaunching.Unlock()
	if s.browser.Err() != nil {
		s.browser.Close()
		next, err := browser.Launch(ctx, s.options.Browser)
		if err != nil {
			return nil, fmt.Errorf("starting the browser again: %w", err)
		}
		s.browser = next
	}
	return s.browser, nil
}
