package database_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/webmcptest/webmcptest/harness/database"
)

var _ = Describe("a SQLite file", func() {
	fileOf := func(db *database.DB) string { return strings.TrimPrefix(db.URL(), "sqlite:") }

	It("is in WAL mode, and goes with its server", func() {
		server := launch(config("sqlite", sqlFile("pragma journal_mode = delete")))
		db := create(server)
		Expect(query(db, "select * from pragma_journal_mode")).To(Equal(`[{"journal_mode":"wal"}]`))
		Expect(server.Close()).To(Succeed())
		Expect(filepath.Dir(fileOf(db))).NotTo(BeAnExistingFile())
		Expect(db.Snapshot(background)).Error().To(MatchError(database.ErrUnavailable))
		Expect(server.Create(background)).Error().To(MatchError(database.ErrUnavailable))
	})

	It("is swept once its run is dead, and not before", func() {
		temp := GinkgoT().TempDir()
		for _, name := range []string{"TMPDIR", "TMP"} {
			GinkgoT().Setenv(name, temp)
		}
		other := otherRun("sqlite")
		folders, err := filepath.Glob(filepath.Join(temp, "*"))
		Expect(folders, err).To(HaveLen(1))
		foreign := filepath.Join(temp, fmt.Sprintf("webmcptest-00000000-%d-sqlite-1", other.Process.Pid))
		Expect(os.Mkdir(foreign, 0o700)).To(Succeed())

		live := create(launch(config("sqlite")))
		Expect(folders[0]).To(BeADirectory())
		Expect(other.Process.Kill()).To(Succeed())
		Expect(other.Wait()).NotTo(Succeed())
		launch(config("sqlite"))
		Expect(folders[0]).NotTo(BeAnExistingFile())
		Expect(fileOf(live)).To(BeAnExistingFile())
		Expect(foreign).To(BeADirectory())
	})

	It("is never created for a URL, and must be a database", func() {
		missing := filepath.Join(GinkgoT().TempDir(), "app.db")
		for _, path := range []string{missing, sqlFile(schema)} {
			Expect(database.Launch(background, database.Config{URL: "sqlite:" + path})).Error().To(MatchError(database.ErrUnavailable))
		}
		Expect(missing).NotTo(BeAnExistingFile())
	})

	It("is followed when the app replaces it, and missed when it goes", func() {
		server := launch(config("sqlite", sqlFile(schema)))
		first, second := create(server), create(server)
		Expect(write(first, "pragma journal_mode = delete")).To(Succeed())
		Expect(write(second, "pragma journal_mode = delete; delete from trips")).To(Succeed())
		path := filepath.Join(GinkgoT().TempDir(), "café #1 100%.db")
		Expect(os.Rename(fileOf(first), path)).To(Succeed())

		db := create(launch(database.Config{URL: "sqlite:" + path}))
		before := snapshot(db)
		Expect(os.Rename(fileOf(second), path)).To(Succeed())
		Expect(before.Changes(snapshot(db))).To(Equal([]string{"table trips lost 1 row"}))
		Expect(os.Remove(path)).To(Succeed())
		Expect(db.Snapshot(background)).Error().To(MatchError(database.ErrUnavailable))
		Expect(query(db, "select 1")).Error().To(MatchError(database.ErrUnavailable))
	})
})

var _ = Describe("set-up", func() {
	It("reads UTF-16, triggers and transactions", func() {
		text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`begin;
			create table [a;b] (v text);
			create trigger t after insert on [a;b] begin select case when 1 then 2 end; update [a;b] set v = 'é'; end;
			insert into [a;b] values ('x'); commit;`)
		Expect(err).NotTo(HaveOccurred())
		Expect(query(create(launch(config("sqlite", sqlFile(text)))), "select v from [a;b]")).To(Equal(`[{"v":"é"}]`))
	})

	namesPlace := func(engine, text, place string) {
		path := sqlFile(text)
		_, err := database.Launch(background, config(engine, path))
		Expect(err).To(MatchError(HavePrefix(path + place)))
		Expect(err).NotTo(MatchError(database.ErrUnavailable))
	}
	DescribeTable("names the place of a fault", namesPlace,
		Entry(nil, "sqlite", "\ufeffselect 1;\r\n-- note\r\ninsert into nowhere values (1);", ":3: "),
		Entry(nil, "sqlite", "select 1;\nselect 'open;", ":2: a quote or comment is never closed"),
		Entry(nil, "sqlite", "select 1;\nselect 'caf\xe9';", ":2: the text is not UTF-8: save the file as UTF-8"),
		Entry(nil, "sqlite", "begin; create table a (id int);", ": the file begins a transaction"),
		Entry(nil, "mysql", "# it's a dump\nUSE `shop`;", ":2: remove USE"),
		Entry(nil, "mysql", "select 1;\nDELIMITER\n", ":2: DELIMITER lacks"),
		Entry(nil, "mariadb", "select 1;\nselect 'a\\';", ":2: a quote or comment is never closed"),
		Entry(nil, Label("docker"), "postgres", "select 1;\nselect 'éééééé',\n nope,\n 2;", `:3: ERROR: column "nope"`),
		Entry(nil, Label("docker"), "postgres", "begin; create table a (id int);", ": the file begins a transaction"),
		Entry(nil, Label("docker"), "postgres", "select 1;\n\\connect other", `:2: \connect is a psql command`),
	)

	DescribeTable("refuses a bad configuration without showing a password", func(cfg database.Config, cause string) {
		Expect(database.Launch(background, cfg)).Error().To(MatchError(And(ContainSubstring(cause), Not(ContainSubstring("hunter2")))))
	},
		Entry(nil, database.Config{Engine: "oracle"}, "use mariadb, mysql, postgres or sqlite"),
		Entry(nil, database.Config{Engine: "sqlite", Setup: []string{"absent.sql"}}, "absent.sql"),
		Entry(nil, database.Config{URL: "sqlite:app.db", Setup: []string{"a.sql"}}, "only ever read"),
		Entry(nil, database.Config{URL: "oracle://me:hunter2@db"}, "postgres or sqlite"),
		Entry(nil, database.Config{URL: "postgres://me:hunter2@db:port/app"}, "not a valid PostgreSQL URL"),
		Entry(nil, database.Config{URL: "mysql://me:hunter2@localhost:port/app"}, "not a valid MySQL URL"),
		Entry(nil, database.Config{URL: "mysql://localhost:1/hunter2@localhost/app"}, "percent-encode its password"),
		Entry(nil, database.Config{URL: "mysql://me:hunter2@tcp(localhost:3306)/app"}, "not a valid MySQL URL"),
		Entry(nil, database.Config{URL: "mariadb://me:hunter2@localhost"}, "names no database"),
		Entry(nil, database.Config{URL: "mysql://me:hunter2@localhost/app?ssl-mode=maybe"}, "ssl-mode"),
	)
})
