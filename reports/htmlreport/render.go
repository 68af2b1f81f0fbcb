// Package htmlreport renders a report as one self-contained page.
package htmlreport

import (
	"fmt"
	"html"
	"io"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Render writes the report as HTML.
func Render(w io.Writer, r *result.Report) error {
	_, err := fmt.Fprintf(w, "<!doctype html><title>webmcptest</title><h1>%s</h1>\n", html.EscapeString(string(r.Verdict)))
	return err
}
