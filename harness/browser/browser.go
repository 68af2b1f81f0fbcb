// Package browser drives Chromium through its native WebMCP protocol domain: the tool registry,
// calls, trusted input, settling and held requests.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

var (
	// ErrNoWebMCP means that the browser runs but cannot report a page's tools.
	ErrNoWebMCP = errors.New("this browser has no WebMCP")
	// ErrGone means that the browser has exited or the connection to it is lost.
	ErrGone = errors.New("the browser has gone away")
	// ErrCrashed means that a page's renderer has crashed.
	ErrCrashed = errors.New("the page crashed")
	// ErrClosed means that a tab or frame no longer exists.
	ErrClosed = errors.New("the page was closed")
)

// replyTimeout is how long the browser itself may take over a command before it counts as gone.
const replyTimeout = 30 * time.Second

// Browser is one running browser. It is safe for concurrent use.
type Browser struct {
	// Path is the executable, and Version what it calls itself.
	Path, Version string

	root     *session
	contexts sync.Map // browser context id → *Context
	stop     func()
	// unseen says that nobody looks at the windows, which are therefore tiny. Pages are laid out, and
	// pictured, at full size all the same; only the drawing of each frame is spared.
	unseen bool
	// extraScript runs in each document after the probe.
	extraScript string
}

func newBrowser(transport cdp.WebSocketable, path string, stop func()) *Browser {
	b := &Browser{Path: path, stop: sync.OnceFunc(stop)}
	b.root = connect(transport).open("", replyTimeout, b.handle)
	b.root.stuck = fmt.Errorf("%w: it gave no answer within %s", ErrGone, replyTimeout)
	b.root.post(autoAttach("page"))
	return b
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() { b.stop() }

// Err returns ErrGone once the browser can no longer be used.
func (b *Browser) Err() error { return context.Cause(b.root.ctx) }

// Ping is Err, but also finds a browser that hangs.
func (b *Browser) Ping(ctx context.Context) error {
	return b.root.call(ctx, proto.BrowserGetVersion{}, nil)
}

// autoAttach pauses each new target of a kind until it is instrumented, because WebMCP.enable
// does not replay the tools that child frames registered earlier.
func autoAttach(kinds ...string) proto.Request {
	var filter []map[string]string
	for _, kind := range kinds {
		filter = append(filter, map[string]string{"type": kind})
	}
	return raw{"Target.setAutoAttach", map[string]any{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter}}
}

type attachedEvent struct {
	SessionID  string
	TargetInfo struct{ Type, TargetID, BrowserContextID, OpenerID, ParentFrameID string }
}

func (b *Browser) handle(_ *session, method string, params json.RawMessage) {
	switch method {
	case "Target.attachedToTarget":
		on(params, b.attached)
	case "Target.detachedFromTarget":
		on(params, func(e attachedEvent) {
			if s, ok := b.root.conn.sessions.Load(e.SessionID); ok {
				s.(*session).handle(eventClosed, nil)
			}
		})
	}
}

func (b *Browser) attached(e attachedEvent) {
	if owner, ok := b.contexts.Load(e.TargetInfo.BrowserContextID); ok {
		owner.(*Context).adopt(e)
		return
	}
	b.root.letGo(e) // somebody else's page
}

// letGo lets a target that was paused for us run, and leaves it alone.
func (s *session) letGo(e attachedEvent) {
	(&session{conn: s.conn, id: e.SessionID}).post(proto.RuntimeRunIfWaitingForDebugger{})
	s.post(proto.TargetDetachFromTarget{SessionID: proto.TargetSessionID(e.SessionID)})
}
