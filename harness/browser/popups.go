package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// popups holds the windows that a tab's pages have opened. The page announces each and the browser
// attaches to it, in either order.
type popups struct {
	announced []string
	opened    []*Tab
	// awaited counts the announcements that have been waited for.
	awaited int
}

func (t *Tab) addPopup(popup *Tab) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.popups.opened = append(t.popups.opened, popup)
	close(t.changed)
	t.changed = make(chan struct{})
}

// Opener is the tab whose page opened this one, or nil.
func (t *Tab) Opener() *Tab { return t.opener }

// Popups lists the windows that the tab has opened, each followed by its own. Closed ones are included.
func (t *Tab) Popups() (all []*Tab) {
	t.mu.Lock()
	opened := slices.Clone(t.popups.opened)
	t.mu.Unlock()
	for _, popup := range opened {
		all = append(append(all, popup), popup.Popups()...)
	}
	return all
}

// SettlePopups settles the windows that the tab has opened, and reports whether it has any.
func (t *Tab) SettlePopups(ctx context.Context) (some bool, err error) {
	t.mu.Lock()
	none := len(t.popups.announced)+len(t.popups.opened) == 0
	t.mu.Unlock()
	if none {
		return false, nil
	}
	if _, err := t.waitUntil(ctx, navigationStart, func() bool { return len(t.popups.opened) >= len(t.popups.announced) }); unlessClosed(err) != nil {
		return true, err
	}
	t.mu.Lock()
	// A window that was announced and never came, as in a sandboxed frame, is forgotten.
	t.popups.announced = t.popups.announced[:min(len(t.popups.announced), len(t.popups.opened))]
	seen := t.popups
	t.popups.awaited = len(seen.announced)
	t.mu.Unlock()

	for i, popup := range seen.opened {
		if i >= seen.awaited && i < len(seen.announced) && strings.HasPrefix(seen.announced[i], "http") {
			// Its first navigation began before we listened.
			_, err = popup.waitUntil(ctx, t.context.settings.Timeouts.Request, func() bool { return popup.frames[popup.id].moves > 0 })
		}
		if err == nil && popup.Err() == nil {
			_, err = popup.Settle(ctx)
		}
		if err = unlessClosed(err); err == nil {
			_, err = popup.SettlePopups(ctx)
		}
		if err != nil {
			return true, err
		}
	}
	return true, nil
}

func unlessClosed(err error) error {
	if errors.Is(err, ErrClosed) {
		return nil
	}
	return err
}
