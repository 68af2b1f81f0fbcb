package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	// navigationStart is how long a requested navigation may take to begin. Some never do.
	navigationStart = time.Second
	// grace covers causes of change that the probe cannot see, before a mismatch is final.
	grace = 250 * time.Millisecond
	// recheck is how often a mismatch is looked at again while the page may still change.
	recheck = 25 * time.Millisecond
)

// beginAction tells the tab that what repeats from here on may be a reaction, not polling.
func (t *Tab) beginAction() {
	t.beginInput()
	for _, f := range t.documents() {
		if call, err := f.probeCall("beginAction"); err == nil {
			f.session.post(call)
		}
	}
}

// beginInput is beginAction for when the probe has been told already.
func (t *Tab) beginInput() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.network.repeats)
}

// Settle waits until the page has finished reacting: no navigation, request or short timer is
// outstanding, and a background task has run with no new event. It reports whether the page is
// restless: whether polling, a stream or a long timer could change it all the same.
func (t *Tab) Settle(ctx context.Context) (restless bool, err error) {
	timeouts := t.context.settings.Timeouts
	// A page whose every reaction causes a new and different one is taken as it is.
	giveUp := time.Now().Add(2*timeouts.Request + timeouts.Step)
	for {
		var before int
		var frozen bool
		err := t.waitFor(ctx, func() time.Time {
			before, frozen = t.activity, t.holdsDocument()
			if frozen {
				return time.Time{}
			}
			return t.busyUntil(giveUp)
		})
		if err != nil || frozen {
			return false, err
		}
		if err := t.stuckLoading(); err != nil {
			return false, err
		}

		_, moving, err := askAll[bool](ctx, t, "settle")
		overdue := time.Now().After(giveUp)
		if err != nil && (overdue || !errors.Is(err, errDocumentGone)) {
			return false, err
		}
		t.mu.Lock()
		quiet, open := t.activity == before, t.network.open()
		t.mu.Unlock()
		if err == nil && (quiet || overdue) {
			return overdue || open || slices.Contains(moving, true), nil
		}
	}
}

// busyUntil is the time up to which navigations and requests are awaited. Only the top frame's
// navigation is awaited past giveUp.
func (t *Tab) busyUntil(giveUp time.Time) time.Time {
	timeouts := t.context.settings.Timeouts
	until := t.network.busyUntil()
	for _, f := range t.frames {
		switch {
		case f.loading.IsZero():
		case !f.committed.IsZero():
			until = later(until, f.committed.Add(timeouts.Request)) // a hanging resource can put off "load" for ever
		case f.id == t.id:
			return f.loading.Add(timeouts.Load)
		default:
			until = later(until, f.loading.Add(timeouts.Request))
		}
		until = later(until, f.requested.Add(navigationStart))
	}
	if until.After(giveUp) {
		return giveUp
	}
	return until
}

func (t *Tab) stuckLoading() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	limit, top := t.context.settings.Timeouts.Load, t.frames[t.id]
	if !top.loading.IsZero() && top.committed.IsZero() && time.Since(top.loading) >= limit {
		return &LoadError{"the page after " + top.url, "no answer within " + limit.String()}
	}
	return nil
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Eventually runs check on a settled page. While check reports a mismatch and something could
// still change the page, it settles and checks again, up to the limit. It never polls for a match
// on a page that is still reacting, since that would pass on a page about to change.
func (t *Tab) Eventually(ctx context.Context, limit time.Duration, check func() (mismatch bool, err error)) error {
	start := time.Now()
	calm := start
	for {
		mismatch, err := check()
		if errors.Is(err, errDocumentGone) {
			mismatch = true
		}
		if !mismatch || time.Since(start) > limit || time.Since(calm) > grace {
			return err
		}
		if _, err := t.waitUntil(ctx, recheck, func() bool { return false }); err != nil {
			return err
		}
		restless, err := t.Settle(ctx)
		if err != nil {
			return err
		}
		if restless {
			calm = time.Now()
		}
	}
}

// Drain lets the tasks that are queued run, and waits for no timer or request.
func (t *Tab) Drain(ctx context.Context) error {
	_, _, err := askAll[any](ctx, t, "drain")
	if errors.Is(err, errDocumentGone) {
		return nil
	}
	return err
}

// Idle leaves a restless page alone for long enough to see what it does by itself.
func (t *Tab) Idle(ctx context.Context) error {
	_, err := t.waitUntil(ctx, t.context.settings.Timeouts.Timer+grace, func() bool { return false })
	return err
}

// HideWebMCP makes the pages that the tab loads from now on run as in a browser without WebMCP.
func (t *Tab) HideWebMCP(ctx context.Context) error {
	t.context.lasting.Store(new("a script that hides WebMCP"))
	return t.page.call(ctx, proto.PageAddScriptToEvaluateOnNewDocument{Source: "delete Document.prototype.modelContext; delete this.ModelContext"}, nil)
}
