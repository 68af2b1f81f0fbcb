package workbench

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // The "pgx" driver.
	_ "modernc.org/sqlite"             // The "sqlite" driver.
)

var (
	//go:embed schema.sql
	schemaSQL string
	//go:embed seed.sql
	seedSQL string
)

// WAL lets other processes read the file while the app writes it.
const sqliteOptions = "?_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)" +
	"&_pragma=synchronous(normal)&_pragma=foreign_keys(on)"

// querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func openDatabase(address string) (*sql.DB, error) {
	var driver string
	var connections int
	switch scheme, path, _ := strings.Cut(address, ":"); {
	case scheme == "postgres" || scheme == "postgresql":
		driver, connections = "pgx", 8
	case scheme == "sqlite" && path != "":
		// SQLite has one writer at a time, and queueing here beats polling its lock.
		driver, connections = "sqlite", 1
		address = "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + sqliteOptions
	default:
		return nil, errors.New("the database URL must be postgres://… or sqlite:PATH")
	}
	db, err := sql.Open(driver, address)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func setUp(ctx context.Context, db *sql.DB) error {
	return inTransaction(ctx, db, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, schemaSQL+seedSQL)
		return err
	})
}

// inTransaction commits what work did, or none of it if work fails.
func inTransaction(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // After a commit this does nothing.
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}
