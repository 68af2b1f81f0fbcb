package variables

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/webmcptest/webmcptest/internal/match"
)

var origin = regexp.MustCompile(`^(?i:https?)://[^/?#]*`)

// Text expands the variables in text. Objects and lists are written as JSON, and null is an error.
func (s Set) Text(text string) (string, error) {
	return s.expand(text, func(_, value string) (string, error) { return value, nil })
}

// Path expands a path or URL and escapes each value, so that it stays one segment or one query value.
// Only a variable at the very start may hold a whole path or URL, as in "$link" or "$env.SITE/login".
func (s Set) Path(path string) (string, error) { return s.expand(path, escapePath) }

// Target expands a target. In a "css=" target, values are escaped so that they stay data.
func (s Set) Target(target string) (string, error) {
	if strings.HasPrefix(target, "css=") {
		return s.expand(target, escapeCSS)
	}
	return s.Text(target)
}

// expand passes each value through escape, along with the text that comes before it.
func (s Set) expand(text string, escape func(before, value string) (string, error)) (string, error) {
	var out strings.Builder
	for _, p := range split(text) {
		if p.name == "" {
			out.WriteString(p.text)
			continue
		}
		value, rest, err := s.resolve(p.name)
		if err != nil {
			return "", err
		}
		written, err := format(value)
		if err == nil {
			written, err = escape(out.String(), written)
		}
		if err != nil {
			return "", fmt.Errorf("$%s %w", p.name, err)
		}
		out.WriteString(written + rest)
	}
	return out.String(), nil
}

func format(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", errors.New("is null, so it has no text")
	case string:
		return value, nil
	case match.Untyped:
		return string(value), nil
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", fmt.Errorf("has no text: %w", err)
	}
	return strings.TrimSuffix(out.String(), "\n"), nil
}

func escapePath(before, value string) (string, error) {
	if before == "" && (strings.HasPrefix(value, "/") || origin.MatchString(value)) {
		return value, nil
	}
	// A browser resolves dot segments even when they are escaped.
	if (value == "." || value == "..") && strings.HasSuffix(before, "/") && !strings.Contains(before, "?") {
		return "", fmt.Errorf("is %q, which cannot be a segment of a path", value)
	}
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), nil
}

// escapeCSS gives text that is right both in an identifier and between quotes.
func escapeCSS(before, value string) (string, error) {
	// An identifier cannot start with a digit, but the number in :nth-child($n) has to stay one.
	startsIdentifier := strings.ContainsAny(before[len(before)-1:], "#.=")
	var out strings.Builder
	for i, r := range value {
		leading := startsIdentifier && (i == 0 || i == 1 && value[0] == '-')
		switch {
		case unicode.IsControl(r), leading && ('0' <= r && r <= '9' || value == "-"):
			fmt.Fprintf(&out, `\%06x `, r)
		case r > unicode.MaxASCII, r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			out.WriteRune(r)
		default:
			out.WriteString(`\` + string(r))
		}
	}
	return out.String(), nil
}
