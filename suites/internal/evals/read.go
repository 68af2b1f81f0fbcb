package evals

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/internal/match"
)

type object = map[string]any

// eval is one case of the file.
type eval struct {
	name string
	// history holds the calls that the conversation had already made.
	history  []*call
	expected node
}

// node is a call, or else a group of nodes.
type node struct {
	call      *call
	children  []node
	unordered bool
}

// decode reads the file's list of cases.
func decode(text string) ([]any, error) {
	data := []byte(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("line %d: the file is not JSON: %w", 1+bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n")), syntax)
	}
	value, err := match.Decode(data)
	cases, isList := value.([]any)
	if err != nil || !isList {
		return nil, errors.New("the file has to be a list of cases, each with messages and expectedCall")
	}
	return cases, nil
}

// readEval reads the case of a number. Its name is set even when there is an error.
func readEval(value any, number int) (e eval, err error) {
	fields, _ := value.(object)
	name, _ := fields["name"].(string)
	messages, _ := fields["messages"].([]any)
	var problems []error
	for i, each := range messages {
		message, _ := each.(object)
		if content, isText := message["content"].(string); isText && strings.TrimSpace(name) == "" {
			name = content
		}
		if message["type"] == "functioncall" {
			earlier, err := readCall(object{"functionName": message["name"], "arguments": message["arguments"]}, fmt.Sprintf("messages[%d]", i))
			earlier.notes = append(earlier.notes, "Made earlier in the conversation.")
			e.history, problems = append(e.history, earlier), append(problems, err)
		}
	}
	e.name = cmp.Or(shortName(name), fmt.Sprint("case ", number))

	expected, present := fields["expectedCall"]
	if !present {
		return e, errors.New("it has no expectedCall")
	}
	if expected != nil {
		e.expected, err = readGroup(expected, "expectedCall")
	}
	return e, cmp.Or(append(problems, err)...)
}

func shortName(name string) string {
	const longest = 80
	runes := []rune(strings.Join(strings.Fields(name), " "))
	if len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return string(runes)
}

func readGroup(value any, place string) (group node, err error) {
	items, isList := value.([]any)
	if !isList {
		return group, fmt.Errorf("%s has to be a list of calls", place)
	}
	for i, item := range items {
		child, err := readNode(item, fmt.Sprintf("%s[%d]", place, i))
		if err != nil {
			return group, err
		}
		group.children = append(group.children, child)
	}
	return group, nil
}

func readNode(value any, place string) (node, error) {
	fields, _ := value.(object)
	for _, kind := range []string{"unordered", "ordered"} {
		if items, isGroup := fields[kind]; isGroup {
			group, err := readGroup(items, place+"."+kind)
			group.unordered = kind == "unordered"
			return group, cmp.Or(err, onlyKeys(fields, place, kind))
		}
	}
	c, err := readCall(fields, place)
	return node{call: c}, cmp.Or(onlyKeys(fields, place, "functionName", "arguments", "result", "optional", "mockOutput"), err)
}

// onlyKeys keeps a misspelt key, such as "results", from silently claiming nothing.
func onlyKeys(fields object, place string, known ...string) error {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, key) {
			return fmt.Errorf("%s has the unknown key %q; it may have %s", place, key, strings.Join(known, ", "))
		}
	}
	return nil
}
