package browser

import (
	"net/http"
	"slices"
)

// rememberedWrites bounds the log of a page that writes without end.
const rememberedWrites = 200

// Write is a request whose method allows it to change something on a server.
type Write struct {
	Method, URL string
	// Status is 0 until the server has answered.
	Status int

	id string
}

// traffic is a log of a tab's writes.
type traffic struct {
	writes []Write
	count  int
}

// IsWrite reports whether a request's method allows it to change something.
func IsWrite(method string) bool {
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

func (l *traffic) started(e requestEvent) {
	if e.RedirectResponse.Status != 0 {
		l.answered(e.RequestID, e.RedirectResponse.Status)
	}
	if IsWrite(e.Request.Method) {
		l.count++
		l.writes = append(l.writes[max(0, len(l.writes)-rememberedWrites+1):], Write{Method: e.Request.Method, URL: e.Request.URL, id: e.RequestID})
	}
}

func (l *traffic) answered(id string, status int) {
	if i := slices.IndexFunc(l.writes, func(w Write) bool { return w.id == id && w.Status == 0 }); i >= 0 {
		l.writes[i].Status = status
	}
}

// WritesSince returns the writes after the first n, and how many there have been in all.
func (t *Tab) WritesSince(n int) (writes []Write, count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := t.network.traffic
	return slices.Clone(log.writes[max(0, len(log.writes)-(log.count-n)):]), log.count
}
