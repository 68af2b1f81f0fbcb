package database

import (
	"context"
	"database/sql"
)

// forEach runs a query of ours and calls visit with each row in targets.
func forEach(ctx context.Context, tx *sql.Tx, query string, targets []any, visit func()) error {
	rows, err := tx.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	return eachRow(rows, targets, func() error {
		visit()
		return nil
	})
}

func eachRow(rows *sql.Rows, targets []any, visit func() error) error {
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// scanTargets returns room for a row, and pointers into it for Scan.
func scanTargets(columns int) (values, targets []any) {
	values, targets = make([]any, columns), make([]any, columns)
	for i := range values {
		targets[i] = &values[i]
	}
	return values, targets
}
