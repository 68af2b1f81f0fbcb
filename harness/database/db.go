package database

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// DB is one database, open for reading. It is safe for concurrent use.
type DB struct {
	dialect *dialect
	url     string
	ignore  []string
	pool    *sql.DB
	closed  atomic.Bool

	mu      sync.Mutex
	watcher watcher   // nil if the engine has none
	latest  *Snapshot // current as long as the watcher is quiet
}

func open(d *dialect, url string, ignore []string) (*DB, error) {
	pool, err := d.openReader(url)
	if err != nil {
		return nil, err
	}
	db := &DB{dialect: d, url: url, ignore: ignore, pool: pool}
	if d.watch != nil {
		db.watcher = d.watch(url, pool)
	}
	return db, nil
}

// URL is the app's DATABASE_URL. It may hold a password.
func (db *DB) URL() string { return db.url }

// Query runs one SELECT and returns its rows as JSON values. Each variable in
// it, such as $id or $trip.id, is bound to what lookup returns for that name
// (given without the dollar sign). The query is stopped when ctx ends.
func (db *DB) Query(ctx context.Context, query string, lookup func(name string) (any, error)) ([]map[string]any, error) {
	text, args, err := bind(query, db.dialect.syntax, lookup)
	if err != nil {
		return nil, err
	}
	for i, value := range args {
		args[i] = db.dialect.argument(value)
	}
	var result []map[string]any
	err = db.read(ctx, func(conn *sql.Conn, tx *sql.Tx) error {
		if guard := db.dialect.guard; guard != nil {
			if err := guard(ctx, conn, text, args); err != nil {
				return err
			}
		}
		rows, err := tx.QueryContext(ctx, text, args...)
		if err != nil {
			return err
		}
		if result, err = db.collect(rows); err != nil || db.dialect.verify == nil {
			return err
		}
		return db.dialect.verify(ctx, tx)
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// Ping reports a database that has gone, or that gives no answer within a limit.
func (db *DB) Ping(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, err := db.Query(ctx, db.dialect.versionQuery, nil)
	return err
}

// read runs f in a read-only transaction that sees one state of the database
// and is always rolled back.
func (db *DB) read(ctx context.Context, f func(*sql.Conn, *sql.Tx) error) error {
	if db.closed.Load() {
		return unavailable(errClosed)
	}
	conn, tx, err := db.begin(ctx)
	if err != nil && ctx.Err() == nil && db.dialect.gone(err) {
		// An app that resets its database also drops our idle connection.
		conn, tx, err = db.begin(ctx)
	}
	if err != nil {
		return db.dialect.classify(ctx, err)
	}
	defer func() {
		_ = tx.Rollback()
		_ = conn.Close()
	}()
	if prepare := db.dialect.prepare; prepare != nil {
		if err := prepare(ctx, tx); err != nil {
			return db.dialect.classify(ctx, err)
		}
	}
	return db.dialect.classify(ctx, f(conn, tx))
}

func (db *DB) begin(ctx context.Context) (*sql.Conn, *sql.Tx, error) {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return nil, nil, err
	}
	tx, err := conn.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		_ = conn.Close()
		return nil, nil, err
	}
	return conn, tx, nil
}

// maxRows keeps a runaway query from filling the memory.
const maxRows = 1_000_000

func (db *DB) collect(rows *sql.Rows) ([]map[string]any, error) {
	defer func() { _ = rows.Close() }()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	names, types := make([]string, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		if slices.Contains(names[:i], column.Name()) {
			return nil, fmt.Errorf("the query has two columns named %q: rename one with AS", column.Name())
		}
		names[i], types[i] = column.Name(), column.DatabaseTypeName()
	}
	if refine := db.dialect.refineTypes; refine != nil {
		if err := refine(rows, types); err != nil {
			return nil, err
		}
	}
	result := []map[string]any{}
	values, targets := scanTargets(len(columns))
	err = eachRow(rows, targets, func() error {
		if len(result) == maxRows {
			return fmt.Errorf("the query gives more than %d rows: narrow it, or count them in SQL", maxRows)
		}
		row := make(map[string]any, len(columns))
		for i, name := range names {
			row[name] = db.dialect.decode(types[i], values[i])
		}
		result = append(result, row)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (db *DB) close() error {
	db.closed.Store(true)
	if db.watcher != nil {
		db.mu.Lock()
		defer db.mu.Unlock()
		db.watcher.close()
	}
	return db.pool.Close()
}
