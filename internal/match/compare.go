package match

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/webmcptest/webmcptest/internal/english"
)

// Difference is one place where a value is not as expected.
type Difference struct{ Path, Expected, Actual string }

// String reads like "$.revision: expected 2, got 3".
func (d Difference) String() string {
	return fmt.Sprintf("%s: expected %s, got %s", d.Path, d.Expected, d.Actual)
}

// Exactly lists where actual departs from expected. Types matter and numbers compare by value.
// Objects match as subsets, arrays by position and length, and a missing key matches nothing.
func Exactly(expected, actual any) []Difference {
	return comparison{}.differences("$", expected, actual)
}

// ByMeaning is Exactly for page text and SQL values, which do not keep their types:
// 2 matches "2.0", true matches "Yes" and 1, and equal instants match in any ISO spelling.
func ByMeaning(expected, actual any) []Difference {
	return comparison{byMeaning: true}.differences("$", expected, actual)
}

// Same reports whether two observed values mean the same, with no subsets and no matchers.
func Same(a, b any) bool {
	return len(comparison{byMeaning: true, literal: true, whole: true}.differences("$", a, b)) == 0
}

type comparison struct {
	byMeaning bool
	// literal switches matchers off.
	literal bool
	// whole counts an object's extra keys as a difference.
	whole bool
}

func (c comparison) differences(path string, expected, actual any) []Difference {
	if literal, ok := expected.(Literal); ok {
		c.literal = true
		return c.differences(path, literal.Value, actual)
	}
	if untyped, ok := expected.(Untyped); ok {
		if _, isNumber := plain(actual).(json.Number); isNumber {
			expected = json.Number(untyped)
		}
	}
	expected, actual = plain(expected), plain(actual)
	if matchers, ok := asMatchers(expected); ok && !c.literal {
		return c.apply(path, matchers, actual)
	}
	if c.byMeaning {
		expected, actual = parsedLike(expected, actual), parsedLike(actual, expected)
	}
	switch want := expected.(type) {
	case map[string]any:
		if got, ok := actual.(map[string]any); ok && (!c.whole || len(got) == len(want)) {
			return c.objects(path, want, got)
		}
	case []any:
		if got, ok := actual.([]any); ok {
			return c.arrays(path, want, got)
		}
	default:
		if equal(expected, actual) || c.byMeaning && meanTheSame(expected, actual) {
			return nil
		}
	}
	return []Difference{{path, Show(expected), Show(actual)}}
}

func (c comparison) objects(path string, want, got map[string]any) []Difference {
	var found []Difference
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if value, ok := got[key]; ok {
			found = append(found, c.differences(member(path, key), want[key], value)...)
		} else {
			found = append(found, Difference{member(path, key), Show(want[key]), "nothing"})
		}
	}
	return found
}

func (c comparison) arrays(path string, want, got []any) []Difference {
	if len(want) != len(got) {
		return []Difference{{path, counted(want), counted(got)}}
	}
	var found []Difference
	for i := range want {
		found = append(found, c.differences(fmt.Sprintf("%s[%d]", path, i), want[i], got[i])...)
	}
	return found
}

func counted(list []any) string {
	return english.Count(len(list), "item") + " " + Show(list)
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func member(path, key string) string {
	if identifier.MatchString(key) {
		return path + "." + key
	}
	return path + "[" + Show(key) + "]"
}
