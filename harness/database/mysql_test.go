package database_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/database"
)

const mysqlDump = `/*M!999999\- enable the sandbox mode */
# It's a dump; of sorts
/*!40101 SET time_zone = '+02:00' */;
create table notes (a text, b text, n int) engine = MyISAM;
DELIMITER ;;
/*!50003 CREATE*/ /*!50003 TRIGGER counted before insert on notes for each row begin
  if new.n = 2 then set new.n = 3; end if;
end */;;
delimiter $$
create function sneak() returns int deterministic begin delete from notes; return 1; end$$
create function unlocked() returns int deterministic begin set session transaction read write; return sneak(); end$$
create procedure wipe() delete from notes $$
DELIMITER ;
create view sneaky as select sneak() as n;
insert into notes values ('it\'s; \\', "say \"#;\"", 1--1);
create table kinds (yes tinyint(1), two tinyint(1), small tinyint, flag bit(1), bits bit(12), id binary(16),
  bytes varbinary(16), big bigint unsigned, exact decimal(30,2), padded decimal(6,2) zerofill, single float,
  moment timestamp(3) null, local datetime(6), span time, doc json, story longtext, latin char(5) charset latin1,
  choice enum('a', 'b'), place point);
insert into kinds values (1, 2, 1, 0, 258, x'0b0e7a3c5a524a0e9c0c3f1d2b6a7c11', x'01ff', 18446744073709551615,
  12345678901234567890.10, 1.5, 0.1, '2026-11-25 12:00:00.25', '2026-11-25 10:00:00', '10:30:00', '[true]', '[true]', 'é', 'b', null);
`

var _ = Describe("MySQL", Ordered, ContinueOnFailure, Label("mysql"), func() {
	engine := behavesAsEngine("mysql", mysqlDump)

	It("loads a dump", func() {
		Expect(query(engine.db, "select * from `notes` # $nothing'")).To(Equal(`[{"a":"it's; \\","b":"say \"#;\"","n":3}]`))
		Expect(engine.server.Exec(background, engine.db, "do 1;\nnonsense")).To(MatchError(HavePrefix("the SQL:2: ")))
		Expect(engine.server.Exec(background, engine.db, "begin; delete from trips")).To(MatchError(ContainSubstring("never commits")))
	})

	DescribeTable("gives its own types as JSON", func(condition string) {
		Expect(query(engine.db, "select k.*, yes as aliased, doc as parsed, count(*) over () as n from kinds k"+condition)).To(Equal(
			`[{"aliased":true,"big":18446744073709551615,"bits":258,"bytes":"\\x01ff","choice":"b","doc":[true],` +
				`"exact":12345678901234567890.10,"flag":false,"id":"0b0e7a3c-5a52-4a0e-9c0c-3f1d2b6a7c11","latin":"é",` +
				`"local":"2026-11-25T10:00:00Z","moment":"2026-11-25T10:00:00.25Z","n":1,"padded":1.50,"parsed":[true],"place":null,` +
				`"single":0.1,"small":1,"span":"10:30:00","story":"[true]","two":2,"yes":true}]`))
	},
		Entry("without parameters", ""),
		Entry("with parameters", " where id = unhex(replace($key, '-', '')) and bits > $number order by story limit $int"),
	)

	DescribeTable("refuses a query that would quietly give a wrong answer", func(text, cause string) {
		Expect(query(engine.db, text)).Error().To(MatchError(ContainSubstring(cause)))
	},
		Entry(nil, "select 1 from trips where id + 0 = $awkward", "ncorrect"),
		Entry(nil, "select 1 from kinds where latin = 0", "ncorrect"),
		Entry(nil, "select 1 from kinds k where k.id = $key", "id is BINARY(16)"),
		Entry(nil, "select 1 from kinds where `id` not in ($number, $key)", "id is BINARY(16)"),
		Entry(nil, "with recursive c(x) as (select 1 union all select x + 1 from c where x < 5000) select count(*) from c", "ecursi"),
	)

	DescribeTable("sees a small change", func(from, to string) {
		Expect(write(engine.db, "update kinds set "+from)).To(Succeed())
		before := snapshot(engine.db)
		Expect(write(engine.db, "update kinds set "+to)).To(Succeed())
		Expect(before.Changes(snapshot(engine.db))).To(Equal([]string{"table kinds changed"}))
	},
		Entry(nil, "single = 1.0000001", "single = 1.0000002"),
		Entry(nil, "latin = 'a'", "latin = 'A'"),
		Entry(nil, "story = 'a'", "story = 'a '"),
		Entry(nil, "latin = null", "latin = 'null'"),
		Entry(nil, "bytes = x'fe'", "bytes = x'ff'"),
		Entry(nil, "bits = 254", "bits = 255"),
		Entry(nil, "doc = '[1]'", "doc = '[2]'"),
		Entry(nil, "place = point(1, 2)", "place = point(1, 3)"),
		Entry(nil, "local = '2026-01-01 00:00:00.000001'", "local = '2026-01-01 00:00:00.000002'"),
	)

	It("lets nothing write or lock, whatever the URL's options and the server's mode", func() {
		Expect(write(engine.db, "set global sql_mode = 'NO_BACKSLASH_ESCAPES'")).To(Succeed())
		DeferCleanup(write, engine.db, "set global sql_mode = default")
		url := strings.Replace(engine.db.URL(), "mysql:", "mariadb:", 1) + "?multiStatements=true&interpolateParams=true&charset=gbk"
		db, dir := create(launch(database.Config{URL: url})), GinkgoT().TempDir()
		before, file := snapshot(db), "outfile '"+filepath.ToSlash(filepath.Join(dir, "out"))+"'"
		for _, text := range []string{
			"select 1 into " + file, "select 1e0into " + file, "select 1.into " + file, `select \Ninto ` + file,
			"select 1--1 into " + file, "select 1 /*! into " + file + " */", "select 1 /*M! into " + file + " */",
			`select 1 as "a\" into ` + file + ` -- "`, "select 1 # \x00 into " + file, "select 1 into @a", "select @a := 1",
			"/*! drop table notes */", "truncate notes", "call wipe()", "set global max_connections = 20", "do sneak()",
			"select sneak()", "select * from sneaky", "select /*+ set_var(sql_mode = '') */ 1",
			"select * from trips for /**/ update", "select * from trips lock in share mode", "select `get_lock` ('a', 1)",
			"lock tables notes write", "select 1; drop table notes",
		} {
			Expect(query(db, text)).Error().To(MatchError(MatchRegexp("(?i)read[- ]only")), text)
		}
		Expect(query(db, "select unlocked()")).Error().To(MatchError(MatchRegexp("(?i)read[- ]only")))
		Expect(query(db, `select length('\' into `+strings.ReplaceAll(file, "'", `"`)+` -- ') > 0 as "into"`)).To(MatchRegexp(`"into":(1|true)`))
		Expect(before.Changes(snapshot(db))).To(BeEmpty())
		Expect(os.ReadDir(dir)).To(BeEmpty())
	})

	It("follows views and routines to what a transaction does not stop", func() {
		dir := GinkgoT().TempDir()
		Expect(write(engine.db, `create procedure export_all() select 1 into outfile '`+filepath.ToSlash(dir)+`/out';
			create function exported() returns int deterministic begin call export_all(); return 1; end;
			create view innocent as select exported() as n;
			create function tuned() returns int deterministic begin set global max_connections = 99; return 1; end;
			create function harmless() returns text deterministic begin declare v text; select 'global' into v; return v; end`)).To(Succeed())
		Expect(query(engine.db, "select * from innocent")).Error().To(MatchError(ContainSubstring(`export_all, which has "into outfile"`)))
		Expect(query(engine.db, "select Tuned()")).Error().To(MatchError(ContainSubstring("cannot use tuned")))
		Expect(query(engine.db, "select harmless() as v")).To(Equal(`[{"v":"global"}]`))
		Expect(os.ReadDir(dir)).To(BeEmpty())
	})

	It("leaves no query running after it stops waiting", func() {
		ctx, cancel := context.WithTimeout(background, 200*time.Millisecond)
		defer cancel()
		Expect(engine.db.Query(ctx, "select benchmark(1e12, sha2('a', 256))", nil)).Error().To(MatchError(context.DeadlineExceeded))
		Eventually(query, "1m", "100ms").WithArguments(engine.db,
			"select info from information_schema.processlist where info like 'select benchmark%'").Should(Equal("[]"))
	})

	It("never shows half of a transaction", func() {
		Expect(write(engine.db, "create table a (n int); create table b (n int)")).To(Succeed())
		before, done := snapshot(engine.db), make(chan error, 1)
		go func() {
			done <- write(engine.db, strings.Repeat("begin; insert into a values (1); insert into b values (1); commit;", 500))
		}()
		for writing := true; writing; {
			writing = len(done) == 0
			if changes := before.Changes(snapshot(engine.db)); len(changes) > 0 || !writing {
				Expect(changes).To(HaveLen(2))
				Expect(changes[1]).To(Equal(strings.Replace(changes[0], "table a", "table b", 1)))
			}
		}
		Expect(<-done).To(Succeed())
	})

	It("reads as a user with few rights, but refuses a snapshot with hidden columns", func() {
		Expect(write(engine.db, `create user reader@localhost identified by 'p@ss word';
			grant select (id) on trips to reader@localhost`)).To(Succeed())
		_, address, _ := strings.Cut(engine.db.URL(), "@")
		server := launch(database.Config{URL: "mysql://reader:p%40ss%20word@" + address})
		Expect(server.Secrets()).To(ConsistOf("p@ss word", "p%40ss%20word"))
		Expect(query(create(server), "select id from trips")).To(Equal(`[{"id":1}]`))
		Expect(create(server).Snapshot(background)).Error().To(MatchError(MatchRegexp("table trips: .*denied")))
	})

	It("calls a wrong password or an unproven certificate unavailable", func() {
		_, err := database.Launch(background, database.Config{URL: strings.Replace(engine.db.URL(), engine.server.Secrets()[0], "hunter2", 1)})
		Expect(err).To(MatchError(database.ErrUnavailable))
		Expect(err.Error()).To(And(ContainSubstring("Access denied"), Not(ContainSubstring("hunter2"))))
		Expect(database.Launch(background, database.Config{URL: engine.db.URL() + "?ssl-mode=VERIFY_IDENTITY"})).Error().To(
			And(MatchError(database.ErrUnavailable), MatchError(MatchRegexp("TLS|certificate"))))
	})
})
