package database

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
)

// Snapshot is a fingerprint of each table at one moment.
type Snapshot struct{ tables map[string]digest }

// A digest sums its rows' hashes: order does not count, but duplicates do.
type digest struct {
	rows int64
	sum  string
}

// Snapshot fingerprints every table but the ignored ones, in one consistent read.
func (db *DB) Snapshot(ctx context.Context) (Snapshot, error) {
	if db.watcher == nil {
		return db.scan(ctx)
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	// The watcher goes first, so a commit during the scan causes another scan.
	if db.watcher.quiet(ctx) && db.latest != nil {
		return *db.latest, nil
	}
	db.latest = nil
	snapshot, err := db.scan(ctx)
	if err == nil {
		db.latest = &snapshot
	}
	return snapshot, err
}

func (db *DB) scan(ctx context.Context) (Snapshot, error) {
	var snapshot Snapshot
	err := db.read(ctx, func(_ *sql.Conn, tx *sql.Tx) (err error) {
		snapshot.tables, err = db.dialect.digests(ctx, tx, db.ignore)
		return err
	})
	if err != nil {
		return Snapshot{}, fmt.Errorf("read the database's tables: %w", err)
	}
	return snapshot, nil
}

// Changes describes each table that differs in later, ordered by name.
func (s Snapshot) Changes(later Snapshot) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.tables)), maps.Keys(later.tables))
	slices.Sort(names)
	var changes []string
	for _, name := range slices.Compact(names) {
		before, existed := s.tables[name]
		after, exists := later.tables[name]
		var change string
		switch {
		case !existed:
			change = "was created"
		case !exists:
			change = "was dropped"
		case after.rows > before.rows:
			change = "gained " + rowCount(after.rows-before.rows)
		case after.rows < before.rows:
			change = "lost " + rowCount(before.rows-after.rows)
		case after != before:
			change = "changed"
		default:
			continue
		}
		changes = append(changes, "table "+name+" "+change)
	}
	return changes
}

func rowCount(n int64) string {
	if n == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%d rows", n)
}
