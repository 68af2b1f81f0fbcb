package harness

import (
	"net/http"
	"net/url"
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
	a.t.keepCookiesSecret()
	status := a.tab.Status()
	return Scene{
		URL: a.URL(), Tools: a.Tools(),
		Locked: status == http.StatusUnauthorized || status == http.StatusForbidden || a.Shows(passwordField),
	}
}
