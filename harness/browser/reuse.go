package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// resetTimeout bounds the clearing of a tab. A new Context is always an alternative.
const resetTimeout = 2 * time.Second

// Reset makes a used Context as good as a new one, which spares the start of a renderer. It does
// so only where it can account for everything that the pages may have left: one tab, one origin,
// no request in flight, and no storage but cookies and web storage. After an error, close the Context.
func (c *Context) Reset(ctx context.Context) (*Tab, error) {
	c.mu.Lock()
	tabs, opened := c.tabs, c.opened
	c.mu.Unlock()
	if opened != 1 || len(tabs) != 1 {
		return nil, errors.New("it had more than one tab")
	}
	t := tabs[0]
	ctx, cancel := context.WithTimeout(ctx, resetTimeout)
	defer cancel()

	if c.HasCredentials() {
		if _, err := c.replaceCredentials(ctx, nil); err != nil {
			return nil, err
		}
	}

	t.mu.Lock()
	requests := t.network.count
	unused, err := len(t.origins) == 0 && requests == 0 && len(t.holds) == 0, t.residue(requests)
	t.mu.Unlock()
	if unused && t.Err() == nil {
		return t, nil
	}
	if err != nil {
		return nil, err
	}

	// A blank page that the document itself goes to has its origin and its renderer. The document's
	// last writes, as it unloads, therefore come before the clearing.
	if err := t.leave(ctx); err != nil {
		return nil, err
	}
	// Turning the cache off empties the renderer's part of it.
	t.page.post(proto.NetworkSetCacheDisabled{CacheDisabled: true}, proto.NetworkSetCacheDisabled{})
	var wiped bool
	if err := Together(
		func() error { return t.ask(ctx, t.documents()[0], &wiped, "wipe") },
		func() error { return t.page.call(ctx, proto.PageResetNavigationHistory{}, nil) },
		func() error { return t.page.call(ctx, proto.NetworkClearBrowserCache{}, nil) },
		func() error { return c.browser.root.call(ctx, proto.StorageClearCookies{BrowserContextID: c.id}, nil) },
	); err != nil {
		return nil, err
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	if top := t.frames[t.id]; !wiped || top.url != "about:blank" || len(t.frames) > 1 || len(c.Tabs()) > 1 {
		return nil, fmt.Errorf("it went to %s and could not be cleared", top.url)
	}
	if err := t.residue(requests); err != nil {
		return nil, err
	}
	t.visit, t.frames[t.id].record = newVisit(c.settings), nil
	return t, nil
}

// leave has the top document go to a blank page.
func (t *Tab) leave(ctx context.Context) error {
	left := t.documents()[0]
	if err := t.ask(ctx, left, nil, "leave"); err != nil && !errors.Is(err, errDocumentGone) {
		return err
	}
	_, err := t.waitUntil(ctx, t.context.settings.Timeouts.Load, func() bool {
		top := t.frames[t.id]
		return top.documents > left.documents && top.loading.IsZero()
	})
	return err
}

// residue names what a tab's pages may have left that clearing would miss.
func (t *Tab) residue(requests int) error {
	switch {
	case t.Err() != nil:
		return t.Err()
	case t.context.lasting.Load() != nil:
		return errors.New("it used " + *t.context.lasting.Load())
	case len(t.origins) != 1:
		return fmt.Errorf("it showed %d origins", len(t.origins))
	case len(t.holds) > 0 || t.network.unanswered() || t.network.count != requests || !t.frames[t.id].loading.IsZero():
		return errors.New("a response could still set a cookie")
	}
	return nil
}

// Together runs steps side by side, so that their round trips overlap.
func Together(steps ...func() error) error {
	failures := make(chan error, len(steps))
	for _, step := range steps {
		go func() { failures <- step() }()
	}
	var err error
	for range steps {
		err = errors.Join(err, <-failures)
	}
	return err
}
