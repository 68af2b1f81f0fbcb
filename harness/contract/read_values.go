package contract

import (
	"regexp"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
)

var (
	routeStart  = regexp.MustCompile(`^([/#*$]|https?://)`)
	requestLine = regexp.MustCompile(`^([A-Za-z]+|\*) +(\S.*)$`)
)

func (r *reader) flag(n *node) bool {
	value, ok := n.boolean()
	if !ok && n.str() != "" {
		r.add(n.Position, "%q is neither true nor false", n.text)
	}
	return value
}

func (r *reader) duration(n *node) time.Duration {
	if n.str() == "" {
		return 0
	}
	duration, err := time.ParseDuration(strings.ReplaceAll(n.text, " ", ""))
	if err != nil || duration <= 0 {
		r.add(n.Position, "%q is not a duration above zero with a unit, such as 6s or 500ms", n.text)
	}
	return duration
}

func (r *reader) route(n *node) string {
	if n.str() != "" && !routeStart.MatchString(n.text) {
		r.addSuggesting(n.Position, "/"+n.text, "a path starts with a slash")
	}
	return n.str()
}

// request gives "METHOD PATH" with the method in capitals and one space.
func (r *reader) request(n *node) string {
	parts := requestLine.FindStringSubmatch(n.str())
	if parts != nil && routeStart.MatchString(parts[2]) {
		return strings.ToUpper(parts[1]) + " " + parts[2]
	}
	if n.str() != "" {
		r.add(n.Position, "%q is not a method and a path, such as POST /api/trips/*", n.text)
	}
	return n.str()
}

func (r *reader) jsonPath(n *node) string {
	if n.str() == "" {
		return ""
	}
	if _, _, err := match.Select(n.text, nil); err != nil {
		suggestion := "$." + n.text
		if _, _, err := match.Select(suggestion, nil); err != nil {
			suggestion = ""
		}
		r.addSuggesting(n.Position, suggestion, "%v", err)
	}
	return n.text
}

// expected reads a value that may hold matchers.
func (r *reader) expected(n *node) *Value {
	if n == nil {
		return nil
	}
	n.walk(r.checkMatchers)
	return &Value{Position: n.Position, Value: n.value()}
}

// checkMatchers judges one mapping apart from the values inside it, so that a problem has its place.
func (r *reader) checkMatchers(n *node) {
	if !n.isMap() {
		return
	}
	object := make(map[string]any, len(n.keys))
	for key, operand := range n.entries() {
		object[key.text] = nil
		if strings.HasPrefix(key.text, "$") {
			object[key.text] = sampleOperand(key.text, operand)
		}
	}
	if err := match.Validate(object); err != nil {
		r.add(n.Position, "%v", err)
	}
}

// sampleOperand stands in for what variables will hold, with a value that suits the matcher.
func sampleOperand(matcher string, operand *node) any {
	text, ok := operand.scalar.(string)
	if !ok {
		return operand.value()
	}
	samples := variables.Set{}
	for _, name := range variables.Names(text) {
		samples[name] = "1"
		if matcher == "$type" {
			samples[name] = "string"
		}
	}
	if sample, err := samples.Text(text); err == nil {
		return sample
	}
	return text
}

// isMatcher reports whether n is a mapping of matchers, not of data.
func isMatcher(n *node) bool {
	return n.isMap() && len(n.keys) > 0 && strings.HasPrefix(n.keys[0].text, "$")
}

func isVariable(n *node) bool {
	names := variables.Names(n.str())
	return len(names) == 1 && n.text == "$"+names[0]
}
