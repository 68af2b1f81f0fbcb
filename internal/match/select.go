package match

import (
	"fmt"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"
)

// Select follows a JSON path (RFC 9535) into v.
//
// A singular path gives the value itself; null is found and a missing key is not.
// Any other path gives a list. So that a typo never reads as an empty list, the list is
// found only if each key or index on the way exists in something that the path reached.
func Select(path string, v any) (value any, found bool, err error) {
	parsed, err := jsonpath.Parse(path)
	if err != nil {
		return nil, false, fmt.Errorf("%s is not a JSON path: %w", Show(path), err)
	}
	root := plain(v)
	reached := []any{root}
	for _, segment := range parsed.Query().Segments() {
		next, collections := []any{}, false
		for _, node := range reached {
			next = append(next, children(segment, node, root)...)
			collections = collections || node == nil || typeOf(node) == "array" || typeOf(node) == "object"
		}
		if len(next) == 0 && len(reached) > 0 && (namesOne(segment) || !collections) {
			return nil, false, nil
		}
		reached = next
	}
	if parsed.Query().Singular() != nil {
		return reached[0], true, nil
	}
	return reached, true, nil
}

func namesOne(segment *spec.Segment) bool {
	switch segment.Selectors()[0].(type) {
	case spec.Name, spec.Index:
		return true
	}
	return false
}

// children orders an object's members by key, where the library leaves them in Go's random order.
func children(segment *spec.Segment, node, root any) []any {
	if !segment.IsDescendant() && (typeOf(node) != "object" || namesOne(segment)) {
		return segment.Select(node, root)
	}
	located := jsonpath.LocatedNodeList(segment.SelectLocated(node, root, nil))
	located.Sort()
	values := make([]any, len(located))
	for i, child := range located {
		values[i] = child.Node
	}
	return values
}
