package database

import (
	"context"
	"database/sql"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A virtual table's content is in its shadow tables.
const sqliteColumns = `
	select t.name, c.name from pragma_table_list t, pragma_table_info(t.name) c
	where t.schema = 'main' and t.type in ('table', 'shadow') and t.name not like 'sqlite\_%' escape '\'
	order by t.name, c.cid`

var rowSeed = maphash.MakeSeed()

func sqliteDigests(ctx context.Context, tx *sql.Tx, ignore []string) (map[string]digest, error) {
	columns := map[string][]string{}
	var table, column string
	err := forEach(ctx, tx, sqliteColumns, []any{&table, &column}, func() {
		if !slices.Contains(ignore, table) {
			// The plus keeps the driver from parsing dates, and changes no value.
			columns[table] = append(columns[table], "+"+quoteIdentifier(column))
		}
	})
	if err != nil {
		return nil, err
	}
	digests := make(map[string]digest, len(columns))
	for table := range columns {
		if digests[table], err = sqliteDigest(ctx, tx, table, columns[table]); err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
	}
	return digests, nil
}

func sqliteDigest(ctx context.Context, tx *sql.Tx, table string, columns []string) (digest, error) {
	var (
		hash maphash.Hash
		rows int64
		sum  uint64
	)
	hash.SetSeed(rowSeed)
	values, targets := scanTargets(len(columns))
	query := "select " + strings.Join(columns, ", ") + " from " + quoteIdentifier(table)
	err := forEach(ctx, tx, query, targets, func() {
		hash.Reset()
		for _, value := range values {
			hashValue(&hash, value)
		}
		rows++
		sum += hash.Sum64()
	})
	return digest{rows, strconv.FormatUint(sum, 10)}, err
}

// hashValue marks each value's type and size, so that no two rows read alike.
func hashValue(hash *maphash.Hash, value any) {
	switch v := value.(type) {
	case int64:
		_ = hash.WriteByte('i')
		maphash.WriteComparable(hash, v)
	case float64:
		_ = hash.WriteByte('f')
		maphash.WriteComparable(hash, v)
	case string:
		_ = hash.WriteByte('s')
		maphash.WriteComparable(hash, maphash.String(rowSeed, v))
	case []byte:
		_ = hash.WriteByte('b')
		maphash.WriteComparable(hash, maphash.Bytes(rowSeed, v))
	default:
		_ = hash.WriteByte('0')
	}
}

// sqliteWatcher keeps a connection, since data_version only has a meaning
// between two readings on the same one.
type sqliteWatcher struct {
	path    string
	pool    *sql.DB
	conn    *sql.Conn
	file    os.FileInfo
	version int64
}

// quiet leaves any failure for the scan that follows to report.
func (w *sqliteWatcher) quiet(ctx context.Context) bool {
	file, err := os.Stat(w.path)
	if err != nil {
		w.close()
		return false
	}
	continued := w.conn != nil && os.SameFile(file, w.file)
	if !continued {
		w.close()
		if w.conn, err = w.pool.Conn(ctx); err != nil {
			return false
		}
		w.file = file
	}
	previous := w.version
	if err := w.conn.QueryRowContext(ctx, "pragma data_version").Scan(&w.version); err != nil {
		w.close()
		return false
	}
	return continued && w.version == previous
}

func (w *sqliteWatcher) close() {
	if w.conn != nil {
		_ = w.conn.Close()
		w.conn = nil
	}
}
