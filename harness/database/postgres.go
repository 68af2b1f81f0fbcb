package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"
)

var postgres = dialect{
	name:         "PostgreSQL",
	hosting:      "Docker",
	schemes:      []string{"postgres", "postgresql"},
	syntax:       postgresSyntax,
	versionQuery: "select current_setting('server_version') as version",

	launch:  launchPostgres,
	secrets: postgresSecrets,
	gone:    postgresGone,

	openWriter: openPostgres,
	execute:    executePostgres,
	inTransaction: func(_ context.Context, conn *sql.Conn) (open bool) {
		_ = withPgConn(conn, func(pg *pgconn.PgConn) error {
			open = pg.TxStatus() != 'I'
			return nil
		})
		return open
	},

	openReader: openPostgres,
	guard:      guardPostgres,
	argument:   postgresArgument,
	decode:     decodePostgres,
	digests:    postgresDigests,
}

var postgresSyntax = syntax{
	placeholder: "$%d", identifierQuotes: `"`,
	nestedComments: true, escapeStrings: true, dollarQuotes: true, psql: true,
}

// escapingName matches the standard functions whose effects a read-only transaction neither refuses
// nor rolls back, those that run text as SQL, the ways to make it writable, and escaped names.
var escapingName = regexp.MustCompile(`(?i)\b(dblink\w*|lo_export|query_to_xml\w*|ts_stat|ts_rewrite|set_config|setval|nextval|` +
	`(brin|gin)_(summarize|desummarize|clean)_\w+|pg_(file_(write|rename|unlink)|stat_\w*reset\w*|settings|` +
	`(terminate|cancel)_backend|(try_)?advisory_lock\w*|(create|copy|drop)_\w+|(logical|replication|backup)_\w+|` +
	`(start|stop)_backup|wal_replay_\w+|rotate_logfile\w*|reload_conf|switch_wal|promote))\b|\bu&"`)

// guardPostgres looks in quotes and comments too: where those end depends on the server's settings.
func guardPostgres(_ context.Context, _ *sql.Conn, query string, _ []any) error {
	if name := escapingName.FindString(query); name != "" {
		return fmt.Errorf("a check is read-only, so it cannot hold %s; if that is data, pass it in a variable", name)
	}
	return nil
}

func openPostgres(url string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// The parser's message quotes the URL, and may not find the password in it.
		return nil, errors.New("database.url is not a valid PostgreSQL URL: check its port and options, and percent-encode its password")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	// Whatever the URL asks for: the server then takes one statement at a time,
	// parameters stay apart from it, and no plan outlives a migration.
	config.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec
	pool := stdlib.OpenDB(*config)
	pool.SetMaxIdleConns(1)
	return pool, nil
}

func postgresSecrets(url string) []string {
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		return passwordSpellings(url, "")
	}
	return passwordSpellings(url, config.Password)
}

func postgresGone(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.SeverityUnlocalized == "FATAL" || failure.SeverityUnlocalized == "PANIC"
	}
	return connectionLost(err) || errors.Is(err, pgconn.ErrConnClosed)
}

func withPgConn(conn *sql.Conn, f func(*pgconn.PgConn) error) error {
	return conn.Raw(func(raw any) error { return f(raw.(*stdlib.Conn).Conn().PgConn()) })
}

func executePostgres(ctx context.Context, conn *sql.Conn, s statement) error {
	err := withPgConn(conn, func(pg *pgconn.PgConn) error {
		if !s.copies {
			return pg.Exec(ctx, s.text).Close()
		}
		_, err := pg.CopyFrom(ctx, strings.NewReader(s.data), s.text)
		return err
	})
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Position > 0 {
		text := []rune(s.text)
		before := string(text[:min(int(failure.Position)-1, len(text))])
		return lineError{s.line + strings.Count(before, "\n"), err}
	}
	return err
}

// postgresArgument sends text, which the server reads as the type it expects.
func postgresArgument(value any) any {
	if value == nil {
		return nil
	}
	return fmt.Sprint(value)
}

func decodePostgres(columnType string, value any) any {
	if float, ok := value.(float64); ok && columnType == "FLOAT4" {
		return floatValue(float32(float))
	}
	if data, ok := value.([]byte); ok && columnType == "XML" {
		return string(data)
	}
	text, ok := value.(string)
	if !ok {
		return jsonValue(columnType, value)
	}
	switch columnType {
	case "NUMERIC", "INT2", "INT4", "INT8", "FLOAT4", "FLOAT8":
		return numberValue(text)
	case "BOOL":
		return text == "t"
	}
	if elementType, ok := strings.CutPrefix(columnType, "_"); ok {
		return decodePostgresArray(elementType, text)
	}
	return jsonValue(columnType, text)
}

// decodePostgresArray leaves an array of several dimensions as text.
func decodePostgresArray(elementType, text string) any {
	var array pgtype.Array[*string]
	err := pgtype.NewMap().Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(text), &array)
	if err != nil || len(array.Dims) > 1 {
		return text
	}
	list := make([]any, len(array.Elements))
	for i, element := range array.Elements {
		if element != nil {
			list[i] = decodePostgres(elementType, *element)
		}
	}
	return list
}
