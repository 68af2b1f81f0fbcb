package browser

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/webmcptest/webmcptest/harness/contract"
)

const (
	recorderBinding = "webmcptestRecord"
	// anyTraversal stands in for the address of a move in the history, which a script does not name.
	anyTraversal = "history"
)

//go:embed recorder/*.js
var recorderScripts embed.FS

func recorderScript() string {
	var source strings.Builder
	names, _ := fs.Glob(recorderScripts, "recorder/*.js")
	for _, name := range names {
		text, _ := recorderScripts.ReadFile(name)
		source.Write(text)
	}
	return fmt.Sprintf("(() => {'use strict';\n%s\n%s\ninstallRecorder(%q);\n})();\n//# sourceURL=%s", probeSource(), &source, recorderBinding, probeName)
}

// Gesture is one thing that a person did, in the terms of a contract's step but with no variables.
type Gesture struct {
	Action contract.Action
	// Argument is an address, a target or a key.
	Argument string
	// Value is what a field now holds, and Secret says that it is a password or the like.
	Value  any
	Secret bool
	// Focuses marks a click that put the caret in a field. Again marks a fill of the element that
	// the last click or fill was on.
	Focuses, Again bool
	// Problem, with no Action, says what the person did that no step can do.
	Problem string
}

// report is what the recorder's script or the browser has told of a gesture.
type report struct {
	Action    string
	Spellings []struct {
		Target string
		Rank   int
	}
	Element, Key           string
	Value                  any
	Secret, Focuses, Again bool
	// URL and NavigationType describe a navigation of the top frame.
	FrameID, URL, NavigationType string

	session *session
	world   int
	at      time.Time
}

// Recorder hears a person's input in a tab.
type Recorder struct {
	tab *Tab
	// index is the tab's place in its history after the last gesture, and traversed says that it was a move there.
	index     int
	traversed bool

	// The tab's lock guards these. scripted holds when the page itself asked for each address.
	reports  []report
	scripted map[string]time.Time
}

// Record starts recording, from the next document that the tab loads.
func (t *Tab) Record() *Recorder {
	r := &Recorder{tab: t, scripted: map[string]time.Time{}}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recorder = r
	r.install(t.page)
	return r
}

// install adds the script to a page or an out-of-process frame. A nil Recorder does nothing.
func (r *Recorder) install(s *session) {
	if r != nil {
		s.post(proto.RuntimeAddBinding{Name: recorderBinding}, proto.PageAddScriptToEvaluateOnNewDocument{Source: recorderScript()})
	}
}

// hear takes note of an event, and reports whether it was the recorder's alone. A nil Recorder does nothing.
func (r *Recorder) hear(s *session, method string, params json.RawMessage) (taken bool) {
	if r == nil {
		return false
	}
	heard := report{session: s, at: time.Now()}
	switch method {
	case "Runtime.bindingCalled":
		var call proto.RuntimeBindingCalled
		if json.Unmarshal(params, &call) != nil || call.Name != recorderBinding || json.Unmarshal([]byte(call.Payload), &heard) != nil {
			return false
		}
		if heard.world = int(call.ExecutionContextID); heard.Action == "scripted traversal" {
			r.scripted[anyTraversal] = heard.at
			return true
		}
	case "Page.frameStartedNavigating":
		if json.Unmarshal(params, &heard) != nil || heard.FrameID != r.tab.id {
			return false
		}
	case "Page.frameRequestedNavigation":
		on(params, func(e frameEvent) { r.scripted[e.URL] = heard.at })
		return false
	case "Page.navigatedWithinDocument":
		on(params, func(e frameEvent) { delete(r.scripted, e.URL) })
		return false
	default:
		return false
	}
	r.reports = append(r.reports, heard)
	return true
}

// Wait blocks until there is input to take, and reports false if the tab closed or until ended first.
func (r *Recorder) Wait(until context.Context) bool {
	for r.Idle() {
		if _, err := r.tab.waitUntil(until, time.Hour, func() bool { return len(r.reports) > 0 }); err != nil {
			return !r.Idle()
		}
	}
	return true
}

// Idle reports whether all input so far has been taken.
func (r *Recorder) Idle() bool {
	r.tab.mu.Lock()
	defer r.tab.mu.Unlock()
	return len(r.reports) == 0
}

// Take returns the gestures of the oldest input, which Wait has announced, once the page has
// settled. There are none for a navigation that the page made by itself.
func (r *Recorder) Take(ctx context.Context) (gestures []Gesture, settled bool) {
	t := r.tab
	t.mu.Lock()
	heard := r.reports[0]
	r.reports = r.reports[1:]
	clear(t.network.repeats) // as beginAction does; the script has told the probe
	t.mu.Unlock()

	if heard.NavigationType == "" {
		gestures = []Gesture{r.input(ctx, heard)}
	}
	_, err := t.Settle(ctx)
	history := proto.PageGetNavigationHistoryResult{CurrentIndex: r.index}
	if err == nil {
		err = t.page.call(ctx, proto.PageGetNavigationHistory{}, &history)
	}
	// Only now is it sure that the page's own request for a navigation has been heard.
	if heard.NavigationType != "" {
		gestures = r.navigation(heard, history.CurrentIndex-r.index)
	}
	r.index, r.traversed = history.CurrentIndex, heard.isTraversal()
	return gestures, err == nil
}

func (heard report) isTraversal() bool {
	return strings.HasPrefix(heard.NavigationType, "history") || strings.HasPrefix(heard.NavigationType, "restore")
}

func (r *Recorder) navigation(heard report, offset int) []Gesture {
	cause := heard.URL
	if heard.isTraversal() {
		cause = anyTraversal
	}
	r.tab.mu.Lock()
	scripted := heard.at.Sub(r.scripted[cause]).Abs() < navigationStart
	delete(r.scripted, cause)
	r.tab.mu.Unlock()
	switch {
	case scripted, !strings.HasPrefix(heard.URL, "http"):
		return nil
	case strings.HasPrefix(heard.NavigationType, "reload"):
		return []Gesture{{Action: contract.Reload}}
	case r.index == 0: // a replay never goes back to the blank page that the tab opened with
	case heard.isTraversal() && offset < 0:
		return slices.Repeat([]Gesture{{Action: contract.Back}}, -offset)
	case heard.isTraversal() && offset > 0:
		return slices.Repeat([]Gesture{{Action: contract.Forward}}, offset)
	case heard.isTraversal() && r.traversed && r.tab.URL().String() == heard.URL:
		return nil // the last offset took in this move too
	}
	return []Gesture{{Action: contract.Visit, Argument: heard.URL}}
}

func (r *Recorder) input(ctx context.Context, heard report) Gesture {
	switch heard.Action {
	case "upload":
		return Gesture{Problem: "a file was chosen"}
	case "press":
		return Gesture{Action: contract.Press, Argument: heard.Key}
	}
	for _, spelling := range heard.Spellings {
		if !r.foundElsewhere(ctx, heard, spelling.Target, spelling.Rank) {
			return Gesture{
				Action: contract.Action(heard.Action), Argument: spelling.Target,
				Value: heard.Value, Secret: heard.Secret, Focuses: heard.Focuses, Again: heard.Again,
			}
		}
	}
	return Gesture{Problem: fmt.Sprintf("a %s on a <%s> that no target singles out; give it a label or a data-testid", heard.Action, heard.Element)}
}

// foundElsewhere reports whether another frame has as close a match for a target.
func (r *Recorder) foundElsewhere(ctx context.Context, heard report, target string, rank int) bool {
	frames := r.tab.documents()
	own := slices.IndexFunc(frames, func(f frame) bool { return f.session == heard.session && f.world == heard.world })
	if own < 0 {
		return false // the input has already replaced the page
	}
	return slices.ContainsFunc(slices.Delete(frames, own, own+1), func(f frame) bool {
		var found matches
		return r.tab.ask(ctx, f, &found, "read", target) == nil && len(found.Elements) > 0 && found.Rank <= rank
	})
}
