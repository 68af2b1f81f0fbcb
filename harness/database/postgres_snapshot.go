package database

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// postgresTables counts partitions under their parent. It also turns off row
// security, so that hidden rows are an error instead of an unseen change, and
// the compiler, which takes longer than the scan.
const postgresTables = `
	select n.nspname, c.relname, c.relkind = 'p'
	from pg_class c join pg_namespace n on n.oid = c.relnamespace,
		set_config('row_security', 'off', true) as security, set_config('jit', 'off', true) as jit
	where c.relkind in ('r', 'p') and not c.relispartition
		and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'`

const postgresDigest = `select %d, count(*), coalesce(sum(hashtextextended(row(t.*)::text collate "C", 0)), 0)::text from %s t`

func postgresDigests(ctx context.Context, tx *sql.Tx, ignore []string) (map[string]digest, error) {
	var (
		names, queries []string
		schema, table  string
		partitioned    bool
	)
	err := forEach(ctx, tx, postgresTables, []any{&schema, &table, &partitioned}, func() {
		qualified := schema + "." + table
		name := strings.TrimPrefix(qualified, "public.")
		if slices.Contains(ignore, name) || slices.Contains(ignore, qualified) {
			return
		}
		source := quoteIdentifier(schema) + "." + quoteIdentifier(table)
		if !partitioned {
			source = "only " + source // Tables that inherit from it have their own digests.
		}
		queries = append(queries, fmt.Sprintf(postgresDigest, len(names), source))
		names = append(names, name)
	})
	if err != nil {
		return nil, err
	}

	// A longer union would overflow the server's stack.
	const tablesPerQuery = 500
	digests := make(map[string]digest, len(names))
	for batch := range slices.Chunk(queries, tablesPerQuery) {
		var index int
		var d digest
		err := forEach(ctx, tx, strings.Join(batch, " union all "), []any{&index, &d.rows, &d.sum}, func() {
			digests[names[index]] = d
		})
		if err != nil {
			return nil, err
		}
	}
	return digests, nil
}
