package browser

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Tool is a tool that a page offers.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
	Annotations Annotations     `json:"annotations,omitzero"`
	// Frame is the address that the tool's frame had when it was registered.
	Frame string `json:"frame"`
	// Top says that the tool belongs to the top frame.
	Top bool `json:"-"`
	// Form says that the tool is a declarative form.
	Form bool `json:"form,omitempty"`
	// Source is the script and line that registered the tool.
	Source string `json:"source,omitempty"`
	// Serial orders registrations within a tab.
	Serial int `json:"-"`
	// Times counts the registrations of this name in the tool's document, this one included.
	Times int `json:"-"`

	frameID string
	// id is how newer browsers identify a tool; older ones go by name.
	id json.RawMessage
}

// Annotations are a tool's hints, as the browser reports them.
type Annotations struct {
	ReadOnly         bool `json:"readOnly,omitempty"`
	UntrustedContent bool `json:"untrustedContent,omitempty"`
	Consequential    bool `json:"consequential,omitempty"`
	Debugging        bool `json:"debugging,omitempty"`
	Autosubmit       bool `json:"autosubmit,omitempty"`
}

// registry holds the tools that a tab offers now.
type registry struct {
	tools  map[toolKey]Tool
	serial int
	// latest keeps each name's last registration, so that a tool which came and went is known.
	latest map[string]Tool
}

type toolKey struct{ frame, name string }

func (r *registry) add(tool Tool) Tool {
	if r.tools == nil {
		r.tools, r.latest = map[toolKey]Tool{}, map[string]Tool{}
	}
	r.serial++
	tool.Serial = r.serial
	r.tools[toolKey{tool.frameID, tool.Name}], r.latest[tool.Name] = tool, tool
	return tool
}

func (r *registry) remove(match func(Tool) bool) {
	for key, tool := range r.tools {
		if match(tool) {
			delete(r.tools, key)
		}
	}
}

// Tools lists what the tab offers over all its frames, by name.
func (t *Tab) Tools() []Tool {
	t.mu.Lock()
	defer t.mu.Unlock()
	tools := make([]Tool, 0, len(t.registry.tools))
	for _, tool := range t.registry.tools {
		tools = append(tools, tool)
	}
	return byName(tools)
}

// Registrations counts the tab's registrations so far: the Serial of the newest tool.
func (t *Tab) Registrations() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.registry.serial
}

// RegisteredSince lists the tools with a later Serial, whether or not they are still offered.
func (t *Tab) RegisteredSince(serial int) []Tool {
	t.mu.Lock()
	defer t.mu.Unlock()
	var tools []Tool
	for _, tool := range t.registry.latest {
		if tool.Serial > serial {
			tools = append(tools, tool)
		}
	}
	return byName(tools)
}

func byName(tools []Tool) []Tool {
	slices.SortFunc(tools, func(a, b Tool) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Serial, b.Serial)) })
	return tools
}

type toolsEvent struct {
	Tools []struct {
		Name, Description, FrameID string
		ToolID, InputSchema        json.RawMessage
		Annotations                Annotations
		BackendNodeID              int
		StackTrace                 stackTrace
	}
}

// toolEvent applies an event of the WebMCP domain, and reports whether it was one.
func (t *Tab) toolEvent(method string, params json.RawMessage) bool {
	switch method {
	case "WebMCP.toolsAdded":
		on(params, t.toolsAdded)
	case "WebMCP.toolsRemoved":
		on(params, t.toolsRemoved)
	case "WebMCP.toolInvoked":
		on(params, t.invoked)
	case "WebMCP.toolResponded":
		on(params, t.responded)
	default:
		return false
	}
	return true
}

func (t *Tab) toolsAdded(e toolsEvent) {
	for _, added := range e.Tools {
		if f := t.frames[added.FrameID]; f != nil {
			document := t.document(f)
			document.Tools[added.Name] = t.registry.add(Tool{
				Times: document.Tools[added.Name].Times + 1,
				Name:  added.Name, Description: added.Description, InputSchema: added.InputSchema,
				Annotations: added.Annotations, Frame: f.url, Top: f.id == t.id, Form: added.BackendNodeID != 0,
				Source: added.StackTrace.source(), frameID: f.id, id: added.ToolID,
			})
		}
	}
}

func (t *Tab) toolsRemoved(e toolsEvent) {
	for _, removed := range e.Tools {
		if removed.ToolID == nil {
			delete(t.registry.tools, toolKey{removed.FrameID, removed.Name})
			continue
		}
		t.registry.remove(func(tool Tool) bool {
			return string(tool.id) == string(removed.ToolID) && cmp.Or(removed.FrameID, tool.frameID) == tool.frameID
		})
	}
}

type stackTrace struct {
	CallFrames []struct {
		URL        string
		LineNumber int
	}
}

// source names the innermost frame that is the page's own, as path:line.
func (s stackTrace) source() string {
	for _, call := range s.CallFrames {
		if call.URL != "" && call.URL != probeName {
			return sourceOf(call.URL, call.LineNumber+1)
		}
	}
	return ""
}
