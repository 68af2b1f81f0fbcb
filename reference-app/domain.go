package workbench

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// identifier is the shape of record ids and command ids.
var identifier = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// A domain is one kind of request: its tables, fields and rules. All else is shared.
type domain struct {
	table           string
	submissions     string
	submissionOwner string // The column of submissions that refers to table.
	fields          []field
	inspect         func(*inspection)
}

var domains = []*domain{trips, events}

// A field is one editable value. A draft may be incomplete, so accept checks only
// that a value can be stored; whether it makes sense is for the domain's inspect.
type field struct {
	name, column, label string
	kind                kind
}

// A kind accepts a decoded JSON value and returns it as it is stored.
type kind struct {
	wanted string
	accept func(any) (any, bool)
}

// parsePatch keeps a patch to the domain's own fields and to values they can hold.
func (d *domain) parsePatch(patch map[string]any) (map[string]any, error) {
	if len(patch) == 0 {
		return nil, invalidInput("patch must change at least one field.")
	}
	parsed := make(map[string]any, len(patch))
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		f, known := d.field(name)
		if !known {
			return nil, invalidInput("%q is not an editable field.", name)
		}
		value, ok := f.kind.accept(patch[name])
		if !ok {
			return nil, invalidInput("%s must be %s.", f.label, f.kind.wanted)
		}
		parsed[name] = value
	}
	return parsed, nil
}

func (d *domain) field(name string) (field, bool) {
	i := slices.IndexFunc(d.fields, func(f field) bool { return f.name == name })
	if i < 0 {
		return field{}, false
	}
	return d.fields[i], true
}

func textThat(wanted string, fits func(string) bool) kind {
	return kind{wanted, func(value any) (any, bool) {
		text, ok := value.(string)
		return text, ok && fits(text)
	}}
}

func line(limit int) kind {
	return textThat("one line of at most "+strconv.Itoa(limit)+" characters", func(text string) bool {
		return utf8.RuneCountInString(text) <= limit && !hasControlCharacters(text)
	})
}

func paragraph(limit int) kind {
	return textThat("plain text of at most "+strconv.Itoa(limit)+" characters", func(text string) bool {
		return utf8.RuneCountInString(text) <= limit && !hasControlCharacters(strings.Join(strings.Fields(text), " "))
	})
}

func date() kind {
	return textThat("a real date as YYYY-MM-DD, or empty", func(text string) bool {
		_, err := time.Parse(time.DateOnly, text)
		return text == "" || err == nil
	})
}

func oneOf(choices ...string) kind {
	return textThat("one of "+strings.Join(choices, ", "), func(text string) bool {
		return slices.Contains(choices, text)
	})
}

func count(limit int) kind {
	return kind{"a whole number from 1 to " + strconv.Itoa(limit), func(value any) (any, bool) {
		number, ok := value.(float64)
		return int64(number), ok && number == math.Trunc(number) && number >= 1 && number <= float64(limit)
	}}
}

func hasControlCharacters(text string) bool {
	return strings.ContainsFunc(text, unicode.IsControl)
}
