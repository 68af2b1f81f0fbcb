// Package database launches throwaway databases, or finds an existing one, and
// reads them without ever writing.
package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// ErrUnavailable is wrapped by errors that mean the database or the Docker
// engine is gone or cannot be reached, as opposed to a bad query.
var ErrUnavailable = errors.New("database unavailable")

// Config says which database to launch or to read.
type Config struct {
	// Engine is "postgres" (the default), "mysql", "mariadb" or "sqlite".
	Engine string
	// Image is the Docker image of an engine that needs one.
	Image string
	// URL names an existing database, which is only ever read. It takes the
	// place of Engine and Image.
	URL string
	// Setup lists the paths of SQL files to run, in order.
	Setup []string
	// Ignore lists the tables that snapshots leave out.
	Ignore []string
}

// Server hands out databases. It is safe for concurrent use.
type Server struct {
	dialect     *dialect
	host        host // nil for an existing database
	shared      *DB
	scripts     []script
	ignore      []string
	description string
	secrets     []string

	mu      sync.Mutex
	closed  bool
	copies  int
	created []*DB
}

// Launch starts the engine and runs the set-up files, or connects to cfg.URL.
// The server outlives ctx, until Close.
func Launch(ctx context.Context, cfg Config) (*Server, error) {
	s := &Server{ignore: cfg.Ignore}
	start := s.launch
	if cfg.URL != "" {
		start = s.connect
	}
	if err := start(ctx, cfg); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) launch(ctx context.Context, cfg Config) error {
	engine := cmp.Or(cfg.Engine, "postgres")
	if s.dialect = dialects[engine]; s.dialect == nil {
		return fmt.Errorf("unknown database engine %q: use %s", engine, engineNames())
	}
	var err error
	if s.scripts, err = readScripts(cfg.Setup, s.dialect.syntax); err != nil {
		return err
	}
	if s.host, err = s.dialect.launch(ctx, cfg); err != nil {
		return err
	}
	s.secrets = s.dialect.secrets(s.host.templateURL())
	if err := s.setUp(ctx, s.host.templateURL()); err != nil {
		return err
	}
	template, err := open(s.dialect, s.host.templateURL(), nil)
	if err != nil {
		return err
	}
	return errors.Join(s.describe(ctx, template, s.dialect.hosting), template.close())
}

func (s *Server) setUp(ctx context.Context, url string) error {
	for _, script := range s.scripts {
		if err := script.run(ctx, s.dialect, url); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) connect(ctx context.Context, cfg Config) (err error) {
	if len(cfg.Setup) > 0 {
		return errors.New("database.setup cannot be used with database.url, which is only ever read")
	}
	scheme, _, _ := strings.Cut(cfg.URL, ":")
	if s.dialect = dialectOfScheme(scheme); s.dialect == nil {
		return fmt.Errorf("database.url must start with the name of an engine (%s) and a colon", engineNames())
	}
	s.secrets = s.dialect.secrets(cfg.URL)
	if s.shared, err = open(s.dialect, cfg.URL, s.ignore); err != nil {
		return err
	}
	s.created = []*DB{s.shared}
	return s.describe(ctx, s.shared, "existing")
}

// describe also proves that the database can be read.
func (s *Server) describe(ctx context.Context, db *DB, hosting string) error {
	rows, err := db.Query(ctx, s.dialect.versionQuery, nil)
	if err != nil {
		return err
	}
	version, _, _ := strings.Cut(fmt.Sprint(rows[0]["version"]), " ")
	name, _ := rows[0]["name"].(string)
	s.description = fmt.Sprintf("%s %s (%s)", cmp.Or(name, s.dialect.name), version, hosting)
	return nil
}

// Describe names the engine and its version, as in "PostgreSQL 17.2 (Docker)".
func (s *Server) Describe() string { return s.description }

// Secrets lists the passwords that must appear in no output.
func (s *Server) Secrets() []string { return slices.Clone(s.secrets) }

// Shared tells whether Create always returns the same, existing database.
func (s *Server) Shared() bool { return s.shared != nil }

// Create returns a fresh copy of the database that the set-up files made, or
// the existing database if the server is shared.
func (s *Server) Create(ctx context.Context) (*DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, unavailable(errClosed)
	}
	if s.Shared() {
		return s.shared, nil
	}
	s.copies++
	url, err := s.host.clone(ctx, fmt.Sprintf("app_%d", s.copies))
	if err != nil {
		return nil, fmt.Errorf("create a database: %w", s.dialect.classify(ctx, err))
	}
	if s.dialect.replaysSetup {
		if err := s.setUp(ctx, url); err != nil {
			return nil, fmt.Errorf("run the set-up files again for a worker's database: %w", err)
		}
	}
	db, err := open(s.dialect, url, s.ignore)
	if err != nil {
		return nil, err
	}
	s.created = append(s.created, db)
	return db, nil
}

// Close removes whatever Launch and Create made. It may be called again.
func (s *Server) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	var errs []error
	for _, db := range s.created {
		errs = append(errs, db.close())
	}
	if s.host != nil {
		errs = append(errs, s.host.close())
	}
	return errors.Join(errs...)
}

var errClosed = errors.New("it has been closed")

func unavailable(err error) error { return fmt.Errorf("%w: %w", ErrUnavailable, err) }

// Exec runs SQL that may write, in a database that Create made. An existing database is never written.
func (s *Server) Exec(ctx context.Context, db *DB, statements string) error {
	if s.Shared() {
		return errors.New("database.url is only ever read")
	}
	parsed, err := split(statements, s.dialect.syntax)
	if err != nil {
		return err
	}
	return script{"the SQL", parsed}.run(ctx, s.dialect, db.url)
}
