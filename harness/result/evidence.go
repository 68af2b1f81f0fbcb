package result

import (
	"encoding/json"
	"slices"
)

// Evidence is what a case saw.
type Evidence struct {
	Steps    []Step       `json:"steps,omitempty"`
	Contexts []Context    `json:"contexts,omitempty"`
	Checks   []CrossCheck `json:"crossChecks,omitempty"`
	Calls    []Call       `json:"calls,omitempty"`
	Held     []Held       `json:"held,omitempty"`
	// Console, AppLog and Screenshot (a JPEG) are gathered only when a case does not pass.
	Console    []string `json:"console,omitempty"`
	AppLog     string   `json:"appLog,omitempty"`
	Screenshot []byte   `json:"screenshot,omitempty"`
}

// Step is one action and where it left the page.
type Step struct {
	Role   string `json:"role"`
	Action string `json:"action"`
	Line   int    `json:"line,omitempty"`
	URL    string `json:"url,omitempty"`
	// Tools is what the page offered afterwards. It is nil, and absent, if that is what the step before it says.
	Tools  []string `json:"tools,omitzero"`
	Failed bool     `json:"failed,omitempty"`
}

// Context is one comparison of a page's tools with the declared set.
type Context struct {
	Role string `json:"role"`
	// Page is empty for a list of tools given in place.
	Page       string   `json:"page,omitempty"`
	URL        string   `json:"url"`
	Tools      []string `json:"tools"`
	Missing    []string `json:"missing,omitempty"`
	Unexpected []string `json:"unexpected,omitempty"`
}

// CrossCheck sets facts side by side as each surface reported them.
type CrossCheck struct {
	Title string `json:"title"`
	Facts []Fact `json:"facts"`
}

// Fact is one row of a cross-check.
type Fact struct {
	Name     string    `json:"name"`
	Agrees   bool      `json:"agrees"`
	Readings []Reading `json:"readings"`
}

// Reading is a fact's value on one surface, such as "tool", "page", "database" or "expected".
type Reading struct {
	Surface string `json:"surface"`
	Value   any    `json:"value"`
	// Missing says that the surface had no such value, which agrees with nothing.
	Missing bool `json:"missing,omitempty"`
	// Odd marks a reading that disagrees with the rest.
	Odd bool `json:"odd,omitempty"`
}

// Call is one tool call. Input and Output are JSON text, cut short when long.
type Call struct {
	Tool    string  `json:"tool"`
	Input   string  `json:"input"`
	Output  string  `json:"output,omitempty"`
	Status  string  `json:"status"`
	Seconds float64 `json:"seconds"`
}

// Held is a request that the browser kept from the page or the server.
type Held struct {
	Request string `json:"request"`
	// Fate is what became of it, such as "released" or "dropped".
	Fate string `json:"fate"`
}

// MapText returns a copy of the evidence with each text that came from an app replaced.
func (e Evidence) MapText(replace func(string) string) Evidence {
	e.Steps = mapEach(e.Steps, func(s Step) Step {
		s.Action, s.URL = replace(s.Action), replace(s.URL)
		return s
	})
	e.Contexts = mapEach(e.Contexts, func(c Context) Context {
		c.URL = replace(c.URL)
		return c
	})
	e.Checks = mapEach(e.Checks, func(check CrossCheck) CrossCheck {
		check.Facts = mapEach(check.Facts, func(f Fact) Fact {
			f.Readings = mapEach(f.Readings, func(r Reading) Reading {
				r.Value = mapValue(r.Value, replace)
				return r
			})
			return f
		})
		return check
	})
	e.Calls = mapEach(e.Calls, func(c Call) Call {
		c.Input, c.Output = replace(c.Input), replace(c.Output)
		return c
	})
	e.Held = mapEach(e.Held, func(h Held) Held {
		h.Request = replace(h.Request)
		return h
	})
	e.Console, e.AppLog = mapEach(e.Console, replace), replace(e.AppLog)
	return e
}

func mapValue(value any, replace func(string) string) any {
	switch v := value.(type) {
	case string:
		return replace(v)
	case json.Number:
		if replaced := replace(string(v)); replaced != string(v) {
			return replaced
		}
	case []any:
		return mapEach(v, func(item any) any { return mapValue(item, replace) })
	case map[string]any:
		mapped := make(map[string]any, len(v))
		for key, item := range v {
			mapped[replace(key)] = mapValue(item, replace)
		}
		return mapped
	}
	return value
}

func mapEach[T any](items []T, change func(T) T) []T {
	mapped := slices.Clone(items)
	for i := range mapped {
		mapped[i] = change(mapped[i])
	}
	return mapped
}
