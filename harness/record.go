package harness

import (
	"context"
	"net/http"
	"net/url"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/secret"
)

// Scene is what a tab shows at one moment.
type Scene struct {
	URL   *url.URL
	Tools []Tool
	// Locked says that the page asks for a password, or that the server turned the visitor away.
	Locked bool
}

// ToolNames lists the distinct names of the scene's tools, sorted.
func (s Scene) ToolNames() []string { return toolNames(s.Tools) }

// Scene describes the page as it is. From then on, Redact masks the actor's cookies.
func (a *Actor) Scene() Scene {
	a.t.learnSecrets()
	status := a.tab.Status()
	passwords, _ := a.tab.Find(a.t.ctx, passwordField) // a page that has gone asks for nothing
	return Scene{
		URL: a.URL(), Tools: a.Tools(),
		Locked: status == http.StatusUnauthorized || status == http.StatusForbidden || len(passwords) > 0,
	}
}

// Recorded is one thing that a person did. Its Value may be a password.
type Recorded struct {
	browser.Gesture
	// Scene is the settled page afterwards, or nil if the person went on before it had settled.
	Scene *Scene
}

// Recording is what a person has done in an actor's tab.
type Recording struct {
	Steps []Recorded
	// OtherWindows says that another window was open, in which nothing is recorded.
	OtherWindows bool

	actor    *Actor
	recorder *browser.Recorder
}

// Record starts a recording, from the next page that the actor's tab loads.
func (a *Actor) Record() *Recording { return &Recording{actor: a, recorder: a.tab.Record()} }

// Follow adds steps until the tab is closed or the context ends, and all input up to then is in.
func (r *Recording) Follow(until context.Context) {
	a := r.actor
	for r.recorder.Wait(until) {
		gestures, settled := r.recorder.Take(a.t.ctx)
		for _, gesture := range gestures {
			r.add(gesture)
		}
		scene := a.Scene()
		r.OtherWindows = r.OtherWindows || len(a.context.Tabs()) > 1
		if settled && a.tab.Err() == nil && scene.URL.Scheme != "about" && r.recorder.Idle() && len(r.Steps) > 0 {
			r.Steps[len(r.Steps)-1].Scene = &scene
		}
	}
}

// add makes one step of a click into a field and all the keys typed there.
func (r *Recording) add(gesture browser.Gesture) {
	if _, isText := gesture.Value.(string); isText && secret.IsCredential(gesture.Argument) {
		gesture.Secret = true
	}
	for gesture.Again && len(r.Steps) > 0 {
		last := r.Steps[len(r.Steps)-1]
		_, toggled := last.Value.(bool)
		retyped := last.Action == contract.Fill && !toggled
		if last.Argument != gesture.Argument || (!retyped && !last.Focuses) {
			break
		}
		r.Steps = r.Steps[:len(r.Steps)-1]
	}
	r.Steps = append(r.Steps, Recorded{Gesture: gesture})
}
