package snapshot

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Change is one way in which a tool differs from its snapshot.
type Change struct {
	Text string
	// Breaking says that a call, or a judgement of safety, that was right before may now be wrong.
	Breaking bool
}

func (c Change) String() string {
	if c.Breaking {
		return "breaking: " + c.Text
	}
	return c.Text
}

// Changes lists how a definition differs from a saved one. It is empty only if they are equal.
func Changes(saved, now Definition) (changes []Change) {
	if saved.Description != now.Description {
		changes = append(changes, Change{Text: fmt.Sprintf("the description is %s, and was %s", match.Show(now.Description), match.Show(saved.Description))})
	}
	for _, hint := range keys(saved.Annotations, now.Annotations) {
		if was := saved.Annotations[hint]; was != now.Annotations[hint] {
			text := map[bool]string{true: "lost", false: "gained"}[was] + " the annotation " + hint
			changes = append(changes, Change{Text: text, Breaking: was != (hint == "autosubmit")})
		}
	}
	return append(changes, schemaChanges("input", saved.InputSchema, now.InputSchema)...)
}

func schemaChanges(path string, saved, now any) (changes []Change) {
	before, wasObject := saved.(map[string]any)
	after, isObject := now.(map[string]any)
	if !wasObject || !isObject {
		if reflect.DeepEqual(saved, now) {
			return nil
		}
		return []Change{{fmt.Sprintf("%s is %s, and was %s", path, match.Show(now), match.Show(saved)), now != nil}}
	}
	for _, keyword := range keys(before, after) {
		was, is := before[keyword], after[keyword]
		switch {
		case reflect.DeepEqual(was, is):
		case keyword == "properties":
			changes = append(changes, propertyChanges(path, was, is)...)
		case keyword == "items":
			changes = append(changes, schemaChanges(path+"[]", was, is)...)
		case keyword == "required" && len(gained(was, is))+len(gained(is, was)) == 0: // only the order differs
		default:
			changes = append(changes, Change{fmt.Sprintf("%s: %s is %s, and was %s", path, keyword, show(is), show(was)), narrows(keyword, was, is)})
		}
	}
	return changes
}

func propertyChanges(path string, saved, now any) (changes []Change) {
	before, _ := saved.(map[string]any)
	after, _ := now.(map[string]any)
	for _, name := range keys(before, after) {
		switch place := path + "." + name; {
		case before[name] == nil:
			changes = append(changes, Change{Text: place + " is new"})
		case after[name] == nil:
			changes = append(changes, Change{Text: place + " is gone", Breaking: true})
		default:
			changes = append(changes, schemaChanges(place, before[name], after[name])...)
		}
	}
	return changes
}

// narrows reports whether a keyword's new value may refuse input that the old one accepted.
func narrows(keyword string, was, is any) bool {
	if is == nil {
		return false
	}
	switch keyword {
	case "description", "title", "examples", "$comment", "$schema", "deprecated":
		return false
	case "required":
		return len(gained(was, is)) > 0
	case "enum", "type", "anyOf":
		return was == nil || len(gained(is, was)) > 0
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		return was == nil || len(match.Exactly(map[string]any{"$lte": was}, is)) > 0
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		return was == nil || len(match.Exactly(map[string]any{"$gte": was}, is)) > 0
	case "additionalProperties":
		return is != true
	}
	return true
}

// gained lists the items of a list, or the single value, that the earlier one lacks.
func gained(was, is any) []any {
	list := func(value any) []any {
		if items, ok := value.([]any); ok || value == nil {
			return slices.Clone(items)
		}
		return []any{value}
	}
	earlier := list(was)
	return slices.DeleteFunc(list(is), func(item any) bool {
		return slices.ContainsFunc(earlier, func(old any) bool { return reflect.DeepEqual(old, item) })
	})
}

func show(value any) string {
	if value == nil {
		return "absent"
	}
	return match.Show(value)
}

func keys[V any](a, b map[string]V) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}
