package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/go-rod/rod/lib/proto"
)

// LoadError says that the browser could not load an address.
type LoadError struct {
	URL, Reason string
}

func (e *LoadError) Error() string { return fmt.Sprintf("%s did not load: %s", e.URL, e.Reason) }

// URL is the address that the tab shows.
func (t *Tab) URL() *url.URL {
	t.mu.Lock()
	defer t.mu.Unlock()
	address, err := url.Parse(t.frames[t.id].url)
	if err != nil {
		return &url.URL{Opaque: t.frames[t.id].url}
	}
	return address
}

// Status is the HTTP status that the tab's document came with, or 0 if it had none.
func (t *Tab) Status() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.frames[t.id].status
}

// Visit goes to an address, as typing it would.
func (t *Tab) Visit(ctx context.Context, address string) error {
	return t.move(ctx, address, func(ctx context.Context) error {
		var went proto.PageNavigateResult
		if err := t.page.call(ctx, proto.PageNavigate{URL: address}, &went); err != nil {
			return err
		}
		// An error status with an empty body still is the app's answer.
		if went.ErrorText != "" && went.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE" {
			return &LoadError{address, went.ErrorText}
		}
		return nil
	})
}

// Reload loads the current address again.
func (t *Tab) Reload(ctx context.Context) error {
	return t.move(ctx, t.URL().String(), func(ctx context.Context) error {
		return t.page.call(ctx, proto.PageReload{}, nil)
	})
}

func (t *Tab) historyEntry(ctx context.Context, offset int) (*proto.PageNavigationEntry, error) {
	var history proto.PageGetNavigationHistoryResult
	if err := t.page.call(ctx, proto.PageGetNavigationHistory{}, &history); err != nil {
		return nil, err
	}
	index := history.CurrentIndex + offset
	// The first entry is the blank page that the tab opened with.
	if index < 1 || index >= len(history.Entries) {
		return nil, errors.New("the tab's history has no page in that direction")
	}
	return history.Entries[index], nil
}

// CanTraverse reports whether the tab's history has a page at an offset.
func (t *Tab) CanTraverse(ctx context.Context, offset int) bool {
	_, err := t.historyEntry(ctx, offset)
	return err == nil
}

// Loads counts the documents that the tab has shown.
func (t *Tab) Loads() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.frames[t.id].documents
}

// Traverse goes back (-1) or forward (1) in the tab's history.
func (t *Tab) Traverse(ctx context.Context, offset int) error {
	entry, err := t.historyEntry(ctx, offset)
	if err != nil {
		return err
	}
	return t.move(ctx, entry.URL, func(ctx context.Context) error {
		return t.page.call(ctx, proto.PageNavigateToHistoryEntry{EntryID: entry.ID}, nil)
	})
}

// move starts a navigation and waits until a frame has made it.
func (t *Tab) move(ctx context.Context, address string, start func(context.Context) error) error {
	limit := t.context.settings.Timeouts.Load
	ctx, cancel := context.WithTimeoutCause(ctx, limit, &LoadError{address, "no answer within " + limit.String()})
	defer cancel()
	t.beginAction()
	before := map[string]int{}
	t.mu.Lock()
	for id, f := range t.frames {
		before[id] = f.moves
	}
	t.mu.Unlock()
	if err := start(ctx); err != nil {
		return err
	}
	_, err := t.waitUntil(ctx, 2*limit, func() bool {
		for id, moves := range before {
			if f := t.frames[id]; f != nil && f.moves > moves {
				return true
			}
		}
		return t.holdsDocument()
	})
	return err
}
