package sample

import (
	"maps"
	"slices"
)

// Parameter is a property of the input, at any depth.
type Parameter struct {
	// Path leads to it, as in "patch.origin" or "items[].id", and Name is its last part.
	Path, Name  string
	Description string
	// Type is empty if the schema does not name one. Constrained says that it at least lists the values.
	Type        string
	Constrained bool
	// Undefined marks a required name that is not among the properties.
	Undefined bool
}

// Parameters lists the input's properties.
func (s Schema) Parameters() []Parameter { return s.parameters("", s.root, 0) }

func (s Schema) parameters(prefix string, node any, depth int) (found []Parameter) {
	const deepest = 3
	schema := s.resolve(node)
	properties, _ := schema["properties"].(object)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property := s.resolve(properties[name])
		found = append(found, Parameter{
			Path: prefix + name, Name: name, Description: text(property["description"]), Type: typeOf(property),
			Constrained: property["enum"] != nil || property["const"] != nil,
		})
		if depth < deepest {
			found = slices.Concat(found, s.parameters(prefix+name+".", property, depth+1), s.parameters(prefix+name+"[].", property["items"], depth+1))
		}
	}
	for _, name := range list(schema["required"]) {
		if properties[text(name)] == nil {
			found = append(found, Parameter{Path: prefix + text(name), Name: text(name), Undefined: true})
		}
	}
	return found
}
