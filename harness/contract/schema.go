package contract

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/webmcptest/webmcptest/internal/suggest"
)

//go:embed contract.schema.json
var schemaSource []byte

// structure is the compiled schema beside its document, in which errors look up the known keys.
type structure struct {
	schema   *jsonschema.Schema
	document any
}

var loadStructure = sync.OnceValues(func() (structure, error) {
	const address = "urn:webmcptest:contract"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schemaSource))
	if err != nil {
		return structure{}, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(address, document); err != nil {
		return structure{}, err
	}
	schema, err := compiler.Compile(address)
	return structure{schema, document}, err
})

func checkStructure(root *node, found *findings) error {
	s, err := loadStructure()
	if err != nil {
		return fmt.Errorf("compile the contract schema: %w", err)
	}
	err = s.schema.Validate(root.value())
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		s.explain(invalid, root, found)
		return nil
	}
	return err
}

// explain puts the errors at the leaves into plain words. It quotes no value that could be a secret.
func (s structure) explain(invalid *jsonschema.ValidationError, root *node, found *findings) {
	for _, cause := range invalid.Causes {
		s.explain(cause, root, found)
	}
	if len(invalid.Causes) > 0 {
		return
	}
	n, subject := locate(root, invalid.InstanceLocation)
	switch broken := invalid.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		known := s.keysAt(invalid.SchemaURL)
		for key := range n.entries() {
			if slices.Contains(broken.Properties, key.text) {
				found.unknown(key.Position, "key", key.text, known)
			}
		}
	case *kind.Required:
		for _, name := range broken.Missing {
			// A misspelt key is reported as unknown, which says enough.
			if suggest.Closest(name, n.names()) == "" {
				found.add(n.Position, "%s needs the key %q", subject, name)
			}
		}
	case *kind.Type:
		if !n.isNull() || !found.cutLines[n.Line] {
			found.add(n.Position, "%s has to be %s, but is %s", subject, wanted(broken.Want), typeWords[broken.Got])
		}
	case *kind.Enum:
		var choices []string
		for _, choice := range broken.Want {
			choices = append(choices, fmt.Sprint(choice))
		}
		found.unknown(n.Position, subject, n.str(), slices.Compact(choices))
	case *kind.MinItems, *kind.MinProperties, *kind.MinLength:
		found.add(n.Position, "%s is empty, so it does nothing", subject)
	default:
		found.add(n.Position, "%s: %s", subject, broken.LocalizedString(message.NewPrinter(language.English)))
	}
}

// locate follows a path of keys and indexes, and names the place for a message.
func locate(root *node, path []string) (n *node, subject string) {
	n, subject = root, "the contract"
	for _, part := range path {
		if index, err := strconv.Atoi(part); err == nil && n.isList() {
			n, subject = n.items[index], fmt.Sprintf("item %d of %s", index+1, subject)
		} else {
			n, subject = n.get(part), part
		}
	}
	return n, subject
}

// keysAt lists the properties of the part of the schema at address.
func (s structure) keysAt(address string) []string {
	_, pointer, _ := strings.Cut(address, "#")
	part, _ := s.document.(map[string]any)
	for _, name := range strings.Split(pointer+"/properties", "/")[1:] {
		part, _ = part[name].(map[string]any)
	}
	return slices.Collect(maps.Keys(part))
}

var typeWords = map[string]string{
	"string": "text", "number": "a number", "boolean": "true or false",
	"array": "a list", "object": "a mapping (key: value)", "null": "empty",
}

// wanted leaves out the types that are accepted only because YAML mistakes text for them.
func wanted(types []string) string {
	has := func(name string) bool { return slices.Contains(types, name) }
	if has("boolean") && !has("number") && !has("null") {
		return typeWords["boolean"]
	}
	var words []string
	for _, name := range []string{"object", "string", "array"} {
		if has(name) {
			words = append(words, typeWords[name])
		}
	}
	return strings.Join(words, " or ")
}
