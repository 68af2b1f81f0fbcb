// Package yamltext writes values as YAML that a contract reads back unchanged.
package yamltext

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
)

// Pair is one entry of a Map.
type Pair struct {
	Key   string
	Value any
}

// Map is a mapping that keeps its order.
type Map []Pair

// With returns the mapping with one more entry.
func (m Map) With(key string, value any) Map { return append(slices.Clip(m), Pair{key, value}) }

var (
	plain   = regexp.MustCompile(`^[A-Za-z_/$][\w/$.=-]*( [\w/$.=-]+)*$`)
	keyword = regexp.MustCompile(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
)

// Flow writes a JSON value, a Map or a list of strings on one line, with nothing in it that a
// terminal or a CI system acts on.
func Flow(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		if plain.MatchString(v) && !keyword.MatchString(v) && !strings.Contains(v, " -") {
			return v
		}
		return strings.ReplaceAll(strconv.Quote(v), "##", `#\u0023`)
	case []string:
		return list(v)
	case []any:
		return list(v)
	case map[string]any:
		var sorted Map
		for _, key := range slices.Sorted(maps.Keys(v)) {
			sorted = append(sorted, Pair{key, v[key]})
		}
		return Flow(sorted)
	case Map:
		entries := make([]string, len(v))
		for i, pair := range v {
			entries[i] = Flow(pair.Key) + ": " + Flow(pair.Value)
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case json.Number:
		return string(v)
	}
	return fmt.Sprint(value)
}

func list[T any](items []T) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = Flow(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// Step writes an item of a list of steps: on one line if that is short, else a key to a line.
func Step(indent string, step Map) string {
	const width = 110
	if line := indent + "- " + Flow(step); len(line) <= width && len(step) > 1 {
		return line + "\n"
	}
	var lines strings.Builder
	lead := "- "
	for _, pair := range step {
		lines.WriteString(indent + lead + pair.Key + ": " + Flow(pair.Value) + "\n")
		lead = "  "
	}
	return lines.String()
}

// Data returns a JSON value in which no text is taken for a variable.
func Data(value any) any {
	switch v := value.(type) {
	case string:
		return variables.Quote(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = Data(item)
		}
		return items
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			object[key] = Data(item)
		}
		return object
	}
	return value
}

// Names hands out names that differ from each other.
type Names map[string]bool

// Take returns the name, or if that is taken, the name with a separator and a number.
func (taken Names) Take(name, separator string) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = name + separator + strconv.Itoa(n)
	}
	taken[free] = true
	return free
}
