package harness

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Hold keeps responses in the browser, after the server has done its work. The end of the case
// ends every hold.
type Hold struct {
	actor *Actor
	// pattern has its variables expanded; written is as a step gave it.
	pattern, written string
	hold             *browser.Hold
	caught           []browser.Request
}

// Hold starts keeping the responses to requests that match "METHOD PATH". A star in either part
// stands for anything.
func (a *Actor) Hold(request string) *Hold {
	h := a.HoldMatching(a.expandRequest(request), browser.HoldOptions{Match: a.RequestFilter(request)})
	h.written = request
	return h
}

// HoldMatching is Hold with every choice open. The name stands for the hold in reports.
func (a *Actor) HoldMatching(name string, options browser.HoldOptions) *Hold {
	h := &Hold{actor: a, pattern: name}
	a.act("hold "+name, func(ctx context.Context) (err error) {
		h.hold, err = a.tab.Hold(ctx, options)
		return err
	})
	a.holds = append(a.holds, h)
	return h
}

// RequestFilter matches the requests that "METHOD PATH" stands for.
func (a *Actor) RequestFilter(request string) browser.RequestFilter {
	return a.t.worker.requestFilter(a.expandRequest(request))
}

func (a *Actor) expandRequest(request string) string {
	method, path, _ := strings.Cut(request, " ")
	return method + " " + expand(a, a.Vars.Path, strings.TrimSpace(path))
}

// requestFilter matches a path as written, or under the app's folder.
func (w *Worker) requestFilter(request string) browser.RequestFilter {
	wanted, path, _ := strings.Cut(request, " ")
	return func(method string, address *url.URL) bool {
		if wanted != "*" && !strings.EqualFold(wanted, method) {
			return false
		}
		return slices.ContainsFunc([]string{path, w.inApp(path)}, func(pattern string) bool {
			_, matches := variables.MatchPath(pattern, address)
			return matches
		})
	}
}

// Caught lists what is held at this moment.
func (h *Hold) Caught() []browser.Request {
	h.caught, _ = h.hold.Await(h.actor.t.ctx, 0)
	return h.caught
}

// Await returns what is held. A race that held nothing proves nothing, so then the case ends as an error.
func (h *Hold) Await() []browser.Request {
	a := h.actor
	a.t.Must(unchecked(a.eventually(func() error {
		if len(h.Caught()) == 0 {
			return broken("no request matched %s, so nothing was held", h.pattern)
		}
		return nil
	})))
	return h.caught
}

// Seal waits for a request as Await does, keeps what is held, and lets later requests through.
func (h *Hold) Seal() []browser.Request {
	h.Await()
	h.hold.Seal()
	return h.Caught()
}

// Release lets the page have what was held.
func (h *Hold) Release() { h.end("release", "released", h.hold.Release) }

// Drop loses what was held, as a broken connection would.
func (h *Hold) Drop() { h.end("drop", "dropped", h.hold.Drop) }

// Fail answers what was held with HTTP status 500.
func (h *Hold) Fail() { h.end("fail", "failed", h.hold.Fail) }

// Lift ends a hold whether or not it has caught anything.
func (h *Hold) Lift() { h.finish("release", "released", h.hold.Release) }

func (h *Hold) end(action, fate string, end func(context.Context) error) {
	h.Await()
	h.finish(action, fate, end)
}

func (h *Hold) finish(action, fate string, end func(context.Context) error) {
	h.record(fate)
	h.actor.holds = slices.DeleteFunc(h.actor.holds, func(other *Hold) bool { return other == h })
	h.actor.act(action+" "+h.pattern, end)
}

func (h *Hold) record(fate string) {
	t := h.actor.t
	for _, request := range h.Caught() {
		t.evidence.Held = append(t.evidence.Held, result.Held{Request: request.Method + " " + t.worker.shorten(request.URL), Fate: fate})
	}
}

// holdsFor lists the holds that a release or drop step names: all of them, if it names none.
func (a *Actor) holdsFor(request string) []*Hold {
	holds := slices.Clone(a.holds)
	if request != "" {
		holds = slices.DeleteFunc(holds, func(h *Hold) bool { return h.written != request })
	}
	if len(holds) == 0 {
		a.t.Must(&Failure{Kind: Unchecked, Message: "there is no such hold to end"})
	}
	return holds
}
