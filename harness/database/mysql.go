package database

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
)

var mysqlSyntax = syntax{placeholder: "?", identifierQuotes: "\"`", backslashQuotes: `'"`, mysql: true}

// mysqlDialect serves MySQL and MariaDB, either of which may answer at a URL.
func mysqlDialect(name, defaultImage string) *dialect {
	return &dialect{
		name:    name,
		hosting: "Docker",
		schemes: []string{strings.ToLower(name)},
		syntax:  mysqlSyntax,
		versionQuery: `select substring_index(version(), '-', 1) as version,
			if(version() like '%MariaDB%', 'MariaDB', 'MySQL') as name`,
		replaysSetup: true,

		launch: func(ctx context.Context, cfg Config) (host, error) {
			return launchMySQL(ctx, cmp.Or(cfg.Image, defaultImage))
		},
		secrets: mysqlSecrets,
		gone:    mysqlGone,

		openWriter: openMySQLWriter,
		execute:    executeText,
		inTransaction: func(ctx context.Context, conn *sql.Conn) bool {
			_, err := conn.ExecContext(ctx, "set transaction read write") // Refused inside one.
			return err != nil
		},

		openReader:  openMySQLReader,
		prepare:     prepareMySQL,
		guard:       guardMySQL,
		verify:      failOnWarning,
		refineTypes: refineMySQLTypes,
		argument:    mysqlArgument,
		decode:      decodeMySQL,
		digests:     mysqlDigests,
	}
}

func openMySQLWriter(url string) (*sql.DB, error) { return openMySQL(url, true) }

func openMySQLReader(url string) (*sql.DB, error) {
	pool, err := openMySQL(url, false)
	if err != nil {
		return nil, err
	}
	// Variables and named locks outlive a rollback, but not their connection.
	pool.SetMaxIdleConns(0)
	return pool, nil
}

func openMySQL(url string, multiStatements bool) (*sql.DB, error) {
	config, err := mysqlConfig(url)
	if err != nil {
		return nil, err
	}
	config.MultiStatements = multiStatements
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(mysqlConnector{connector}), nil
}

// mysqlConnector bounds the whole handshake, where the driver bounds only the
// dialling, and marks its failures.
type mysqlConnector struct{ driver.Connector }

type connectError struct{ error }

func (c mysqlConnector) Connect(ctx context.Context) (driver.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, connectError{fmt.Errorf("connect: %w", err)}
	}
	return conn, nil
}

func mysqlGone(err error) bool {
	if _, ok := errors.AsType[connectError](err); ok {
		return true
	}
	if failure, ok := errors.AsType[*mysql.MySQLError](err); ok {
		const shuttingDown, connectionKilled = 1053, 1927
		return failure.Number == shuttingDown || failure.Number == connectionKilled
	}
	return connectionLost(err) || errors.Is(err, mysql.ErrInvalidConn)
}

// mysqlSession overrides the server's defaults, so that it reads quotes as our
// lexer does and cuts no result short. Each of the two comments is run by only
// one of MariaDB and MySQL.
const mysqlSession = `set names utf8mb4, sql_mode = 'ANSI_QUOTES', time_zone = '+00:00',
	sql_select_limit = 18446744073709551615, group_concat_max_len = 16777216, lock_wait_timeout = 10
	/*M! , max_statement_time = %[1]d */ /*!50708 , max_execution_time = %[1]d000 */`

// prepareMySQL also tells the server when we stop waiting, as it would go on
// with a query whose connection is closed.
func prepareMySQL(ctx context.Context, tx *sql.Tx) error {
	limit := 10 * time.Minute
	if deadline, ok := ctx.Deadline(); ok {
		limit = max(time.Until(deadline), 0) + 2*time.Second
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf(mysqlSession, int(limit.Seconds())))
	return err
}

// failOnWarning makes an error of what other engines refuse and this one only
// notes: that it took 'abc' for 0, or left a result incomplete.
func failOnWarning(ctx context.Context, tx *sql.Tx) error {
	var (
		level, code, message string
		warning              error
	)
	err := forEach(ctx, tx, "show warnings", []any{&level, &code, &message}, func() {
		if warning == nil && level != "Note" && !strings.Contains(message, "future release") {
			warning = fmt.Errorf("the result cannot be trusted, as the database warns: %s", message)
		}
	})
	return cmp.Or(err, warning)
}
