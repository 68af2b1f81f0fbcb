package harness

import (
	"errors"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness/app"
)

// RequireDisposable skips the case unless generated writes can do no harm: the app was started for
// the run, is on loopback, or is marked app.disposable. From then on that is checked before each
// click, key and call, since a link or a redirect may lead off the app's host.
func (t *T) RequireDisposable() {
	t.writes = true
	if host := t.foreignHost(); host != "" {
		t.Must(&Failure{Kind: Unreached, Message: "this check writes to the app, and " + host +
			" is not loopback: set app.disposable: true if its data can be thrown away"})
	}
}

// IsDisposable reports whether RequireDisposable would let the case go on.
func (t *T) IsDisposable() bool { return t.foreignHost() == "" }

// foreignHost names the app's host or that of the latest actor's page, if it must not be written to.
func (t *T) foreignHost() string {
	addresses := []*url.URL{t.worker.base}
	if t.latest != nil {
		addresses = append(addresses, t.latest.URL())
	}
	for _, address := range addresses {
		if strings.HasPrefix(address.Scheme, "http") && !app.IsLoopback(address.Hostname()) && !t.Contract.App.Disposable {
			return address.Hostname()
		}
	}
	return ""
}

// mayWrite guards an action that could store something. Signing in and out may well happen at another host.
func (a *Actor) mayWrite() {
	if a.t.writes && !a.changingRole {
		a.t.latest = a
		a.t.RequireDisposable()
	}
}

// Exec runs a SQL statement that may write. Only a database launched for the run allows it.
func (t *T) Exec(statement string) {
	if t.worker.db == nil {
		t.Must(unchecked(errors.New("the contract has no database")))
	}
	t.Must(unchecked(t.worker.session.database.Exec(t.ctx, t.worker.db, statement)))
}
