// Package sample derives input for a tool from its JSON Schema.
package sample

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Limits that keep a recursive or greedy schema from making endless input.
const (
	maxDepth  = 8
	maxLength = 10_000
	maxItems  = 100
)

type object = map[string]any

// Schema is a tool's input schema.
type Schema struct {
	root object
	// now places sample dates, which lie a month ahead.
	now time.Time
}

// Parse reads a schema. Anything but a JSON object is taken for a schema that accepts everything.
func Parse(text []byte, now time.Time) Schema {
	decoded, _ := match.Decode(text)
	root, _ := decoded.(object)
	return Schema{root: root, now: now}
}

// Properties returns the schemas of the input's properties, by name.
func (s Schema) Properties() map[string]any {
	properties, _ := s.resolve(s.root)["properties"].(object)
	return properties
}

// Valid makes input with every required property. It is a best effort: a schema can ask for more
// than can be derived from it.
func (s Schema) Valid() map[string]any { return s.objectFor(s.resolve(s.root), 0, false) }

// Full is Valid with the optional properties too.
func (s Schema) Full() map[string]any { return s.objectFor(s.resolve(s.root), 0, true) }

// resolve follows a local reference and takes the first of several alternatives.
func (s Schema) resolve(node any) object {
	schema, _ := node.(object)
	merged := object{}
	for range maxDepth {
		for keyword, value := range schema {
			if merged[keyword] == nil {
				merged[keyword] = value
			}
		}
		if schema = s.next(schema); schema == nil {
			break
		}
	}
	return merged
}

func (s Schema) next(schema object) object {
	if pointer, ok := strings.CutPrefix(text(schema["$ref"]), "#/"); ok {
		target := s.root
		for part := range strings.SplitSeq(pointer, "/") {
			target, _ = target[part].(object)
		}
		return target
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, choice := range list(schema[keyword]) {
			if choice, _ := choice.(object); choice["type"] != "null" && choice["const"] != "" {
				return choice
			}
		}
	}
	return nil
}

func (s Schema) valueFor(name string, node any, depth int) any {
	schema := s.resolve(node)
	offered := slices.Concat([]any{schema["const"], schema["default"]}, list(schema["examples"]), list(schema["enum"]))
	if i := slices.IndexFunc(offered, func(value any) bool { return value != nil && value != "" }); i >= 0 {
		return offered[i]
	}
	switch typeOf(schema) {
	case "object":
		return s.objectFor(schema, depth+1, false)
	case "array":
		items := []any{}
		for range int(min(number(schema["maxItems"], maxItems), max(1, number(schema["minItems"], 1)), maxItems)) {
			if depth < maxDepth {
				items = append(items, s.valueFor(name, schema["items"], depth+maxDepth/2))
			}
		}
		return items
	case "integer", "number":
		return numberFor(schema)
	case "boolean":
		return true
	case "null":
		return nil
	}
	return s.stringFor(name, schema)
}

func (s Schema) objectFor(schema object, depth int, optional bool) object {
	value := object{}
	properties, _ := schema["properties"].(object)
	for name, property := range properties {
		if depth < maxDepth && (optional || slices.Contains(list(schema["required"]), any(name))) {
			value[name] = s.valueFor(name, property, depth)
		}
	}
	return value
}

func typeOf(schema object) string {
	for _, kind := range append([]any{schema["type"]}, list(schema["type"])...) {
		if name := text(kind); name != "" && (name != "null" || schema["type"] == "null") {
			return name
		}
	}
	if schema["properties"] != nil {
		return "object"
	}
	return ""
}

func numberFor(schema object) json.Number {
	step := number(schema["multipleOf"], 1)
	least, above := number(schema["minimum"], math.Inf(-1)), number(schema["exclusiveMinimum"], math.Inf(-1))
	most, below := number(schema["maximum"], math.Inf(1)), number(schema["exclusiveMaximum"], math.Inf(1))
	// These are the first and the last multiple within the bounds, counted in steps.
	first := max(math.Ceil(least/step), math.Floor(above/step)+1)
	last := min(math.Floor(most/step), math.Ceil(below/step)-1)
	if first > last {
		return numeral((max(least, above) + min(most, below)) / 2)
	}
	return numeral(min(max(math.Ceil(1/step), first), last) * step)
}

func (s Schema) stringFor(name string, schema object) string {
	if pattern, err := syntax.Parse(text(schema["pattern"]), syntax.Perl); err == nil && schema["pattern"] != nil && schema["format"] == nil {
		if date := s.now.AddDate(0, 1, 0).Format(time.DateOnly); len(match.Exactly(object{"$pattern": schema["pattern"]}, date)) == 0 && strings.Contains(text(schema["pattern"]), "-") {
			return date
		}
		return matching(pattern)
	}
	soon := s.now.AddDate(0, 1, 0)
	formats := map[string]string{
		"date": soon.Format(time.DateOnly), "date-time": soon.Format(time.RFC3339), "time": "12:00:00Z",
		"email": "sample@example.test", "uri": "https://example.test/", "url": "https://example.test/",
		"uuid": "00000000-0000-4000-8000-000000000000",
	}
	if value, ok := formats[text(schema["format"])]; ok {
		return value
	}
	guess := exampleIn(text(schema["description"]))
	for _, kind := range []string{"date", "email", "url"} {
		if strings.HasSuffix(strings.ToLower(name), kind) {
			guess = formats[kind]
		}
	}
	shortest, longest := max(number(schema["minLength"], 0), 0), number(schema["maxLength"], maxLength)
	if length := float64(utf8.RuneCountInString(guess)); guess != "" && shortest <= length && length <= longest {
		return guess
	}
	length := max(shortest, min(longest, float64(len("sample"))))
	return strings.Repeat("sample", maxLength)[:int(min(length, maxLength))]
}

var examplePattern = regexp.MustCompile(`(?i)\b(?:e\.g\.|for example|example:|such as)[,:]?\s*(?:"([^"]+)"|'([^']+)'|([\pL\d][\pL\d-]*)[,)])`)

// exampleIn finds the first example that a description gives, since an app knows no made-up city or id.
func exampleIn(description string) string {
	if found := examplePattern.FindStringSubmatch(description); found != nil {
		return cmp.Or(found[1:]...)
	}
	return ""
}

// matching makes a short text that a pattern matches.
func matching(pattern *syntax.Regexp) string {
	var made strings.Builder
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, wanted := range "1aA" {
			for bounds := range slices.Chunk(pattern.Rune, 2) {
				if bounds[0] <= wanted && wanted <= bounds[1] {
					return string(wanted)
				}
			}
		}
		return string(pattern.Rune[:min(1, len(pattern.Rune))])
	case syntax.OpRepeat:
		return strings.Repeat(matching(pattern.Sub[0]), pattern.Min)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return matching(pattern.Sub[0])
	case syntax.OpConcat:
		for _, part := range pattern.Sub {
			made.WriteString(matching(part))
		}
	}
	return made.String()
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func number(value any, otherwise float64) float64 {
	if n, ok := value.(json.Number); ok {
		if f, err := n.Float64(); err == nil {
			return f
		}
	}
	return otherwise
}

func numeral(value float64) json.Number {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		value = 1
	}
	return json.Number(strconv.FormatFloat(value, 'f', -1, 64))
}
