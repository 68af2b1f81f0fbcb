package browser

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"
)

// frame is the state of one frame and of the document in it.
type frame struct {
	id, parent string
	session    *session
	url        string
	status     int // of the response that made the document
	record     *Document
	// world is the document's main JavaScript context, or 0 before it has one.
	world int
	// documents and moves count page loads, and navigations of any kind.
	documents, moves int
	// requested, loading and committed time a navigation under way. Each is zero until reached.
	requested, loading, committed time.Time
}

type frameEvent struct {
	FrameID, ParentFrameID, URL, Reason, Disposition string
	Delay                                            float64
	Frame                                            struct{ ID, ParentID, LoaderID, URL, URLFragment, SecurityOrigin string }
}

type worldEvent struct {
	ExecutionContextID int
	Context            struct {
		ID      int
		AuxData struct {
			FrameID   string
			IsDefault bool
		}
	}
}

// frameEvent applies an event about frames and documents, and reports whether it was one.
func (t *Tab) frameEvent(s *session, method string, params json.RawMessage) bool {
	switch method {
	case "Page.frameAttached":
		on(params, func(e frameEvent) {
			f := t.frame(s, e.FrameID)
			f.parent, f.session = e.ParentFrameID, s
		})
	case "Page.frameScheduledNavigation", "Page.frameRequestedNavigation":
		on(params, func(e frameEvent) {
			delay := time.Duration(e.Delay * float64(time.Second))
			if f := t.frames[e.FrameID]; f != nil && cmp.Or(e.Disposition, "currentTab") == "currentTab" && delay <= t.context.settings.Timeouts.Timer {
				f.requested = time.Now().Add(delay)
			}
		})
	case "Page.frameStartedLoading":
		t.onFrame(params, func(f *frame, _ frameEvent) {
			f.requested, f.loading, f.committed = time.Time{}, time.Now(), time.Time{}
		})
	case "Page.frameStoppedLoading":
		t.onFrame(params, func(f *frame, _ frameEvent) { f.loading = time.Time{} })
	case "Page.navigatedWithinDocument":
		t.onFrame(params, func(f *frame, e frameEvent) { f.url, f.requested, f.moves = e.URL, time.Time{}, f.moves+1 })
	case "Page.frameNavigated":
		on(params, func(e frameEvent) { t.navigated(s, e) })
	case "Page.frameDetached":
		// On a swap the frame lives on in another process, whose events may already have come.
		t.onFrame(params, func(f *frame, e frameEvent) {
			if e.Reason != "swap" {
				t.removeFrame(f)
			}
		})
	case "Runtime.executionContextCreated":
		on(params, func(e worldEvent) {
			if e.Context.AuxData.IsDefault {
				f := t.frame(s, e.Context.AuxData.FrameID)
				f.world, f.session = e.Context.ID, s
			}
		})
	case "Runtime.executionContextDestroyed", "Runtime.executionContextsCleared":
		on(params, func(e worldEvent) { t.forgetWorlds(s, e.ExecutionContextID) })
	case "Target.attachedToTarget":
		on(params, func(e attachedEvent) { t.attachFrame(s, e) })
	case "Target.detachedFromTarget":
		on(params, func(e attachedEvent) {
			t.closeSessions(func(other *session) bool { return other.id == e.SessionID }, ErrClosed)
		})
	case "Page.windowOpen":
		on(params, func(e frameEvent) { t.popups.announced = append(t.popups.announced, e.URL) })
	case "Inspector.targetCrashed":
		t.closeSessions(func(other *session) bool { return other == s || s == t.page }, ErrCrashed)
	case eventClosed:
		t.closeSessions(func(*session) bool { return true }, ErrClosed)
	default:
		return false
	}
	t.activity++
	return true
}

func (t *Tab) onFrame(params json.RawMessage, apply func(*frame, frameEvent)) {
	on(params, func(e frameEvent) {
		if f := t.frames[e.FrameID]; f != nil {
			apply(f, e)
		}
	})
}

func (t *Tab) frame(s *session, id string) *frame {
	if t.frames[id] == nil {
		t.frames[id] = &frame{id: id, session: s}
	}
	return t.frames[id]
}

func (t *Tab) navigated(s *session, e frameEvent) {
	f := t.frame(s, e.Frame.ID)
	t.clearDocument(f, e.Frame.LoaderID)
	f.session, f.parent = s, cmp.Or(e.Frame.ParentID, f.parent)
	f.url = e.Frame.URL + e.Frame.URLFragment
	if !strings.HasPrefix(e.Frame.URL, "about:") { // such a document has its creator's origin
		t.origins[e.Frame.SecurityOrigin] = true
	}
	response := t.network.documentResponse(e.Frame.LoaderID)
	f.status = response.status
	if document := t.document(f); response.tokens != "" {
		for token := range strings.FieldsFuncSeq(response.tokens, func(r rune) bool { return r == ',' || r == '\n' }) {
			document.add(Fact{Kind: Token, Detail: strings.TrimSpace(token)})
		}
	}
	f.requested, f.committed = time.Time{}, time.Now()
	f.moves++
	for _, call := range t.calls {
		call.framesLoaded = call.framesLoaded || call.frame != f
	}
}

// clearDocument forgets what belonged to a frame's document: the browser sends no toolsRemoved
// and no loadingFailed when one goes away.
func (t *Tab) clearDocument(f *frame, nextLoader string) {
	f.documents, f.record = f.documents+1, nil
	t.registry.remove(func(tool Tool) bool { return tool.frameID == f.id })
	t.network.abandon(f.id, nextLoader)
	for _, child := range t.frames {
		if child.parent == f.id {
			t.removeFrame(child)
		}
	}
}

func (t *Tab) removeFrame(f *frame) {
	t.clearDocument(f, "")
	if f.id != t.id {
		delete(t.frames, f.id)
	}
}

func (t *Tab) forgetWorlds(s *session, world int) {
	for _, f := range t.frames {
		if f.session == s && (world == 0 || f.world == world) {
			f.world = 0
		}
	}
}

func (t *Tab) attachFrame(parent *session, e attachedEvent) {
	if e.TargetInfo.Type != "iframe" {
		parent.letGo(e)
		return
	}
	s := parent.conn.open(e.SessionID, parent.patience, t.handle)
	f := t.frame(s, e.TargetInfo.TargetID)
	f.session, f.world, f.parent = s, 0, cmp.Or(f.parent, e.TargetInfo.ParentFrameID, t.id)
	t.instrument(s)
}

func (t *Tab) closeSessions(match func(*session) bool, cause error) {
	t.sessions = slices.DeleteFunc(t.sessions, func(s *session) bool {
		if !match(s) {
			return false
		}
		for _, f := range t.frames {
			if f.session == s {
				t.clearDocument(f, "")
				f.world, f.loading = 0, time.Time{}
			}
		}
		s.close(cause)
		return true
	})
}

// documents copies the frames that can run a script, the top one first.
func (t *Tab) documents() []frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	list := []frame{*t.frames[t.id]}
	for _, id := range slices.Sorted(maps.Keys(t.frames)) {
		if f := t.frames[id]; id != t.id && f.world != 0 {
			list = append(list, *f)
		}
	}
	return list
}
