package browser

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// eventClosed is delivered to a page's session when the browser reports that it has detached.
const eventClosed = "closed"

// Tab is one top-level page with its frames. One goroutine at a time may act on it.
type Tab struct {
	// BeforeInput, which may be nil, is told the address of the frame that a click, a value or a key is about to reach.
	BeforeInput func(frame string)

	id          string // also the id of its top frame
	context     *Context
	page        *session
	opener      *Tab // nil unless the tab is a popup
	clockScript proto.PageScriptIdentifier

	// mu guards everything below, which the reading goroutine updates as events arrive.
	mu      sync.Mutex
	changed chan struct{}
	// activity counts events after which the page may have more to do.
	activity int
	sessions []*session
	frames   map[string]*frame
	holds    []*Hold
	ownPage  []byte
	recorder *Recorder
	visit
}

// visit is what a tab has seen since it was new or was last reset.
type visit struct {
	registry registry
	calls    map[string]*invocation
	network  network
	console  []string
	// origins holds those of its documents.
	origins    map[string]bool
	records    []*Document
	uncaught   int
	dismissing bool
	// dialog overrides dismissing, and dialogs counts those that have opened.
	dialog  *contract.Dialog
	dialogs int
	popups  popups
}

func newVisit(settings Settings) visit {
	return visit{calls: map[string]*invocation{}, network: newNetwork(settings), origins: map[string]bool{}}
}

func newTab(owner *Context, e attachedEvent) *Tab {
	t := &Tab{
		id: e.TargetInfo.TargetID, context: owner, clockScript: clockScriptID,
		changed: make(chan struct{}), visit: newVisit(owner.settings),
	}
	t.page = owner.browser.root.conn.open(e.SessionID, owner.settings.Timeouts.Load, t.handle)
	t.frames = map[string]*frame{t.id: {id: t.id, session: t.page, url: "about:blank"}}
	t.instrument(t.page)
	return t
}

// instrument prepares a paused page or out-of-process frame, and lets it run.
func (t *Tab) instrument(s *session) {
	t.sessions = append(t.sessions, s)
	s.post(
		proto.PageEnable{}, proto.RuntimeEnable{},
		// Only small bodies are ever read, in search of a token.
		raw{"Network.enable", map[string]any{"maxTotalBufferSize": 1 << 20, "maxResourceBufferSize": 1 << 16, "maxPostDataSize": 2048}},
		raw{method: "WebMCP.enable"},
		proto.RuntimeAddBinding{Name: noteBinding},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: t.context.script},
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
		// Workers are paused whether or not they are asked for, and only attaching can resume them.
		autoAttach("iframe", "worker", "worklet"),
	)
	s.post(t.context.clockCommands()...)
	if t.context.browser.unseen && s == t.page {
		s.post(raw{"Emulation.setDeviceMetricsOverride", map[string]any{
			"width": 1280, "height": 800, "screenWidth": 1280, "screenHeight": 800, "deviceScaleFactor": 1, "mobile": false, "dontSetVisibleSize": true,
		}})
	}
	t.recorder.install(s)
	if t.intercepting() {
		s.post(t.interception()...)
	}
	s.post(proto.RuntimeRunIfWaitingForDebugger{})
}

// Context is the Context that the tab belongs to.
func (t *Tab) Context() *Context { return t.context }

// Err says why the tab can no longer be used, or is nil.
func (t *Tab) Err() error { return context.Cause(t.page.ctx) }

// Close closes the tab without asking the page.
func (t *Tab) Close() {
	t.context.browser.root.post(proto.TargetCloseTarget{TargetID: proto.TargetTargetID(t.id)})
	t.page.end(ErrClosed)
}

// Screenshot returns a JPEG of the viewport.
func (t *Tab) Screenshot(ctx context.Context) ([]byte, error) {
	quality := 70
	var shot proto.PageCaptureScreenshotResult
	err := t.page.call(ctx, proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: &quality, OptimizeForSpeed: true}, &shot)
	return shot.Data, err
}

// HTML returns the markup of the top document as it is now.
func (t *Tab) HTML(ctx context.Context) (markup string, err error) {
	err = t.ask(ctx, t.documents()[0], &markup, "markup")
	return markup, err
}

func (t *Tab) handle(s *session, method string, params json.RawMessage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.recorder.hear(s, method, params) || t.frameEvent(s, method, params) || t.networkEvent(s, method, params) || t.toolEvent(method, params) || t.consoleEvent(s, method, params) {
		close(t.changed)
		t.changed = make(chan struct{})
	}
}

// waitFor blocks until pending, which runs under the lock, returns a time that has passed.
// A later time means "not yet: ask again at the next event, or then".
func (t *Tab) waitFor(ctx context.Context, pending func() time.Time) error {
	for {
		t.mu.Lock()
		left, changed := time.Until(pending()), t.changed
		t.mu.Unlock()
		if left <= 0 {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(left):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-t.page.ctx.Done():
			return t.Err()
		}
	}
}

// waitUntil blocks until done, which runs under the lock, holds or the limit has passed.
func (t *Tab) waitUntil(ctx context.Context, limit time.Duration, done func() bool) (held bool, err error) {
	deadline := time.Now().Add(limit)
	err = t.waitFor(ctx, func() time.Time {
		if held = done(); held {
			return time.Time{}
		}
		return deadline
	})
	return held, err
}
