package match

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/internal/suggest"
)

// A test judges one value. It fails with an error when it cannot tell.
type test func(actual any) (bool, error)

// matchers makes a test from each matcher's operand.
var matchers = map[string]func(operand any, byMeaning bool) (test, error){
	"$pattern":  onText(compilePattern),
	"$contains": onText(containing),
	"$gt":       ordered(1),
	"$gte":      ordered(0, 1),
	"$lt":       ordered(-1),
	"$lte":      ordered(-1, 0),
	"$type":     ofType,
	"$any":      anything,
}

var typeNames = []string{"string", "number", "boolean", "array", "object", "null"}

// Validate reports the first matcher in an expected value that is unknown or has a bad operand.
func Validate(expected any) error {
	if _, ok := expected.(Literal); ok {
		return nil
	}
	switch expected := plain(expected).(type) {
	case []any:
		for _, item := range expected {
			if err := Validate(item); err != nil {
				return err
			}
		}
	case map[string]any:
		return validateObject(expected)
	}
	return nil
}

func validateObject(object map[string]any) error {
	_, allMatchers := asMatchers(object)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		var err error
		switch {
		case allMatchers:
			_, err = newTest(key, object[key], false)
		case matchers[key] != nil:
			err = fmt.Errorf("%s cannot stand beside ordinary keys: give it an object of its own", key)
		default:
			err = Validate(object[key])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// asMatchers recognises an object whose keys all start with a dollar sign.
func asMatchers(v any) (map[string]any, bool) {
	object, _ := v.(map[string]any)
	for key := range object {
		if !strings.HasPrefix(key, "$") {
			return nil, false
		}
	}
	return object, len(object) > 0
}

func newTest(name string, operand any, byMeaning bool) (test, error) {
	build, ok := matchers[name]
	if !ok {
		names := slices.Sorted(maps.Keys(matchers))
		hint := suggest.Hint(name, names)
		if hint == "" {
			hint = " (the matchers are " + strings.Join(names, ", ") + ")"
		}
		return nil, fmt.Errorf("unknown matcher %s%s", name, hint)
	}
	built, err := build(plain(operand), byMeaning)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	return built, nil
}

// apply requires every matcher of the object to hold. One that cannot judge never passes.
func (c comparison) apply(path string, object map[string]any, actual any) []Difference {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		holds := false
		judge, err := newTest(name, object[name], c.byMeaning)
		if err == nil {
			holds, err = judge(actual)
		}
		if err != nil {
			return []Difference{{path, fmt.Sprintf("%s (%v)", Show(object), err), Show(actual)}}
		}
		if !holds {
			return []Difference{{path, Show(object), Show(actual)}}
		}
	}
	return nil
}

func onText(compile func(string) (func(string) (bool, error), error)) func(any, bool) (test, error) {
	return func(operand any, byMeaning bool) (test, error) {
		source, ok := asText(operand)
		if !ok {
			return nil, fmt.Errorf("needs text, not %s", Show(operand))
		}
		judge, err := compile(source)
		if err != nil {
			return nil, err
		}
		return func(actual any) (bool, error) {
			text, ok := asText(actual)
			if !ok || !byMeaning && typeOf(actual) != "string" {
				return false, nil
			}
			return judge(text)
		}, nil
	}
}

func containing(part string) (func(string) (bool, error), error) {
	return func(text string) (bool, error) { return strings.Contains(text, part), nil }, nil
}

func ordered(accepted ...int) func(any, bool) (test, error) {
	return func(operand any, byMeaning bool) (test, error) {
		bound, ok := asNumber(operand)
		if !ok {
			return nil, fmt.Errorf("needs a number, not %s", Show(operand))
		}
		return func(actual any) (bool, error) {
			number, ok := asNumber(actual)
			return ok && (byMeaning || typeOf(actual) == "number") && slices.Contains(accepted, number.Cmp(bound)), nil
		}, nil
	}
}

func ofType(operand any, byMeaning bool) (test, error) {
	name, _ := operand.(string)
	if operand == nil {
		name = "null" // as YAML reads "$type: null"
	}
	if !slices.Contains(typeNames, name) {
		return nil, fmt.Errorf("needs one of %s, not %s%s", strings.Join(typeNames, ", "), Show(operand), suggest.Hint(name, typeNames))
	}
	return func(actual any) (bool, error) {
		_, number := asNumber(actual)
		_, boolean := asBool(actual)
		return typeOf(actual) == name || byMeaning && (name == "number" && number || name == "boolean" && boolean), nil
	}, nil
}

func anything(operand any, _ bool) (test, error) {
	if value, ok := asBool(operand); ok && !value {
		return nil, errors.New("only claims that a value is present, so it takes true")
	}
	return func(any) (bool, error) { return true, nil }, nil
}
