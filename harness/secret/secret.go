// Package secret keeps passwords, tokens and other credentials out of what a run prints and stores.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands in for a secret.
const Mask = "[redacted]"

// shortest is the length below which a value is masked only as a whole word: it would otherwise
// take pieces out of ordinary text.
const shortest = 6

var credentialName = regexp.MustCompile(`(?i)pass(word|wd|phrase|code|$)|pwd|secret|token|api.?key|credential|authorization|^(otp|pin)$`)

// IsCredential reports whether a name, such as a variable's or a label's, says that its value is secret.
func IsCredential(name string) bool { return credentialName.MatchString(name) }

// Set is a growing set of secrets. The zero value is empty, and it is safe for concurrent use.
type Set struct {
	mu      sync.Mutex
	forms   map[string]bool
	pattern *regexp.Regexp
}

// Add makes values secret, in each form that they commonly travel in.
func (s *Set) Add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.forms == nil {
		s.forms = map[string]bool{}
	}
	for _, value := range values {
		if value = strings.TrimSpace(value); value == "" || s.forms[value] {
			continue
		}
		for _, form := range encodings(value) {
			s.forms[form] = true
		}
		s.pattern = nil
	}
}

// Redact masks every secret in a text.
func (s *Set) Redact(text string) string {
	if text == "" {
		return ""
	}
	if pattern := s.compiled(); pattern != nil {
		return pattern.ReplaceAllLiteralString(text, Mask)
	}
	return text
}

func (s *Set) compiled() *regexp.Regexp {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pattern != nil || len(s.forms) == 0 {
		return s.pattern
	}
	forms := slices.SortedFunc(maps.Keys(s.forms), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for i, form := range forms {
		forms[i] = regexp.QuoteMeta(strings.ToValidUTF8(form, "\uFFFD"))
		if len(form) < shortest && word.MatchString(form) {
			forms[i] = `\b` + forms[i] + `\b`
		}
	}
	s.pattern = regexp.MustCompile(strings.Join(forms, "|"))
	return s.pattern
}

var word = regexp.MustCompile(`^\w(.*\w)?$`)

func encodings(value string) []string {
	quoted, _ := json.Marshal(value)
	component := strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	forms := []string{
		value, string(quoted[1 : len(quoted)-1]), strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value),
		html.EscapeString(value), url.QueryEscape(value), url.PathEscape(value), component,
		strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component), // as encodeURIComponent
	}
	if len(value) < shortest {
		return forms
	}
	// Inside longer base64 text a value takes one of three shapes, by where it begins.
	for lead := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, lead), value...))
		own := encoded[(lead*8+5)/6 : (lead+len(value))*8/6]
		forms = append(forms, own, strings.NewReplacer("+", "-", "/", "_").Replace(own))
	}
	return forms
}
