package database

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

const (
	mysqlTables = `select table_name from information_schema.tables
		where table_schema = database() and table_type in ('BASE TABLE', 'SYSTEM VERSIONED')`
	mysqlColumns = `select table_name, column_name, lower(data_type) from information_schema.columns
		where table_schema = database() order by ordinal_position`

	// The inner select * adds no row. It makes an error of a column that the
	// user may not read, which the catalogue would merely leave out.
	mysqlDigest = `select count(*) + (select count(*) from (select * from %[1]s limit 0) as whole),
		coalesce(sum(cast(conv(left(sha2(concat_ws(',', %[2]s), 256), 16), 16, 10) as unsigned)), 0) from %[1]s`
)

func mysqlDigests(ctx context.Context, tx *sql.Tx, ignore []string) (map[string]digest, error) {
	var table, column, dataType string
	// The catalogue ignores case in a join, so the names are matched here.
	values := map[string][]string{}
	err := forEach(ctx, tx, mysqlTables, []any{&table}, func() {
		if !slices.Contains(ignore, table) {
			values[table] = []string{"''"}
		}
	})
	if err != nil {
		return nil, err
	}
	err = forEach(ctx, tx, mysqlColumns, []any{&table, &column, &dataType}, func() {
		if list, counts := values[table]; counts {
			values[table] = append(list, "ifnull("+exactText(quoteIdentifier(column), dataType)+", 'null')")
		}
	})
	if err != nil {
		return nil, err
	}

	digests := make(map[string]digest, len(values))
	for table, list := range values {
		var d digest
		query := fmt.Sprintf(mysqlDigest, quoteIdentifier(table), strings.Join(list, ", "))
		if err := tx.QueryRowContext(ctx, query).Scan(&d.rows, &d.sum); err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
		digests[table] = d
	}
	return digests, nil
}

// exactText is SQL for a short text without commas that differs whenever the column does.
func exactText(column, dataType string) string {
	switch dataType {
	case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "date", "time", "datetime", "timestamp":
		return "concat(" + column + ")"
	case "float", "double":
		return "concat(" + column + " + 0e0)" // A float alone prints six digits.
	case "mediumtext", "longtext", "mediumblob", "longblob", "json":
		return "sha2(" + column + ", 256)" // Text longer than a packet would become NULL.
	}
	return "hex(cast(" + column + " as binary))"
}
