// Package secret keeps passwords, tokens and other credentials out of what a run prints and stores.
package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

// Mask stands in for a secret.
const Mask = "[redacted]"

// shortest is the length below which a value is masked only as a whole word: it would otherwise
// take pieces out of ordinary text.
const shortest = 6

var credentialName = regexp.MustCompile(`(?i)pass(word|wd|phrase|code|$)|pwd|secret|token|api.?key|credential|authorization|csrf|xsrf|^(otp|pin)$`)

// IsCredential reports whether a name, such as a variable's or a label's, says that its value is secret.
func IsCredential(name string) bool { return credentialName.MatchString(name) }

// Set is a growing set of secrets. The zero value is empty, and it is safe for concurrent use.
// Redacting takes no longer with more secrets, since every case adds its session's.
type Set struct {
	mu sync.RWMutex
	// long holds the forms of at least the shortest length, by their first bytes.
	long  map[string][]string
	short []string
}

// Add makes values secret, in each form that they commonly travel in.
func (s *Set) Add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.long == nil {
		s.long = map[string][]string{}
	}
	for _, value := range values {
		for _, form := range encodings(strings.TrimSpace(value)) {
			switch {
			case len(form) >= shortest && !slices.Contains(s.long[form[:shortest]], form):
				s.long[form[:shortest]] = append(s.long[form[:shortest]], form)
			case len(form) < shortest && form != "" && !slices.Contains(s.short, form):
				s.short = append(s.short, form)
			}
		}
	}
}

// Redact masks every secret in a text, and the start of one that an ellipsis has cut short.
func (s *Set) Redact(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var masked strings.Builder
	kept := 0 // text[:kept] has been written or masked
	for at := range len(text) {
		length := s.lengthAt(text, at)
		if length == 0 {
			continue
		}
		if at >= kept { // secrets that overlap share one mask
			masked.WriteString(text[kept:at] + Mask)
		}
		kept = max(kept, at+length)
	}
	if kept == 0 {
		return text
	}
	return masked.String() + text[kept:]
}

// lengthAt is the length of the longest secret that begins at a place in a text.
func (s *Set) lengthAt(text string, at int) (length int) {
	rest := text[at:]
	for _, form := range s.long[rest[:min(len(rest), shortest)]] {
		common := 0
		for common < min(len(form), len(rest)) && form[common] == rest[common] {
			common++
		}
		if common == len(form) || strings.HasPrefix(rest[common:], "…") {
			length = max(length, common)
		}
	}
	for _, form := range s.short {
		if strings.HasPrefix(rest, form) && !isWordAt(text, at-1) && !isWordAt(text, at+len(form)) {
			length = max(length, len(form))
		}
	}
	return length
}

func isWordAt(text string, at int) bool {
	return at >= 0 && at < len(text) && (unicode.IsLetter(rune(text[at])) || unicode.IsDigit(rune(text[at])))
}

var namedValue = regexp.MustCompile(`"([\w-]+)":\s*("(?:[^"\\]|\\.)+")|[?&#]([\w-]+)=([^&#\s]+)`)

// Learn adds the values that JSON or an address gives under a credential's name.
func (s *Set) Learn(text string) {
	for _, field := range namedValue.FindAllStringSubmatch(text, -1) {
		value, _ := url.QueryUnescape(field[4])
		_ = json.Unmarshal([]byte(field[2]), &value) // it is empty for an address
		if IsCredential(field[1] + field[3]) {
			s.Add(value)
		}
	}
}

func encodings(value string) []string {
	component := strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	forms := []string{
		value,
		html.EscapeString(value), url.QueryEscape(value), url.PathEscape(value), component,
		strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component), // as encodeURIComponent
	}
	for _, once := range inJSON(value) {
		forms = slices.Concat(forms, []string{once}, inJSON(once)) // a result often is JSON within JSON
	}
	if len(value) < shortest {
		return forms
	}
	forms = append(forms, hex.EncodeToString([]byte(value)))
	// Inside longer base64 text a value takes one of three shapes, by where it begins.
	for lead := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, lead), value...))
		own := encoded[(lead*8+5)/6 : (lead+len(value))*8/6]
		forms = append(forms, own, strings.NewReplacer("+", "-", "/", "_").Replace(own))
	}
	return forms
}

// inJSON spells a text as encoders do inside a JSON string: with markup escaped, with only what must
// be, and with all beyond ASCII escaped, as the browser's protocol has it.
func inJSON(text string) []string {
	quoted, _ := json.Marshal(text)
	markupEscaped := string(quoted[1 : len(quoted)-1])
	plain := strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(markupEscaped)
	var ascii strings.Builder
	for _, unit := range utf16.Encode([]rune(plain)) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		} else {
			ascii.WriteRune(rune(unit))
		}
	}
	return []string{markupEscaped, plain, ascii.String()}
}
