package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/webmcptest/webmcptest/internal/textfile"
)

// A script is a set-up file.
type script struct {
	path       string
	statements []statement
}

func readScripts(paths []string, s syntax) ([]script, error) {
	var scripts []script
	for _, path := range paths {
		text, err := textfile.Read(path, textfile.MaxSQL)
		if err != nil {
			return nil, err
		}
		statements, err := split(text, s)
		if err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
		scripts = append(scripts, script{path, statements})
	}
	return scripts, nil
}

// run uses a connection of its own, so that a file's settings end with it.
func (s script) run(ctx context.Context, d *dialect, url string) error {
	pool, err := d.openWriter(url)
	if err != nil {
		return err
	}
	defer func() { _ = pool.Close() }()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return d.classify(ctx, err)
	}
	defer func() { _ = conn.Close() }()

	for _, statement := range s.statements {
		if err := d.execute(ctx, conn, statement); err != nil {
			place := lineError{statement.line, err}
			errors.As(err, &place) // The engine may know a closer line.
			return fmt.Errorf("%s:%d: %w", s.path, place.line, d.classify(ctx, place.err))
		}
	}
	if d.inTransaction(ctx, conn) {
		return fmt.Errorf("%s: the file begins a transaction and never commits it", s.path)
	}
	return nil
}

func executeText(ctx context.Context, conn *sql.Conn, s statement) error {
	_, err := conn.ExecContext(ctx, s.text)
	return err
}
