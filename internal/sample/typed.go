package sample

import (
	"encoding/json"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Typed returns a copy of the input in which each match.Untyped has become the number or the
// string that the schema asks for in its place.
func (s Schema) Typed(input map[string]any) map[string]any {
	typed, _ := s.typed(s.root, input).(object)
	return typed
}

func (s Schema) typed(node, value any) any {
	switch value := value.(type) {
	case match.Untyped:
		if kind := typeOf(s.resolve(node)); kind == "integer" || kind == "number" {
			return json.Number(value)
		}
		return string(value)
	case []any:
		items, schema := make([]any, len(value)), s.resolve(node)["items"]
		for i := range value {
			items[i] = s.typed(schema, value[i])
		}
		return items
	case object:
		fields := make(object, len(value))
		properties, _ := s.resolve(node)["properties"].(object)
		for name, field := range value {
			fields[name] = s.typed(properties[name], field)
		}
		return fields
	}
	return value
}
