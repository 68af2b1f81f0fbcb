package match

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// numeral leaves out leading zeros, which mark a code, and exponents too large to compute with.
var numeral = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d{1,4})?$`)

// A time with no zone is read as UTC. Parsing accepts a fraction after the seconds.
var instantLayouts = []string{
	time.DateOnly, time.RFC3339, "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05Z0700",
	"2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04",
}

func equal(a, b any) bool {
	if typeOf(a) == "" || typeOf(a) != typeOf(b) {
		return false
	}
	return a == b || typeOf(a) == "number" && sameNumber(a, b)
}

// meanTheSame is symmetric. Two texts never compare as numbers: "1.10" is not version "1.1".
func meanTheSame(a, b any) bool {
	switch {
	case typeOf(a) == "boolean" || typeOf(b) == "boolean":
		x, okX := asBool(a)
		y, okY := asBool(b)
		return okX && okY && x == y
	case typeOf(a) == "number" || typeOf(b) == "number":
		return sameNumber(a, b)
	}
	x, okX := a.(string)
	y, okY := b.(string)
	return okX && okY && (norm.NFC.String(x) == norm.NFC.String(y) || sameInstant(x, y))
}

func sameNumber(a, b any) bool {
	x, okX := asNumber(a)
	y, okY := asNumber(b)
	return okX && okY && x.Cmp(y) == 0
}

func sameInstant(a, b string) bool {
	x, ok := asInstant(a)
	if !ok {
		return false
	}
	y, ok := asInstant(b)
	return ok && x.Equal(y)
}

// asText gives the text of a string or a number.
func asText(v any) (string, bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case json.Number:
		return string(v), true
	}
	return "", false
}

func asNumber(v any) (*big.Rat, bool) {
	text, _ := asText(v)
	if !numeral.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

func asBool(v any) (value, ok bool) {
	switch v := v.(type) {
	case bool:
		return v, true
	case json.Number:
		return v == "1", v == "1" || v == "0"
	case string:
		switch strings.ToLower(v) {
		case "true", "yes":
			return true, true
		case "false", "no":
			return false, true
		}
	}
	return false, false
}

func asInstant(text string) (time.Time, bool) {
	if len(text) < len(time.DateOnly) || text[4] != '-' {
		return time.Time{}, false
	}
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range instantLayouts {
		if instant, err := time.Parse(layout, text); err == nil {
			return instant, true
		}
	}
	return time.Time{}, false
}

// parsedLike reads v as JSON text when other is an object or array, as a JSON column needs.
func parsedLike(v, other any) any {
	text, isText := v.(string)
	if kind := typeOf(other); isText && (kind == "object" || kind == "array") {
		if parsed, err := Decode([]byte(text)); err == nil && typeOf(parsed) == kind {
			return parsed
		}
	}
	return v
}
