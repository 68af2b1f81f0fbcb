// Package toolresult takes the wrapping off a tool's output, and tells a refusal from an answer.
package toolresult

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Read unwraps an output and looks for a refusal in each layer. refusalPath is where the app puts
// a refusal's code, and may be empty.
func Read(output any, refusalPath string) (result any, refused bool, code string) {
	for more := true; more; {
		result = output
		if own, here := refusalIn(output, refusalPath); here {
			refused, code = true, cmp.Or(own, code)
		} else if refused {
			code = cmp.Or(code, codeIn(output))
		}
		output, more = Unwrap(output)
	}
	return result, refused, code
}

// Unwrap takes one layer off a result.
func Unwrap(value any) (inner any, ok bool) {
	if text, isText := value.(string); isText {
		if trimmed := strings.TrimSpace(text); !strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "[") {
			return nil, false
		}
		inner, err := match.Decode([]byte(text))
		return inner, err == nil
	}
	object, _ := value.(map[string]any)
	if structured := object["structuredContent"]; structured != nil {
		return structured, true
	}
	for key := range object {
		if key != "content" && key != "isError" && key != "_meta" && key != "structuredContent" {
			return nil, false // a record that happens to have content
		}
	}
	blocks, _ := object["content"].([]any)
	var texts []string
	var data []any
	for _, block := range blocks {
		fields, _ := block.(map[string]any)
		if text, isText := fields["text"].(string); isText {
			texts = append(texts, text)
			if parsed, isJSON := Unwrap(text); isJSON {
				data = append(data, parsed)
			}
		}
	}
	if len(data) == 1 {
		return data[0], true // any other block is prose about it
	}
	if len(texts) == 1 {
		if scalar, err := match.Decode([]byte(texts[0])); err == nil {
			return scalar, true // as the browser does with a bare string
		}
	}
	return strings.Join(texts, "\n"), len(texts) > 0
}

func refusalIn(layer any, path string) (code string, refused bool) {
	if path != "" {
		if value, found, _ := match.Select(path, layer); found && isSet(value) {
			return cmp.Or(ScalarText(value), codeIn(value)), true
		}
	}
	object, _ := layer.(map[string]any)
	refused = object["isError"] == true || object["ok"] == false || object["success"] == false ||
		object["status"] == "error" || isSet(object["error"])
	if !refused {
		return "", false
	}
	return codeIn(layer), true
}

func isSet(value any) bool {
	list, isList := value.([]any)
	return value != nil && value != false && value != "" && (!isList || len(list) > 0)
}

// codeIn finds a refusal's code where apps commonly put it.
func codeIn(layer any) string {
	object, _ := layer.(map[string]any)
	nested, _ := object["error"].(map[string]any)
	return cmp.Or(ScalarText(nested["code"]), ScalarText(object["code"]), ScalarText(object["errorCode"]))
}

// ScalarText is a text or a number as a code, and otherwise empty.
func ScalarText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case json.Number:
		return string(v)
	case match.Untyped:
		return string(v)
	}
	return ""
}
