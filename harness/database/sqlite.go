package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/webmcptest/webmcptest/internal/process"
)

var sqlite = dialect{
	name:    "SQLite",
	hosting: "embedded",
	schemes: []string{"sqlite"},
	syntax:  syntax{placeholder: "?%d", identifierQuotes: "\"`[", triggerBodies: true},
	// Reading the schema shows up a file that is not a database.
	versionQuery: "select sqlite_version() as version, count(*) from sqlite_schema",

	launch:  launchSQLite,
	secrets: func(string) []string { return nil },
	gone:    sqliteGone,

	openWriter: func(url string) (*sql.DB, error) {
		return openSQLite(url, "mode=rw&_pragma=synchronous(off)")
	},
	execute: executeText,
	inTransaction: func(ctx context.Context, conn *sql.Conn) bool {
		_, err := conn.ExecContext(ctx, "begin; rollback")
		return err != nil
	},

	openReader: openSQLiteReader,
	guard:      guardSQLite,
	argument:   sqliteArgument,
	decode:     decodeSQLite,
	digests:    sqliteDigests,
	watch: func(url string, pool *sql.DB) watcher {
		return &sqliteWatcher{path: sqlitePath(url), pool: pool}
	},
}

// sqlitePath accepts sqlite:PATH and sqlite://PATH.
func sqlitePath(url string) string {
	return strings.TrimPrefix(strings.TrimPrefix(url, "sqlite:"), "//")
}

func openSQLite(address, options string) (*sql.DB, error) {
	path, err := filepath.Abs(sqlitePath(address))
	if err != nil {
		return nil, err
	}
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.Open("sqlite", file.String())
}

func openSQLiteReader(url string) (*sql.DB, error) {
	if _, err := os.Stat(sqlitePath(url)); err != nil {
		return nil, unavailable(err)
	}
	// With _dqs off, a misspelt "column" is an error instead of a string.
	pool, err := openSQLite(url, "mode=ro&_dqs=0&_pragma=busy_timeout(10000)&_pragma=query_only(on)")
	if err != nil {
		return nil, err
	}
	// A kept connection would go on reading a file that the app has replaced.
	pool.SetMaxIdleConns(0)
	return pool, nil
}

func guardSQLite(ctx context.Context, conn *sql.Conn, query string, args []any) error {
	// ATTACH and VACUUM INTO write other files even from a read-only connection.
	if _, err := driver.Limit(conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0); err != nil {
		return err
	}
	// The driver cannot interrupt a query after its first row, but it can
	// interrupt Exec throughout. So this run proves that the query ends.
	_, err := conn.ExecContext(ctx, query, args...)
	return err
}

func sqliteGone(err error) bool {
	failure, ok := errors.AsType[*driver.Error](err)
	if !ok {
		return false
	}
	switch failure.Code() & 0xff {
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_BUSY:
		return true
	}
	return false
}

// sqliteArgument binds numbers as numbers, since an expression such as count(*)
// never equals text. Columns convert either way by themselves.
func sqliteArgument(value any) any {
	number, ok := value.(json.Number)
	if !ok {
		return value
	}
	if integer, err := number.Int64(); err == nil {
		return integer
	}
	if float, err := number.Float64(); err == nil && strings.ContainsAny(number.String(), ".eE") {
		return float
	}
	return number.String() // An integer too long for SQLite keeps its digits.
}

func decodeSQLite(columnType string, value any) any {
	if strings.HasPrefix(columnType, "BOOL") && (value == int64(0) || value == int64(1)) {
		return value == int64(1)
	}
	return jsonValue(columnType, value)
}

// sqliteFolder is a temporary folder of databases.
type sqliteFolder string

func launchSQLite(ctx context.Context, _ Config) (host, error) {
	path, err := process.TempDir("sqlite")
	if err != nil {
		return nil, unavailable(err)
	}
	folder := sqliteFolder(path)
	if err := useWAL(ctx, folder.templateURL()); err != nil {
		return nil, errors.Join(unavailable(err), folder.close())
	}
	return folder, nil
}

// useWAL lets us read while the app writes. It creates a missing file.
func useWAL(ctx context.Context, url string) error {
	pool, err := openSQLite(url, "_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, "pragma journal_mode = wal")
	return errors.Join(err, pool.Close())
}

func (f sqliteFolder) url(name string) string {
	return "sqlite:" + filepath.Join(string(f), name+".db")
}

func (f sqliteFolder) templateURL() string { return f.url("template") }

// clone copies the file, which is whole since its last writer has closed it.
func (f sqliteFolder) clone(ctx context.Context, name string) (string, error) {
	data, err := os.ReadFile(sqlitePath(f.templateURL()))
	if err == nil {
		err = os.WriteFile(sqlitePath(f.url(name)), data, 0o600)
	}
	if err != nil {
		return "", unavailable(err)
	}
	// A set-up file may have changed the journal mode.
	return f.url(name), useWAL(ctx, f.url(name))
}

func (f sqliteFolder) close() error {
	if err := os.RemoveAll(string(f)); err != nil {
		return fmt.Errorf("remove the SQLite databases: %w", err)
	}
	return nil
}
