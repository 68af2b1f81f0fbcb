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

// staticFile serves an embedded file with an ETag, so a browser downloads it once.
func staticFile(name string) http.Handler {
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		panic(err) // The files are fixed when the program is compiled.
	}
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", etag)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
