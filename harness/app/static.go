package app

import (
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"
)

// contentTypes holds the types that browsers insist on, because a system's own
// table (the Windows registry above all) may get them wrong.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".mjs":         "text/javascript; charset=utf-8",
	".json":        "application/json",
	".svg":         "image/svg+xml",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
}

// staticSite serves a folder as static hosts do. Its root refuses any path or
// link that leads outside.
type staticSite struct{ root *os.Root }

func (s staticSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "a static site only answers GET and HEAD", http.StatusMethodNotAllowed)
		return
	}
	route := path.Clean("/" + r.URL.Path)
	name := "." + route
	index := path.Join(name, "index.html")
	slashed := strings.HasSuffix(r.URL.Path, "/")
	switch {
	case s.has(name):
		s.send(w, r, name)
	case slashed && s.has(index):
		s.send(w, r, index)
	case s.has(name + ".html"):
		s.send(w, r, name+".html")
	case s.has(index):
		// The page's relative links need the slash.
		folder := url.URL{Path: strings.TrimSuffix(route, "/") + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
	case strings.Contains(r.Header.Get("Accept"), "text/html"):
		s.send(w, r, "index.html")
	default:
		http.NotFound(w, r)
	}
}

func (s staticSite) has(name string) bool {
	info, err := s.root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func (s staticSite) send(w http.ResponseWriter, r *http.Request, name string) {
	file, err := s.root.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	if contentType, ok := contentTypes[strings.ToLower(path.Ext(name))]; ok {
		w.Header().Set("Content-Type", contentType)
	}
	// With no modification time, the browser never reuses a stale copy.
	http.ServeContent(w, r, name, time.Time{}, file)
}
