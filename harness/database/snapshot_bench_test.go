package database_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/internal/databasetest"
)

const manyRows = `
	create table trips (id integer primary key, purpose text, day date, revision integer);
	insert into trips with recursive n(i) as (select 0 union all select i + 1 from n where i < 999)
	select a.i * 1000 + b.i, concat('Workshop number ', a.i * 1000 + b.i), '2026-11-25', 1 from n a, n b where a.i < 100`

func BenchmarkSnapshot(b *testing.B) {
	for _, engine := range []string{"sqlite", "postgres", "mysql"} {
		b.Run(engine, func(b *testing.B) {
			g := NewWithT(b)
			if engine == "postgres" {
				if _, err := database.DockerEngine(b.Context()); err != nil {
					b.Skip(err)
				}
			}
			if engine == "mysql" {
				serveMySQL(b)
			}
			server, err := database.Launch(b.Context(), database.Config{Engine: engine, Image: databasetest.Image()})
			g.Expect(err).NotTo(HaveOccurred())
			defer func() { g.Expect(server.Close()).To(Succeed()) }()
			db, err := server.Create(b.Context())
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(write(db, manyRows)).To(Succeed())

			b.Run("after a commit", func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					g.Expect(write(db, "update trips set revision = revision + 1 where id = 1")).To(Succeed())
					b.StartTimer()
					g.Expect(db.Snapshot(b.Context())).Error().NotTo(HaveOccurred())
				}
			})
			b.Run("with no commit", func(b *testing.B) {
				for b.Loop() {
					g.Expect(db.Snapshot(b.Context())).Error().NotTo(HaveOccurred())
				}
			})
		})
	}
}
