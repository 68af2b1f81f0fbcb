package variables

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/suggest"
)

// Set holds JSON values by name. A name has no dollar sign and may be dotted, as "trip.id" is.
// Every set also knows $env.NAME, and $uuid, which is new at each lookup.
type Set map[string]any

// Lookup gives a variable's value. Dotted parts after the longest defined name index into it.
func (s Set) Lookup(name string) (any, error) {
	value, rest, err := s.resolve(name)
	if err == nil && rest != "" {
		return nil, fmt.Errorf("unknown variable $%s: $%s is not an object", name, strings.TrimSuffix(name, rest))
	}
	return value, err
}

// resolve also returns the dotted parts left over after a scalar, such as ".json".
func (s Set) resolve(name string) (value any, rest string, err error) {
	if clock, ok := s["now"].(Clock); ok {
		if text, rest, isDate, err := clock.resolve(name); isDate {
			return text, rest, err
		}
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if value, ok := s[name[:end]]; ok {
			return descend(value, name, end)
		}
	}
	if variable, ok := EnvName(name); ok {
		text, set := os.LookupEnv(variable)
		if !set {
			return nil, "", fmt.Errorf("the environment variable %s is not set", variable)
		}
		return text, name[len("env.")+len(variable):], nil
	}
	if first, _, _ := strings.Cut(name, "."); first == "uuid" {
		return uuid.NewString(), name[len(first):], nil
	}
	known := []string{"$uuid"}
	for defined := range s {
		known = append(known, "$"+defined)
	}
	return nil, "", fmt.Errorf("unknown variable $%s%s", name, suggest.Hint("$"+name, known))
}

// descend follows the parts of name after offset end into value.
func descend(value any, name string, end int) (any, string, error) {
	for end < len(name) {
		part, _, _ := strings.Cut(name[end+1:], ".")
		found, hint := false, ""
		switch parent := value.(type) {
		case map[string]any:
			if value, found = parent[part]; !found {
				hint = suggest.Hint(part, slices.Collect(maps.Keys(parent)))
			}
		case []any:
			if index, err := strconv.Atoi(part); err == nil && index >= 0 && index < len(parent) {
				value, found = parent[index], true
			}
		case nil:
		default:
			return value, name[end:], nil
		}
		if !found {
			return nil, "", fmt.Errorf("unknown variable $%s: $%s has no %s%s", name, name[:end], part, hint)
		}
		end += 1 + len(part)
	}
	return value, "", nil
}

// Value returns a copy of v with its variables expanded. Keys are left alone,
// and a string that is one whole variable takes that variable's type.
func (s Set) Value(v any) (any, error) { return s.copy(v, false) }

// Expected is Value for an expectation: what a variable holds is never read as a matcher or a pattern.
func (s Set) Expected(v any) (any, error) { return s.copy(v, true) }

func (s Set) copy(v any, expected bool) (any, error) {
	var err error
	switch v := v.(type) {
	case string:
		return s.whole(v, expected)
	case []any:
		list := make([]any, len(v))
		for i := range v {
			if list[i], err = s.copy(v[i], expected); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		object := make(map[string]any, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if pattern, ok := v[key].(string); ok && expected && key == "$pattern" {
				object[key], err = s.expand(pattern, escapePattern)
			} else {
				object[key], err = s.copy(v[key], expected)
			}
			if err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	return v, nil
}

func (s Set) whole(text string, expected bool) (any, error) {
	pieces := split(text)
	if len(pieces) != 1 || pieces[0].name == "" {
		return s.Text(text)
	}
	value, rest, err := s.resolve(pieces[0].name)
	if err != nil || rest != "" {
		return s.Text(text)
	}
	switch value.(type) {
	case string, match.Untyped:
		return value, nil
	}
	if value, err = match.Normalize(value); err != nil {
		return nil, fmt.Errorf("%s: %w", text, err)
	}
	switch value.(type) {
	case []any, map[string]any:
		if expected {
			return match.Literal{Value: value}, nil
		}
	}
	return value, nil
}

// escapePattern also escapes the hyphen, which has a meaning inside brackets.
func escapePattern(_, value string) (string, error) {
	return strings.ReplaceAll(regexp.QuoteMeta(value), "-", `\x2d`), nil
}
