package fixturetest

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// Handler serves a fixture's folder, and the kinds of slow and endless answers that pages meet:
//
//	/net/slow?ms=N    answers after N milliseconds
//	/net/body?ms=N    sends its headers at once and its body after N milliseconds
//	/net/status?code=N
//	/net/set-cookie?ms=N, /net/cookies
//	/net/cached       repeats the request's cookies, as a script that may be cached
//	/net/hang         never answers
//	/net/events       is an event stream that never ends
func Handler(dir string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	mux.HandleFunc("/net/slow", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		delay(r)
		fmt.Fprint(w, "{}")
	})
	mux.HandleFunc("/net/body", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", "2")
		w.(http.Flusher).Flush()
		delay(r)
		fmt.Fprint(w, "{}")
	})
	mux.HandleFunc("/net/status", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.FormValue("code"))
		http.Error(w, "{}", code)
	})
	mux.HandleFunc("/net/set-cookie", func(w http.ResponseWriter, r *http.Request) {
		delay(r)
		http.SetCookie(w, &http.Cookie{Name: "mark", Value: "from-the-server", Path: "/", HttpOnly: true})
	})
	mux.HandleFunc("/net/cookies", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Cookie")) })
	mux.HandleFunc("/net/cached", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=999")
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "window.seen = %q", r.Header.Get("Cookie"))
	})
	mux.HandleFunc("/net/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/net/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for ticks := time.Tick(50 * time.Millisecond); r.Context().Err() == nil; <-ticks {
			fmt.Fprint(w, "data: tick\n\n")
			w.(http.Flusher).Flush()
		}
	})
	return mux
}

func delay(r *http.Request) {
	ms, _ := strconv.Atoi(r.FormValue("ms"))
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-r.Context().Done():
	}
}
