package harness

import (
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/app"
)

// RequireDisposable skips the case unless generated writes can do no harm: the app was started for
// the run, is on loopback, or is marked app.disposable. From then on that is checked before each
// click, key and call, since a link or a redirect may lead off the app's host.
func (t *T) RequireDisposable() {
	t.writes = true
	t.requireOwn(t.addresses()...)
}

// IsDisposable reports whether RequireDisposable would let the case go on.
func (t *T) IsDisposable() bool { return !slices.ContainsFunc(t.addresses(), t.isForeign) }

// addresses lists the app's, and that of the latest actor's page.
func (t *T) addresses() []*url.URL {
	if t.latest == nil {
		return []*url.URL{t.worker.base}
	}
	return []*url.URL{t.worker.base, t.latest.URL()}
}

func (t *T) isForeign(address *url.URL) bool {
	return strings.HasPrefix(address.Scheme, "http") && !app.IsLoopback(address.Hostname()) && !t.Contract.App.Disposable
}

func (t *T) requireOwn(addresses ...*url.URL) {
	if i := slices.IndexFunc(addresses, t.isForeign); i >= 0 {
		t.Must(&Failure{Kind: Unreached, Message: "this check writes to the app, and " + addresses[i].Hostname() +
			" is not loopback: set app.disposable: true if its data can be thrown away"})
	}
}

// guardWrite comes just before input or a call, in the page or in the frame at an address. Signing
// in and out may well happen at another host.
func (a *Actor) guardWrite(frame string) {
	if address, err := a.URL().Parse(frame); err == nil && a.t.writes && !a.changingRole {
		a.t.requireOwn(a.URL(), address)
	}
}

// guarded gives input under guardWrite. Only the tab knows which frame it will reach.
func (a *Actor) guarded(input func() error) error {
	a.guardWrite("")
	tab := a.tab
	tab.BeforeInput = a.guardWrite
	defer func() { tab.BeforeInput = nil }()
	return input()
}
