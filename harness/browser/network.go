package browser

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

// pollAfter is how many times a request must repeat within one action before it can count as polling.
const pollAfter = 3

// network tracks the requests that a settled page must not be waiting for.
type network struct {
	settings Settings
	pending  map[string]*request
	// repeats counts like requests since the last action.
	repeats map[string]repeat
	// longPolls are requests that have been seen to outlast the request timeout.
	longPolls map[string]bool
	// arriving holds the responses of documents that are about to commit, by loader.
	arriving map[string]documentResponse
	traffic  traffic
	// count is the number of requests of every kind so far.
	count int
	// abandoned says that a document left before an answer came. A keepalive request goes on unseen.
	abandoned bool
}

type request struct {
	frame, loader, kind, signature string
	// awaited is when settling gives up on the request; it is zero for one that is never awaited.
	awaited        time.Time
	answered, held bool
}

type documentResponse struct {
	status int
	tokens string // of origin trials
}

type repeat struct {
	since time.Time
	count int
}

func newNetwork(settings Settings) network {
	return network{
		settings: settings, pending: map[string]*request{}, repeats: map[string]repeat{},
		longPolls: map[string]bool{}, arriving: map[string]documentResponse{},
	}
}

type requestEvent struct {
	RequestID, LoaderID, FrameID, Type string
	Request                            struct {
		Method, URL, PostData string
		Headers               map[string]string
	}
	RedirectResponse struct{ Status int }
	Response         struct {
		Status   int
		MimeType string
		Headers  struct {
			Length string `json:"content-length"`
			Tokens string `json:"origin-trial"`
		}
	}
}

// networkEvent applies an event about requests, and reports whether it was one.
func (t *Tab) networkEvent(s *session, method string, params json.RawMessage) bool {
	switch method {
	case "Network.requestWillBeSent":
		on(params, func(e requestEvent) {
			t.network.traffic.started(s, e)
			if t.network.started(e) {
				t.activity++
			}
		})
	case "Network.responseReceived":
		on(params, t.network.answered)
	case "Network.loadingFinished", "Network.loadingFailed":
		on(params, func(e requestEvent) {
			delete(t.network.pending, e.RequestID)
			t.network.traffic.update(e.RequestID, func(x *Exchange) { x.Failed = method == "Network.loadingFailed" })
		})
	case "Fetch.requestPaused":
		on(params, func(e pausedEvent) { t.paused(s, e) })
	default:
		return false
	}
	return true
}

// started records a request and reports whether settling waits for it.
func (n *network) started(e requestEvent) bool {
	n.count++
	switch e.Type {
	case "Document", "Media", "Preflight", "Prefetch", "Manifest", "CSPViolationReport", "Other":
		return false // a document is awaited as a navigation; no page reacts to the rest
	}
	if e.LoaderID == "" {
		return false // a worker's script: its end is reported to the worker
	}
	r := &request{frame: e.FrameID, loader: e.LoaderID, kind: e.Type, signature: signature(e)}
	if early := n.pending[e.RequestID]; early != nil {
		r.held = early.held
	}
	n.pending[e.RequestID] = r
	if n.isPolling(r.signature) || n.isBackground(e) {
		return false
	}
	r.awaited = time.Now().Add(n.settings.Timeouts.Request)
	return true
}

// signature is alike for requests that differ only in numbers, such as cursors and cache busters.
func signature(e requestEvent) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, e.Request.Method+" "+e.Request.URL[:min(len(e.Request.URL), 2048)]+" "+e.Request.PostData)
}

func (n *network) isPolling(signature string) bool {
	seen := n.repeats[signature]
	if seen.count == 0 {
		seen.since = time.Now()
	}
	seen.count++
	n.repeats[signature] = seen
	return n.longPolls[signature] || (seen.count > pollAfter && time.Since(seen.since) > n.settings.Timeouts.Timer)
}

func (n *network) isBackground(e requestEvent) bool {
	return slices.ContainsFunc(n.settings.Background, func(matches RequestFilter) bool {
		address, err := url.Parse(e.Request.URL)
		return err == nil && matches(e.Request.Method, address)
	})
}

func (n *network) answered(e requestEvent) {
	n.traffic.update(e.RequestID, func(x *Exchange) { x.Status = e.Response.Status })
	if e.Type == "Document" {
		n.arriving[e.LoaderID] = documentResponse{e.Response.Status, e.Response.Headers.Tokens}
	}
	r := n.pending[e.RequestID]
	if r == nil {
		return
	}
	r.answered = true
	switch {
	case r.kind == "EventSource" || e.Response.MimeType == "text/event-stream":
		r.awaited = time.Time{}
	case r.kind != "Fetch" && r.kind != "Ping":
	case e.Response.Headers.Length != "" || e.Response.Status == 204 || r.kind == "Ping":
		// A body that nobody reads may never finish. The probe knows of those that are being read.
		delete(n.pending, e.RequestID)
	case !r.awaited.IsZero():
		r.awaited = time.Now().Add(n.settings.Timeouts.Timer) // it may be an endless stream
	}
}

// documentResponse returns, once, the response that a loader committed.
func (n *network) documentResponse(loader string) documentResponse {
	defer delete(n.arriving, loader)
	return n.arriving[loader]
}

// abandon forgets the requests of a frame's earlier documents.
func (n *network) abandon(frame, currentLoader string) {
	maps.DeleteFunc(n.pending, func(_ string, r *request) bool {
		gone := r.frame == frame && r.loader != currentLoader
		n.abandoned = n.abandoned || (gone && !r.answered)
		return gone
	})
}

// setHeld takes a request out of settling, or puts it back.
func (n *network) setHeld(id string, held bool) {
	r := n.pending[id]
	if r == nil && held {
		r = &request{} // the browser can pause a request before the page has reported it
		n.pending[id] = r
	}
	if r != nil {
		r.held, r.awaited = held, time.Now().Add(n.settings.Timeouts.Request)
	}
}

// busyUntil is the latest time up to which a request is awaited.
func (n *network) busyUntil() (until time.Time) {
	for _, r := range n.pending {
		switch {
		case r.held || r.awaited.IsZero():
		case time.Now().After(r.awaited):
			r.awaited = time.Time{}
			n.longPolls[r.signature] = !r.answered
		case r.awaited.After(until):
			until = r.awaited
		}
	}
	return until
}

// open reports whether any request could still bring the page news.
func (n *network) open() bool {
	for _, r := range n.pending {
		if !r.held {
			return true
		}
	}
	return false
}

// unanswered reports whether any request is still waiting for its headers.
func (n *network) unanswered() bool {
	for _, r := range n.pending {
		if !r.answered {
			return true
		}
	}
	return n.abandoned
}
