package look

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/webmcptest/webmcptest/internal/match"
)

// indentedJSON writes a value with its secrets masked. What a terminal or a CI system would act on
// is escaped, so the text is inert and still the same JSON.
func indentedJSON(value any, redact func(string) string) (string, error) {
	value, err := match.Normalize(value)
	if err != nil {
		return "", err
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(masked(value, redact)); err != nil {
		return "", err
	}
	var text strings.Builder
	for _, r := range encoded.String() {
		if r == '\n' || !unicode.In(r, unicode.Cc, unicode.Cf) {
			text.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return strings.ReplaceAll(text.String(), "##", `#\u0023`), nil
}

func masked(value any, redact func(string) string) any {
	switch v := value.(type) {
	case string:
		return redact(v)
	case json.Number:
		if text := redact(string(v)); text != string(v) {
			return text
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = masked(item, redact)
		}
		return items
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			object[redact(key)] = masked(item, redact)
		}
		return object
	}
	return value
}
