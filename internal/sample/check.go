package sample

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// patternTimeout stops a page's pattern that backtracks without end.
const patternTimeout = 100 * time.Millisecond

// libraryKeys are what validation libraries keep in their schema objects, and JSON Schema has not.
var libraryKeys = []string{"_def", "_zod", "~standard", "$_terms", "_cached", "_whitelist", "def", "entries"}

// Problem says why the schema is not a valid JSON Schema for an object, or is nil.
func (s Schema) Problem() error {
	if s.root == nil {
		return errors.New("it is not a JSON object")
	}
	if key := libraryKey(s.root, 0); key != "" {
		return fmt.Errorf("it holds a validation library's internals (%q), not JSON Schema", key)
	}
	if _, err := s.compile(); err != nil {
		return err
	}
	root := s.resolve(s.root)
	if kind := typeOf(root); kind != "" && kind != "object" {
		return fmt.Errorf("its type is %q, and a tool's input is always an object", kind)
	}
	for name, value := range s.root {
		if field, _ := value.(object); typeOf(root) == "" && field["type"] != nil && !strings.HasPrefix(name, "$") && name != "additionalProperties" {
			return fmt.Errorf("it has %q at the top, which belongs under \"properties\"", name)
		}
	}
	return nil
}

func libraryKey(schema object, depth int) string {
	for _, key := range libraryKeys {
		if _, isObject := schema[key].(object); isObject && schema["properties"] == nil {
			return key
		}
	}
	children, _ := schema["properties"].(object)
	if children == nil && depth == 0 {
		children = schema // a bare map of a library's field schemas
	}
	for _, child := range children {
		if child, ok := child.(object); ok && depth < maxDepth {
			if key := libraryKey(child, depth+1); key != "" {
				return key
			}
		}
	}
	return ""
}

// compile reads the schema as the draft that it names, or else as 2020-12 or draft 7.
func (s Schema) compile() (compiled *jsonschema.Schema, err error) {
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft7, jsonschema.Draft2020} {
		compiler := jsonschema.NewCompiler()
		compiler.DefaultDraft(draft)
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a page's schema may not make us read anything
		compiler.UseRegexpEngine(ecmaScript)
		if err = compiler.AddResource("urn:input", any(s.root)); err == nil {
			if compiled, err = compiler.Compile("urn:input"); err == nil {
				return compiled, nil
			}
		}
	}
	lines := strings.Split(err.Error(), "\n")
	for i := range lines {
		lines[i] = strings.TrimLeft(strings.ReplaceAll(lines[i], "urn:input", ""), " -")
	}
	if detailed := slices.DeleteFunc(slices.Clone(lines[1:]), func(line string) bool { return strings.HasSuffix(line, "failed") }); len(detailed) > 0 {
		lines = detailed
	}
	return nil, errors.New(strings.Join(lines[:min(3, len(lines))], "; "))
}

type pattern struct{ *regexp2.Regexp }

func (p pattern) MatchString(text string) bool {
	matched, err := p.Regexp.MatchString(text)
	return matched && err == nil
}

func ecmaScript(source string) (jsonschema.Regexp, error) {
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTimeout
	return pattern{compiled}, nil
}
