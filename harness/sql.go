package harness

import (
	"context"
	"errors"
	"fmt"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Query runs a read-only query on the app's database.
func (a *Actor) Query(query string) []map[string]any {
	rows, err := a.query(query)
	a.t.Must(err)
	return rows
}

func (a *Actor) query(query string) ([]map[string]any, error) {
	db := a.t.worker.db
	if db == nil {
		return nil, unchecked(errors.New("the contract has no database to query"))
	}
	ctx, cancel := a.t.sqlContext()
	defer cancel()
	rows, err := db.Query(ctx, query, func(name string) (any, error) {
		value, err := a.Vars.Lookup(name)
		if untyped, ok := value.(match.Untyped); ok {
			return string(untyped), err
		}
		return value, err
	})
	if err != nil {
		return nil, unchecked(fmt.Errorf("the query %q failed: %w", query, err))
	}
	return rows, nil
}

func (a *Actor) rowsAre(query string, expected any) error {
	rows, err := a.query(query)
	if err != nil {
		return err
	}
	actual := make([]any, len(rows))
	for i, row := range rows {
		actual[i] = row
	}
	return differences(fmt.Sprintf("the database's answer to %q", query), match.ByMeaning(a.expected(expected), actual))
}

// Exec runs a SQL statement that may write. Only a database launched for the run allows it.
func (t *T) Exec(statement string) {
	if t.worker.db == nil {
		t.Must(unchecked(errors.New("the contract has no database")))
	}
	ctx, cancel := t.sqlContext()
	defer cancel()
	t.Must(unchecked(t.worker.session.database.Exec(ctx, t.worker.db, statement)))
}

// sqlContext bounds a statement, which could wait for ever on a lock that the app holds.
func (t *T) sqlContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(t.ctx, t.Contract.Timeouts.Load)
}
