// Package match compares expected values and matchers with what an app reported.
//
// Values are JSON values: nil, bool, string, json.Number, []any and map[string]any.
package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

const shownCharacters = 200

// Literal marks part of an expected value as data, even if it looks like a matcher.
type Literal struct{ Value any }

// Untyped is text from an address or a page that spells a number. Nothing there says whether the
// app takes it for one, so it matches the number and the string alike.
type Untyped string

// FromText marks a string that spells a number as Untyped, and returns any other value as it is.
func FromText(value any) any {
	if text, ok := value.(string); ok && numeral.MatchString(text) {
		return Untyped(text)
	}
	return value
}

// MarshalJSON writes the wrapped value alone.
func (l Literal) MarshalJSON() ([]byte, error) { return encode(l.Value) }

// Normalize turns any Go value into the JSON value that it would be sent as.
func Normalize(v any) (any, error) {
	data, err := encode(v)
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Decode reads exactly one JSON value and keeps every digit of its numbers.
func Decode(data []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var v any
	if err := decoder.Decode(&v); err != nil {
		return nil, fmt.Errorf("invalid JSON: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("invalid JSON: text follows the value")
	}
	return v, nil
}

// Show renders a value as compact JSON for a message, cut at 200 characters.
func Show(v any) string {
	data, err := encode(v)
	if err != nil {
		data = fmt.Append(nil, v)
	}
	text, characters, cut := string(data), 0, 0
	for offset := range text {
		switch characters++; {
		case characters == shownCharacters:
			cut = offset
		case characters > shownCharacters:
			return strings.Clone(text[:cut]) + "…"
		}
	}
	return text
}

func encode(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, fmt.Errorf("not a JSON value: %w", err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// typeOf names the type of a JSON value as $type does, and is "" for any other Go value.
func typeOf(v any) string {
	switch v.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case json.Number:
		return "number"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return ""
}

// plain lets Go callers write 2 or []string{…} where a JSON value belongs.
func plain(v any) any {
	if typeOf(v) == "" {
		if normal, err := Normalize(v); err == nil {
			return normal
		}
	}
	return v
}
