package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
)

const (
	defaultPostgresImage = "postgres:17"
	postgresTemplate     = "app_template"
)

// postgresHost is PostgreSQL in a container.
type postgresHost struct {
	container *container
	password  string
	admin     *sql.DB
}

func launchPostgres(ctx context.Context, cfg Config) (host, error) {
	h := &postgresHost{password: rand.Text()}
	var err error
	h.container, err = startContainer(ctx, containerSpec{
		image: cmp.Or(cfg.Image, defaultPostgresImage),
		port:  "5432/tcp",
		// Images differ in where they keep their data, so we name the place.
		memoryFolder: "/webmcptest",
		env: []string{
			"PGDATA=/webmcptest/data",
			"POSTGRES_USER=postgres",
			"POSTGRES_PASSWORD=" + h.password,
			"POSTGRES_DB=" + postgresTemplate,
			"POSTGRES_INITDB_ARGS=--no-sync",
		},
		command: []string{
			"postgres", "-c", "fsync=off", "-c", "synchronous_commit=off", "-c", "full_page_writes=off",
			"-c", "max_connections=500", "-c", "max_wal_size=256MB",
		},
	})
	if err != nil {
		return nil, err
	}
	if h.admin, err = openPostgres(h.url("postgres")); err == nil {
		err = h.container.await(ctx, h.admin.PingContext)
	}
	if err != nil {
		return nil, errors.Join(err, h.close())
	}
	return h, nil
}

func (h *postgresHost) url(name string) string {
	return fmt.Sprintf("postgres://postgres:%s@%s/%s?sslmode=disable", h.password, h.container.address, name)
}

func (h *postgresHost) templateURL() string { return h.url(postgresTemplate) }

func (h *postgresHost) clone(ctx context.Context, name string) (string, error) {
	_, err := h.admin.ExecContext(ctx, "create database "+quoteIdentifier(name)+" template "+postgresTemplate)
	return h.url(name), err
}

func (h *postgresHost) close() error {
	if h.admin != nil {
		_ = h.admin.Close()
	}
	return h.container.remove()
}
