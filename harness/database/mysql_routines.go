package database

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"strings"
)

const mysqlDefinitions = `
	select lower(routine_name), lower(coalesce(routine_definition, '')) from information_schema.routines
	where routine_schema <> 'sys'
	union all select lower(table_name), lower(coalesce(view_definition, '')) from information_schema.views
	where table_schema = database()`

// actingBody matches what a routine or view can do in a read-only transaction.
var actingBody = regexp.MustCompile(`\binto\s+(outfile|dumpfile)\b|(\bset\s|,)\s*(global|persist\w*)\s+\w+\s*:?=|` +
	`(\bset\s|,)\s*@@(global|persist\w*)\.\w+\s*:?=|\bkill\s+(query|connection|\d)|\b(` + actingFunctions + `)\W?\s*\(`)

var sqlName = regexp.MustCompile("`[^`]+`|" + `"[^"]+"|[\pL\pN_$]+`)

// refuseActingRoutines follows the query's names through the routines and views
// whose text the user may read.
func refuseActingRoutines(ctx context.Context, conn *sql.Conn, tokens []string) error {
	rows, err := conn.QueryContext(ctx, mysqlDefinitions)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	var name, body string
	bodies := map[string]string{}
	err = eachRow(rows, []any{&name, &body}, func() error {
		bodies[name] += body + "\n"
		return nil
	})
	if err != nil {
		return err
	}
	for pending := tokens; len(pending) > 0; pending = pending[1:] {
		name = unquoteName(pending[0])
		body = bodies[name]
		delete(bodies, name)
		if action := actingBody.FindString(body); action != "" {
			return fmt.Errorf("a check is read-only, so it cannot use %s, which has %q", name, strings.Trim(action, ", ("))
		}
		pending = append(pending, sqlName.FindAllString(body, -1)...)
	}
	return nil
}
