package browser

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// HoldOptions says what a Hold keeps.
type HoldOptions struct {
	Match RequestFilter
	// BeforeServer keeps the request from the server. Otherwise the server does its work and the
	// response is kept from the page.
	BeforeServer bool
}

// Hold keeps matching requests in the browser until it is released or dropped.
type Hold struct {
	tab     *Tab
	options HoldOptions
	caught  []pausedRequest
	sealed  bool
}

// Request is a request as the page made it.
type Request struct {
	Method, URL, Body string
	Header            map[string]string
	// Status is that of the held response, or 0 before the server has answered.
	Status int
	// Navigation says that the request loads a page.
	Navigation bool
}

type pausedRequest struct {
	session *session
	pausedEvent
}

type pausedEvent struct {
	RequestID                                    proto.FetchRequestID
	NetworkID, ResourceType, ResponseErrorReason string
	ResponseHeaders                              []*proto.FetchHeaderEntry
	ResponseStatusCode                           int
	Request                                      struct {
		Method, URL, PostData string
		Headers               map[string]string
	}
}

func (e pausedEvent) beforeServer() bool {
	return e.ResponseStatusCode == 0 && e.ResponseErrorReason == ""
}

// Hold starts keeping requests.
func (t *Tab) Hold(ctx context.Context, options HoldOptions) (*Hold, error) {
	h := &Hold{tab: t, options: options}
	return h, t.intercept(ctx, func() { t.holds = append(t.holds, h) })
}

// Await waits up to the limit for a first request, and returns all that are held.
func (h *Hold) Await(ctx context.Context, limit time.Duration) ([]Request, error) {
	var requests []Request
	_, err := h.tab.waitUntil(ctx, limit, func() bool {
		for _, c := range h.caught {
			requests = append(requests, Request{c.Request.Method, c.Request.URL, c.Request.PostData, c.Request.Headers, c.ResponseStatusCode, c.ResourceType == "Document"})
		}
		return len(requests) > 0
	})
	return requests, err
}

// Seal keeps what is held, and lets later requests through.
func (h *Hold) Seal() {
	h.tab.mu.Lock()
	defer h.tab.mu.Unlock()
	h.sealed = true
}

// Release lets what is held go on, and ends the hold.
func (h *Hold) Release(ctx context.Context) error {
	return h.end(ctx, h.tab.context.resume)
}

// Drop makes what is held fail as a lost connection would, and ends the hold.
func (h *Hold) Drop(ctx context.Context) error {
	return h.end(ctx, func(e pausedEvent) proto.Request {
		return proto.FetchFailRequest{RequestID: e.RequestID, ErrorReason: proto.NetworkErrorReasonConnectionFailed}
	})
}

// Fail answers what is held with an HTTP error in the server's place, and ends the hold.
func (h *Hold) Fail(ctx context.Context) error {
	return h.end(ctx, func(e pausedEvent) proto.Request {
		return proto.FetchFulfillRequest{
			RequestID: e.RequestID, ResponseCode: http.StatusInternalServerError, Body: []byte(`{"message":"Internal Server Error"}`),
			ResponseHeaders: []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: "application/json"}},
		}
	})
}

func (h *Hold) end(ctx context.Context, command func(pausedEvent) proto.Request) error {
	t := h.tab
	t.beginAction()
	return t.intercept(ctx, func() {
		for _, c := range h.caught {
			t.network.setHeld(c.NetworkID, false)
			c.session.post(command(c.pausedEvent)) // fails harmlessly if the page has abandoned it
		}
		h.caught = nil
		t.holds = slices.DeleteFunc(t.holds, func(other *Hold) bool { return other == h })
	})
}

// showOwnPage shows a page of ours at an address, with no server behind it.
func (t *Tab) showOwnPage(ctx context.Context, address string, page []byte) error {
	if err := t.intercept(ctx, func() { t.ownPage = page }); err != nil {
		return err
	}
	if err := t.Visit(ctx, address); err != nil {
		return err
	}
	return t.intercept(ctx, func() { t.ownPage = nil })
}

// intercept changes what the tab intercepts, and waits until the browser follows.
func (t *Tab) intercept(ctx context.Context, change func()) error {
	t.mu.Lock()
	change()
	commands, sessions := t.interception(), slices.Clone(t.sessions)
	t.mu.Unlock()
	for _, s := range sessions {
		s.post(commands[0])
		if err := s.call(ctx, commands[1], nil); err != nil && s == t.page {
			return err
		}
	}
	return nil
}

func (t *Tab) intercepting() bool {
	return len(t.holds) > 0 || t.ownPage != nil || t.context.addsHeaders()
}

func (t *Tab) interception() []proto.Request {
	// A service worker would hide the page's requests from interception.
	bypass := proto.NetworkSetBypassServiceWorker{Bypass: t.intercepting()}
	if !t.intercepting() {
		return []proto.Request{bypass, proto.FetchDisable{}}
	}
	patterns := []*proto.FetchRequestPattern{{RequestStage: proto.FetchRequestStageRequest}}
	if len(t.holds) > 0 || t.context.addsHeaders() {
		patterns = append(patterns, &proto.FetchRequestPattern{RequestStage: proto.FetchRequestStageResponse})
	}
	return []proto.Request{bypass, proto.FetchEnable{Patterns: patterns}}
}

func (t *Tab) paused(s *session, e pausedEvent) {
	if t.ownPage != nil {
		s.post(proto.FetchFulfillRequest{
			RequestID: e.RequestID, ResponseCode: http.StatusOK, Body: t.ownPage,
			ResponseHeaders: []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
		return
	}
	for _, h := range t.holds {
		if h.wants(e) {
			h.caught = append(h.caught, pausedRequest{s, e})
			if e.ResourceType != "Document" {
				t.network.setHeld(e.NetworkID, true)
			}
			return
		}
	}
	s.post(t.context.resume(e))
}

func (h *Hold) wants(e pausedEvent) bool {
	if e.beforeServer() != h.options.BeforeServer || h.sealed || e.Request.Method == http.MethodOptions {
		return false
	}
	address, err := url.Parse(e.Request.URL)
	return err == nil && h.options.Match(e.Request.Method, address)
}

// holdsDocument reports whether a navigation is held. The page answers no command meanwhile.
func (t *Tab) holdsDocument() bool {
	return slices.ContainsFunc(t.holds, func(h *Hold) bool {
		return slices.ContainsFunc(h.caught, func(c pausedRequest) bool { return c.ResourceType == "Document" })
	})
}
