package workbench

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"time"
)

//go:embed static
var static embed.FS

func staticFile(name string) http.Handler {
	return serveFile(name, embedded(name))
}

func embedded(name string) []byte {
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		panic(err) // The files are fixed when the program is compiled.
	}
	return content
}

// serveFile sends an ETag, so a browser downloads the file once.
func serveFile(name string, content []byte) http.Handler {
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", etag)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
