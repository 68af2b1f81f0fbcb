package database

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// dialects holds the supported engines by their names in a contract.
var dialects = map[string]*dialect{
	"postgres": &postgres,
	"sqlite":   &sqlite,
	"mysql":    mysqlDialect("MySQL", "mysql:8.4"),
	"mariadb":  mysqlDialect("MariaDB", "mariadb:11.4"),
}

// A dialect is all that differs between engines.
type dialect struct {
	name         string   // as people write it
	hosting      string   // where a launched one runs
	schemes      []string // of its URLs
	syntax       syntax
	versionQuery string // gives one row with the column "version", and perhaps the engine's "name"

	// replaysSetup marks an engine that cannot copy a database: its clones start empty.
	replaysSetup bool

	launch  func(context.Context, Config) (host, error)
	secrets func(url string) []string
	// gone tells whether a driver's error means that the database is lost.
	gone func(error) bool

	// openWriter, execute and inTransaction serve set-up files.
	openWriter    func(url string) (*sql.DB, error)
	execute       func(context.Context, *sql.Conn, statement) error
	inTransaction func(context.Context, *sql.Conn) bool

	openReader func(url string) (*sql.DB, error)
	// prepare, if set, runs first in each read's transaction.
	prepare func(context.Context, *sql.Tx) error
	// guard, if set, runs in a query's transaction before the query.
	guard func(ctx context.Context, conn *sql.Conn, query string, args []any) error
	// verify, if set, runs in a query's transaction after the query.
	verify func(context.Context, *sql.Tx) error
	// refineTypes, if set, corrects the driver's names for the columns' types.
	refineTypes func(rows *sql.Rows, types []string) error
	// argument turns a JSON scalar into a value for the driver.
	argument func(value any) any
	// decode turns a value from the driver into a JSON value.
	decode func(columnType string, value any) any

	digests func(ctx context.Context, tx *sql.Tx, ignore []string) (map[string]digest, error)
	// watch, if set, gives a cheap way to learn that nothing was committed.
	watch func(url string, pool *sql.DB) watcher
}

// A host is a launched engine with a template database.
type host interface {
	templateURL() string
	// clone copies the template and returns the copy's URL.
	clone(ctx context.Context, name string) (string, error)
	close() error
}

// A watcher notices commits.
type watcher interface {
	// quiet is true only if nothing was committed since the previous call.
	quiet(context.Context) bool
	close()
}

func dialectOfScheme(scheme string) *dialect {
	for _, d := range dialects {
		if slices.Contains(d.schemes, scheme) {
			return d
		}
	}
	return nil
}

func engineNames() string {
	names := slices.Sorted(maps.Keys(dialects))
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// classify tells an interrupted call and a lost database from a bad statement.
func (d *dialect) classify(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("the database did not answer in time: %w", ctx.Err())
	case d.gone(err):
		return unavailable(err)
	}
	return err
}

func quoteIdentifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
