package browser

import (
	"context"
	"net/http"
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

// rememberedExchanges bounds the log of a page that polls without end.
const rememberedExchanges = 200

// Exchange is a request that a page's script or form made, or a page load.
type Exchange struct {
	Method, URL string
	Header      map[string]string
	// Status is 0 until the server has answered.
	Status int
	// Failed says that the request ended without an answer.
	Failed bool

	beacon  bool
	id      string
	session *session
}

// traffic is a log of a tab's exchanges.
type traffic struct {
	exchanges []Exchange
	count     int
}

// IsWrite reports whether a request's method allows it to change something.
func IsWrite(method string) bool {
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

// IsWrite reports whether the request was a write that the page could wait for. A beacon is not.
func (x Exchange) IsWrite() bool { return IsWrite(x.Method) && !x.beacon }

func (l *traffic) started(s *session, e requestEvent) {
	if e.RedirectResponse.Status != 0 {
		l.update(e.RequestID, func(x *Exchange) { x.Status = e.RedirectResponse.Status })
	}
	if e.Type == "Fetch" || e.Type == "XHR" || e.Type == "Document" || IsWrite(e.Request.Method) {
		l.count++
		l.exchanges = append(l.exchanges[max(0, len(l.exchanges)-rememberedExchanges+1):],
			Exchange{Method: e.Request.Method, URL: e.Request.URL, Header: e.Request.Headers, beacon: e.Type == "Ping", id: e.RequestID, session: s})
	}
}

// update changes the exchange of a request that has had no answer yet.
func (l *traffic) update(id string, change func(*Exchange)) {
	if i := slices.IndexFunc(l.exchanges, func(x Exchange) bool { return x.id == id && x.Status == 0 }); i >= 0 {
		change(&l.exchanges[i])
	}
}

// Traffic returns the exchanges after the first n, and how many there have been in all.
func (t *Tab) Traffic(n int) (exchanges []Exchange, count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := t.network.traffic
	return slices.Clone(log.exchanges[max(0, len(log.exchanges)-max(0, log.count-n)):]), log.count
}

// Body returns the text of the response, or nothing if it was large, binary or of an earlier page.
func (x Exchange) Body(ctx context.Context) string {
	var got proto.NetworkGetResponseBodyResult
	if x.session.call(ctx, proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(x.id)}, &got) != nil || got.Base64Encoded {
		return ""
	}
	return got.Body
}
