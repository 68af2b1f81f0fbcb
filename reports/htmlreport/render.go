// Package htmlreport renders a report as one self-contained page.
//
// The markup holds only this package's own words. Whatever came from a contract or an app travels
// as JSON, which the scripts in page/ show as text.
package htmlreport

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/webmcptest/webmcptest/harness/result"
)

//go:embed page/*.js page/*.css shell.html
var files embed.FS

// Render writes the report as an HTML page that needs no other file and no network.
func Render(w io.Writer, r *result.Report) error {
	// Marshal escapes "<", so nothing in the data can end its script element.
	data, err := json.Marshal(pageData(r))
	if err != nil {
		return fmt.Errorf("encoding the report: %w", err)
	}
	before, after, _ := strings.Cut(shell(), "{{data}}")
	b := bannerOf(r)
	before = strings.NewReplacer("{{tone}}", b.tone, "{{headline}}", b.headline, "{{caveat}}", b.caveat, "{{counts}}", counts(r)).Replace(before)
	_, err = fmt.Fprintf(w, "%s%s%s", before, data, after)
	return err
}

// shell is the page with its style, its script, and a policy that allows those two alone.
var shell = sync.OnceValue(func() string {
	style, script := joined("page/*.css"), "\"use strict\";\n"+joined("page/*.js")
	policy := "default-src 'none'; img-src data:; style-src " + hashSource(style) + "; script-src " + hashSource(script) +
		"; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	return strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script).Replace(joined("shell.html"))
})

// joined is the embedded files that match, with the line ends that a browser hashes.
func joined(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(files, pattern) // the patterns are fixed, and embedded files are always readable
	for _, name := range names {
		content, _ := files.ReadFile(name)
		text.Write(content)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
