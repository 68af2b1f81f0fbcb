package harness

import (
	"errors"

	"github.com/webmcptest/webmcptest/harness/app"
)

// RequireDisposable skips the case unless generated writes can do no harm: the app was started for
// the run, is on loopback, or is marked app.disposable.
func (t *T) RequireDisposable() {
	if !t.IsDisposable() {
		t.Must(&Failure{Kind: Unreached, Message: "this check writes to the app, and " + t.worker.base.Hostname() +
			" is not loopback: set app.disposable: true if its data can be thrown away"})
	}
}

// IsDisposable reports whether RequireDisposable would let the case go on.
func (t *T) IsDisposable() bool {
	return app.IsLoopback(t.worker.base.Hostname()) || t.Contract.App.Disposable
}

// Exec runs a SQL statement that may write. Only a database launched for the run allows it.
func (t *T) Exec(statement string) {
	if t.worker.db == nil {
		t.Must(unchecked(errors.New("the contract has no database")))
	}
	t.Must(unchecked(t.worker.session.database.Exec(t.ctx, t.worker.db, statement)))
}
