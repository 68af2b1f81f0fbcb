package database_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/internal/databasetest"
)

func TestDatabase(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "database")
}

var background = context.Background()

func config(engine string, setup ...string) database.Config {
	if engine == "postgres" {
		databasetest.RequireDocker()
	}
	return database.Config{Engine: engine, Image: databasetest.Image(), Setup: setup}
}

func launch(cfg database.Config) *database.Server {
	GinkgoHelper()
	server, err := database.Launch(background, cfg)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(server.Close)
	return server
}

func create(server *database.Server) *database.DB {
	GinkgoHelper()
	db, err := server.Create(background)
	Expect(err).NotTo(HaveOccurred())
	return db
}

func sqlFile(text string) string {
	path := filepath.Join(GinkgoT().TempDir(), "set up.sql")
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

// write changes the database as the app would.
func write(db *database.DB, statements string) (err error) {
	var pool *sql.DB
	switch scheme, path, _ := strings.Cut(db.URL(), ":"); scheme {
	case "sqlite":
		pool, err = sql.Open("sqlite", path)
	case "mysql":
		pool, err = database.OpenMySQLWriter(db.URL())
		statements = "set sql_mode = 'ANSI_QUOTES'; " + statements
	default:
		pool, err = sql.Open("pgx", db.URL())
	}
	if err != nil {
		return err
	}
	defer func() { _ = pool.Close() }()
	_, err = pool.Exec(statements)
	return err
}

var variables = map[string]any{
	"trip.id": "1", "number": json.Number("7"), "price": json.Number("1.5"), "yes": true, "nothing": nil, "int": 1,
	"key": "0b0e7a3c-5a52-4a0e-9c0c-3f1d2b6a7c11", "awkward": "x'; delete from trips; --",
}

func lookup(name string) (any, error) {
	value, ok := variables[name]
	if !ok {
		return nil, fmt.Errorf("no variable %s", name)
	}
	return value, nil
}

// query gives the rows as JSON text.
func query(db *database.DB, text string) (string, error) {
	rows, err := db.Query(background, text, lookup)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(rows)
	return string(data), err
}

func snapshot(db *database.DB) database.Snapshot {
	GinkgoHelper()
	s, err := db.Snapshot(background)
	Expect(err).NotTo(HaveOccurred())
	return s
}
