package database_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/webmcptest/webmcptest/harness/database"
)

const schema = `-- Comments; may hold 'anything'.
create table trips (id integer primary key, code text, key uuid, price numeric(6,2), day date,
  at timestamp, done boolean, data json, note text);
insert into trips values (1, '7', '0b0e7a3c-5a52-4a0e-9c0c-3f1d2b6a7c11', 1.25, '2026-11-25',
  '2026-11-25 10:30:00', true, '{"big": 9007199254740993}', 'café;
bar');
create table "odd ""name""" (t text, u text);
insert into "odd ""name""" values ('a', 'b'), ('a', 'b'), ('c', null);
create table logins (id integer)
`

var _ = Describe("SQLite", Ordered, ContinueOnFailure, func() { behavesAsEngine("sqlite", "") })

var _ = Describe("PostgreSQL", Ordered, ContinueOnFailure, Label("docker"), func() {
	engine := behavesAsEngine("postgres", `
		create sequence tickets;
		create function sneak() returns int language sql as $$ delete from trips; select 1 $$;
		create function two() returns int language sql begin atomic select 1; select case when true then 2 end; end;
		create index concurrently on trips (code);
		create schema audit;
		create table audit.logins (id int) partition by range (id);
		create table audit.early partition of audit.logins for values from (0) to (10);`+
		"\n\\restrict abc\nselect set_config('search_path', '', false);\ncopy audit.logins (id) from stdin;\n1\n2\n\\.\n\\unrestrict abc\n")

	It("gives its own types as JSON", func() {
		Expect(query(engine.db, `select 12345678901234567890.10 as a, 0.1::real as b, 'NaN'::numeric as c,
			'2026-11-25 10:00:00-08'::timestamptz as d, array[1, null] as e, array['x,y'] as f, '\x01ff'::bytea as g,
			'[true]'::jsonb as h, E'it\'s $x' as i /* /* $a */ $b */, $number::int + two() as j`)).To(Equal(
			`[{"a":12345678901234567890.10,"b":0.1,"c":"NaN","d":"2026-11-25T18:00:00Z","e":[1,null],` +
				`"f":["x,y"],"g":"\\x01ff","h":[true],"i":"it's $x","j":9}]`))
	})

	It("loads a dump's rows, and watches other schemas and partitions", func() {
		Expect(query(engine.db, "select id from audit.logins")).To(Equal(`[{"id":1},{"id":2}]`))
		before := snapshot(engine.db)
		Expect(write(engine.db, "insert into audit.early values (3)")).To(Succeed())
		Expect(before.Changes(snapshot(engine.db))).To(Equal([]string{"table audit.logins gained 1 row"}))
	})

	It("lets no function write, whatever the URL's options", func() {
		db := create(launch(database.Config{URL: engine.db.URL() + "&default_query_exec_mode=simple_protocol"}))
		for _, text := range []string{
			"select nextval('tickets')", "select sneak()", "select * into copied from trips",
			"select set_config('transaction_read_only', 'off', true), sneak()",
			"select lo_export(lo_create(0), 'exported')", `select pg_catalog."pg_stat_reset" /**/ ()`,
			"select set_config('transaction_read_only', null, true), setval('tickets', 777)",
			"with a as (select 1) update pg_settings set setting = null where name = 'transaction_read_only'",
			"select (0).pg_cancel_backend", `select U&"pg_cancel_backen\0064"(0)`, "select 1 as a --\r, pg_cancel_backend(0)",
			"with gone as (delete from trips returning id) select * from gone",
		} {
			Expect(query(db, text)).Error().To(MatchError(MatchRegexp("read-only|read-write")), text)
		}
		Expect(query(db, "select is_called, (select count(*) from trips) from tickets")).To(Equal(`[{"count":1,"is_called":false}]`))
	})

	It("refuses a snapshot that row security would leave incomplete", func() {
		Expect(write(engine.db, `create role reader login password 'p@ss word'; grant pg_read_all_data to reader;
			alter table trips enable row level security`)).To(Succeed())
		_, address, _ := strings.Cut(engine.db.URL(), "@")
		server := launch(database.Config{URL: "postgres://reader:p%40ss%20word@" + address})
		Expect(server.Secrets()).To(ConsistOf("p@ss word", "p%40ss%20word"))
		Expect(create(server).Snapshot(background)).Error().To(MatchError(ContainSubstring(`row-level security policy for table "trips"`)))
	})

	It("carries on after the app drops its connection", func() {
		snapshot(engine.db)
		Expect(write(engine.db, `select pg_terminate_backend(pid, 10000) from pg_stat_activity
			where datname = current_database() and pid <> pg_backend_pid()`)).To(Succeed())
		Expect(query(engine.db, "select id from trips")).To(Equal(`[{"id":1}]`))
	})

	It("calls a wrong password unavailable, without showing it", func() {
		_, err := database.Launch(background, database.Config{URL: strings.Replace(engine.db.URL(), engine.server.Secrets()[0], "hunter2", 1)})
		Expect(err).To(MatchError(database.ErrUnavailable))
		Expect(err.Error()).To(And(ContainSubstring("password authentication failed"), Not(ContainSubstring("hunter2"))))
	})
})

type engineUnderTest struct {
	server *database.Server
	db     *database.DB
}

func behavesAsEngine(name, extraSetup string) *engineUnderTest {
	e := &engineUnderTest{}
	BeforeAll(func() {
		text := schema
		if name == "mysql" {
			serveMySQL(GinkgoTB())
			text = "set sql_mode = 'ANSI_QUOTES', time_zone = '+00:00';\n" + strings.Replace(schema, "key uuid", `"key" char(36)`, 1)
		}
		cfg := config(name, sqlFile("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), sqlFile(extraSetup))
		cfg.Ignore = []string{"logins", "no_such_table"}
		e.server = launch(cfg)
	})
	BeforeEach(func() { e.db = create(e.server) })

	It("describes itself", func() {
		Expect(e.server.Describe()).To(MatchRegexp(`^((PostgreSQL|MySQL|MariaDB) [\d.]+ \(Docker\)|SQLite [\d.]+ \(embedded\))$`))
		Expect(e.server.Shared()).To(BeFalse())
	})

	It("gives rows as JSON values", func() {
		Expect(query(e.db, "select *, null as missing from trips; -- all")).To(Equal(
			`[{"at":"2026-11-25T10:30:00Z","code":"7","data":{"big":9007199254740993},"day":"2026-11-25","done":true,"id":1,` +
				`"key":"0b0e7a3c-5a52-4a0e-9c0c-3f1d2b6a7c11","missing":null,"note":"café;\nbar","price":1.25}]`))
		Expect(query(e.db, "select id from logins")).To(Equal("[]"))
	})

	DescribeTable("binds variables", func(condition string) {
		Expect(query(e.db, "select id from trips where "+condition)).To(Equal(`[{"id":1}]`))
	},
		Entry("text to an integer", "id = $trip.id"),
		Entry("text to a uuid", `"key" = $key`),
		Entry("one number to text and to an integer", "code = $number and id < $number"),
		Entry("a number to an expression", "price + 0.25 = $price and id + 0 = $int"),
		Entry("a boolean and a null", "done = $yes and coalesce($nothing, code) = '7'"),
		Entry("in quotes", "id='$trip.id'and true"),
		Entry("never as SQL", "code <> $awkward"),
		Entry("not in text or comments", "length('a $b') = 4 /* $c */ and length('$$d') = 2 -- $e'"),
	)

	DescribeTable("explains a bad query", func(text, cause string) {
		_, err := query(e.db, text)
		Expect(err).To(MatchError(ContainSubstring(cause)))
		Expect(err).NotTo(MatchError(database.ErrUnavailable))
	},
		Entry(nil, "select id, code as id from trips", `two columns named "id"`),
		Entry(nil, "select * from trps", "trps"),
		Entry(nil, `select 1 from trips where "cod" <> 'x'`, "cod"),
		Entry(nil, "select $unknown", "no variable unknown"),
		Entry(nil, "select $1", "is not a variable"),
		Entry(nil, "select 'open", "never closed"),
		Entry(nil, " -- nothing", "empty"),
	)

	It("never writes, to a launched database or to an existing one", func() {
		existing := launch(database.Config{URL: e.db.URL()})
		Expect(existing.Shared()).To(BeTrue())
		Expect(existing.Describe()).To(HaveSuffix("(existing)"))
		before, dir := snapshot(e.db), GinkgoT().TempDir()
		file := "'" + filepath.Join(dir, "out") + "'"
		for _, db := range []*database.DB{e.db, create(existing)} {
			for _, text := range []string{
				"delete from trips", "select 1; delete from trips", "commit", "select 1; commit; delete from trips",
				"set transaction read write", "pragma query_only = off", "/* select */ drop table trips",
				"attach " + file + " as other", "vacuum into " + file, "copy trips to " + file,
				"with one as (select 1) delete from trips", "explain analyze delete from trips",
			} {
				Expect(query(db, text)).Error().To(MatchError(MatchRegexp("(?i)read[- ]?only")), text)
			}
		}
		Expect(existing.Close()).To(Succeed())
		Expect(before.Changes(snapshot(e.db))).To(BeEmpty())
		Expect(os.ReadDir(dir)).To(BeEmpty())
	})

	It("stops an endless query, even after its first row", func() {
		ctx, cancel := context.WithTimeout(background, 100*time.Millisecond)
		defer cancel()
		endless := "with recursive c(x) as (select 1 union all select 2 from c) select x from c where x = 1"
		if name == "mysql" { // It limits recursion by itself.
			endless = "select 1 as x union all select sleep(3600)"
		}
		_, err := e.db.Query(ctx, endless, nil)
		Expect(err).To(MatchError(context.DeadlineExceeded))
		Expect(err).NotTo(MatchError(database.ErrUnavailable))
		Expect(query(e.db, "select 1 as n")).To(Equal(`[{"n":1}]`))
	})

	const odd = `"odd ""name"""`
	DescribeTable("tells what changed", func(statements string, changes ...string) {
		before := snapshot(e.db)
		Expect(before.Changes(snapshot(e.db))).To(BeEmpty())
		Expect(write(e.db, statements)).To(Succeed())
		Expect(before.Changes(snapshot(e.db))).To(HaveExactElements(changes))
	},
		Entry("a value", "update trips set price = 1.26", "table trips changed"),
		Entry("a new row", "insert into trips (id) values (2)", "table trips gained 1 row"),
		Entry("lost rows", "delete from "+odd, `table odd "name" lost 3 rows`),
		Entry("twin rows", "update "+odd+" set u = 'z' where t = 'a'", `table odd "name" changed`),
		Entry("null to empty", "update "+odd+" set u = '' where t = 'c'", `table odd "name" changed`),
		Entry("text across columns", "update "+odd+" set t = 'ab', u = '' where t = 'a'", `table odd "name" changed`),
		Entry("tables", "drop table trips; create table a (id int)", "table a was created", "table trips was dropped"),
		Entry("not the order of rows", "delete from "+odd+"; insert into "+odd+" values ('c', null), ('a', 'b'), ('a', 'b')"),
		Entry("not an ignored table", "insert into logins values (1)"),
	)

	It("gives concurrent workers databases of their own", func() {
		dbs := make([]*database.DB, 4)
		var group errgroup.Group
		for i := range dbs {
			group.Go(func() (err error) {
				dbs[i], err = e.server.Create(background)
				return err
			})
		}
		Expect(group.Wait()).To(Succeed())
		for _, db := range dbs {
			Expect(query(db, "select id from trips")).To(Equal(`[{"id":1}]`))
			Expect(write(db, "delete from trips")).To(Succeed())
		}
	})
	return e
}
