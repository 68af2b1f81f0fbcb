package database

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
)

const mysqlTemplate = "app_template"

// mysqlHost is a MySQL or MariaDB server of our own.
type mysqlHost struct {
	address, password string
	remove            func() error
}

func launchMySQL(ctx context.Context, image string) (host, error) {
	password := rand.Text()
	c, err := startContainer(ctx, containerSpec{
		image:        image,
		port:         "3306/tcp",
		memoryFolder: "/var/lib/mysql",
		// MariaDB's image takes MySQL's names too.
		env: []string{"MYSQL_ROOT_PASSWORD=" + password, "MYSQL_ROOT_HOST=%", "MYSQL_DATABASE=" + mysqlTemplate},
		// Each image puts its own server's name before these.
		command: []string{
			"--innodb-flush-log-at-trx-commit=0", "--skip-log-bin", "--max-connections=500", "--character-set-server=utf8mb4",
		},
	})
	if err != nil {
		return nil, err
	}
	h := &mysqlHost{address: c.address, password: password, remove: c.remove}
	if err := c.await(ctx, func(ctx context.Context) error { return h.exec(ctx, "do 1") }); err != nil {
		return nil, errors.Join(err, h.close())
	}
	return h, nil
}

// url says mysql for MariaDB too, since more client libraries know that scheme.
func (h *mysqlHost) url(name string) string {
	return fmt.Sprintf("mysql://root:%s@%s/%s", h.password, h.address, name)
}

func (h *mysqlHost) templateURL() string { return h.url(mysqlTemplate) }

func (h *mysqlHost) clone(ctx context.Context, name string) (string, error) {
	return h.url(name), h.exec(ctx, "create database "+name)
}

func (h *mysqlHost) exec(ctx context.Context, statement string) error {
	pool, err := openMySQLWriter(h.templateURL())
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, statement)
	return errors.Join(err, pool.Close())
}

func (h *mysqlHost) close() error { return h.remove() }
