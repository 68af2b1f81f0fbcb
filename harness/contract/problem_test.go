package contract_test

import (
	"errors"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
)

const (
	app    = "app: {static: public}\n"
	header = "app: {url: http://localhost:3000}\npages: {home: {path: /, tools: []}, trip: {path: /trips/$id}}\n"
	people = "signIn: [{fill: {Email: $email}}]\nroles: {traveler: {email: a}}\n"
)

// journey puts its first step on line 6.
func journey(steps ...string) string {
	return header + "journeys:\n  j:\n    steps:\n      - " + strings.Join(steps, "\n      - ") + "\n"
}

func problemsOf(source string) contract.Problems {
	GinkgoHelper()
	_, err := contract.Parse("testdata/webmcp.yaml", []byte(source))
	problems, ok := errors.AsType[contract.Problems](err)
	Expect(ok).To(BeTrue(), "want problems, got %v", err)
	return problems
}

// doubling gives levels that each use the one before twice.
func doubling(first, format string) string {
	for i := range 40 {
		first += fmt.Sprintf(format, i+1, i)
	}
	return first
}

var _ = DescribeTable("one mistake gives one problem",
	func(source string, line int, text string) {
		problems := problemsOf(source)
		Expect(problems).To(HaveLen(1), problems.Error())
		Expect(problems).To(MatchError(ContainSubstring(text)))
		Expect(problems[0].Line).To(Equal(line))
	},
	EntryDescription("%[3]s"),
	Entry(nil, "# nothing\n", 0, "the file is empty"),
	Entry(nil, "app: caf\xe9", 1, "not UTF-8"),
	Entry(nil, "- a\n", 1, "the contract has to be a mapping"),
	Entry(nil, header+"---\na: 1\n", 3, "a second starts here"),
	Entry(nil, header+"app: {}\n", 3, `duplicate key "app": it is already set on line 1`),
	Entry(nil, header+"clock:\n\tnow: 2026-01-01\n", 4, "indented with a tab"),
	Entry(nil, "version:\u00a01\n"+header, 1, "no-break space"),
	Entry(nil, journey("click: Sign\tin"), 6, "holds a tab"),
	Entry(nil, journey("click: #save"), 6, `Did you mean "css=#save"?`),
	Entry(nil, journey("click: #save", "back"), 6, `Did you mean "css=#save"?`),
	Entry(nil, journey("{click: #save}", "back"), 6, "unquoted # starts a comment"),
	Entry(nil, journey("click: css=form #save"), 6, "unquoted # starts a comment"),
	Entry(nil, journey("click: Order #5"), 6, "unquoted # starts a comment"),
	Entry(nil, journey("expect:\n          page:\n            a: 1\n            #total: 5"), 9, `Did you mean "css=#total"?`),
	Entry(nil, journey("{call: a, save: {b: $.c[0]}}"), 6, "needs quotes"),
	Entry(nil, header+"x-a: &base 1\nx-b: *bsae\n", 4, "Did you mean base?"),
	Entry(nil, header+"version: 2\n", 3, `unknown version "2"; the choices are 1`),
	Entry(nil, header+"journies: {}\n", 3, "Did you mean journeys?"),
	Entry(nil, app+"pages: {a: {pth: /}}\n", 2, "Did you mean path?"),
	Entry(nil, app+"pages: {a: {tools: []}}\n", 2, `a needs the key "path"`),
	Entry(nil, app+"pages: {a: {path: trips}}\n", 2, "Did you mean /trips?"),
	Entry(nil, app+"pages: {a: {path: /, tools: }}\n", 2, "but is empty"),
	Entry(nil, app+"pages: {a: {path: /, tools: [b, b]}}\n", 2, `"b" is listed twice`),
	Entry(nil, app+"pages: {a: {path: /$id, tools: [b]}}\n", 1, "claims nothing"),
	Entry(nil, "app: {static: public, start: x}\n", 1, "exactly one of url, start, static"),
	Entry(nil, "app: {static: dist}\n", 1, `the folder "dist" does not exist`),
	Entry(nil, "app: {url: localhost:3000}\n", 1, "has to be an address"),
	Entry(nil, "app: {start: x, env: {A: $database}}\n", 1, "unknown variable $database"),
	Entry(nil, "app: {start: x, env: {A: $HOME}}\n", 1, "Did you mean $env.HOME?"),
	Entry(nil, "app: {start: x}\ndatabase: {engine: postgress}\n", 2, "Did you mean postgres?"),
	Entry(nil, header+"database: {engine: sqlite}\n", 3, "already running cannot use"),
	Entry(nil, "app: {start: x}\ndatabase: {engine: sqlite, setup: [a.sql]}\n", 2, `the file "a.sql" does not exist`),
	Entry(nil, header+"database: {url: x, setup: my schema.sql}\n", 3, "only ever read"),
	Entry(nil, header+"clock: {timeZone: Pacific}\n", 3, "unknown time zone"),
	Entry(nil, header+"clock: {now: 01/02/2026}\n", 3, "is not a date or time"),
	Entry(nil, header+"timeouts: {step: 5}\n", 3, "with a unit"),
	Entry(nil, header+"results: {refusal: error.code}\n", 3, "Did you mean $.error.code?"),
	Entry(nil, header+"roles: {a: {}}\n", 3, "roles need a signIn list"),
	Entry(nil, header+"signIn: [{visit: /$email}]\nroles: {a: {email: x}, b: {}}\n", 3, "unknown variable $email for b"),
	Entry(nil, journey("visit: /$email")+"    as: travler\n"+people, 7, "Did you mean traveler?"),
	Entry(nil, app+people+"pages: {a: {path: /, tools: {traveler: []}}}\njourneys: {j: {steps: [{at: a}]}}", 5, "arrives at a as anonymous"),
	Entry(nil, journey("clik: Save"), 6, "Did you mean click?"),
	Entry(nil, journey("relaod"), 6, "Did you mean reload?"),
	Entry(nil, journey("back: false"), 6, "takes no value"),
	Entry(nil, journey("click: [a]"), 6, "click has to be text, but is a list"),
	Entry(nil, journey("{visit: /, click: a}"), 6, "has visit and click"),
	Entry(nil, journey("{within: 1s}"), 6, "does nothing"),
	Entry(nil, journey("{expect: {}}"), 6, "expect is empty"),
	Entry(nil, journey("{expect: {shows: []}}"), 6, "shows is empty"),
	Entry(nil, journey("{click: a, with: {}}"), 6, "with belongs to a call"),
	Entry(nil, journey("{call: a, pending: maybe}"), 6, "neither true nor false"),
	Entry(nil, journey("at: tirp", "visit: /$id"), 6, "Did you mean trip?"),
	Entry(nil, journey("{visit: /$id, at: trip}"), 6, "unknown variable $id"),
	Entry(nil, journey("at: trip", "click: $trip.di"), 7, "Did you mean $trip.id?"),
	Entry(nil, header+"roles: {a: {headers: {Cookie: x}}}\n", 3, "give the role cookies"),
	Entry(nil, header+"roles: {a: {cookies: [{name: x}]}}\n", 3, `needs the key "value"`),
	Entry(nil, journey("visit: /$today+2h"), 6, "the units are"),
	Entry(nil, journey("dialog: accept"), 6, "whose action opens it"),
	Entry(nil, journey("window: other"), 6, "unknown window"),
	Entry(nil, journey("expect: {http: {status: 200}}"), 6, "exactly one of get and request"),
	Entry(nil, journey("expect: {storage: {indexedDB: {shop: []}}}"), 6, "DATABASE/STORE"),
	Entry(nil, journey("save: {uuid: a}"), 6, "is built in"),
	Entry(nil, journey("{click: a, save: {b: $.c}}"), 6, "needs a result"),
	Entry(nil, journey("{call: a, pending: true, expect: {refused: true}}"), 6, "move refused to its await step"),
	Entry(nil, journey("{call: a, expect: {result: {n: {$gtee: 1}}}}"), 6, "did you mean $gte?"),
	Entry(nil, journey("{call: a, expect: {agree: {n: {tool: $.n}}}}"), 6, "nothing to agree with"),
	Entry(nil, journey("{call: a, pending: true}", "cancel: a", "await: a"), 8, "no pending call to await"),
	Entry(nil, journey("hold: GET /a", "release", "drop"), 8, "no hold to drop"),
	Entry(nil, journey("hold: GET /a", "release: GET /b"), 7, "Did you mean GET /a?"),
	Entry(nil, journey("hold: /a"), 6, "not a method and a path"),
	Entry(nil, journey("signOut"), 6, "needs a signOut list"),
	Entry(nil, journey("expect: {sql: {query: select 1, rows: []}}"), 6, "needs a database"),
	Entry(nil, journey("expect: {sql: {query: select 1, rows: {n: 1}}}")+"database: {url: x}", 6, "a list of rows"),
	Entry(nil, journey("use: opne")+"flows: {open: [back]}", 6, "Did you mean open?"),
	Entry(nil, header+"flows: {a: [{use: a}]}", 3, "flow a runs itself"),
	Entry(nil, header+"signOut: [signOut]\n"+people, 3, "the signOut list runs itself"),
)

var _ = DescribeTable("limits",
	func(source func() string, text string) {
		Expect(problemsOf(source())).To(ConsistOf(HaveField("Message", ContainSubstring(text))))
	},
	Entry("size", func() string { return strings.Repeat("#\n", 3<<20) }, "larger than 4 MiB"),
	Entry("brackets", func() string { return strings.Repeat("[", 5000) }, "nested more than 100"),
	Entry("dashes", func() string { return strings.Repeat("- ", 5000) }, "nested more than 100"),
	Entry("keys", func() string { return strings.Repeat("a: 1\n", 10_001) }, "more than 10000 keys"),
	Entry("aliases", func() string { return doubling("x-0: &a0 1\n", "x-%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n") }, "aliases expanded"),
	Entry("flows", func() string {
		return doubling(header+"flows:\n  f0: [back]\n", "  f%[1]d: [{use: f%[2]d}, {use: f%[2]d}]\n")
	}, "more than 10000 steps"),
)

var _ = Describe("problems", func() {
	It("come all at once, in order, with the line and a suggestion", func() {
		Expect(problemsOf(journey("at: hoem", "clik: Save"))).To(MatchError(`testdata/webmcp.yaml:6:13: unknown page "hoem"
    - at: hoem
  Did you mean home?
testdata/webmcp.yaml:7:9: unknown key "clik"
    - clik: Save
  Did you mean click?`))
	})

	DescribeTable("show no secret",
		func(source string) { Expect(problemsOf(header + source).Error()).NotTo(ContainSubstring("hunter")) },
		Entry(nil, "roles: {a: {password: hunter2}}"),
		Entry(nil, "roles:\n  a:\n    password: x$hunter2"),
		Entry(nil, "roles:\n  a:\n    password: *hunter2"),
		Entry(nil, "roles:\n  a:\n    password: @hunter2"),
		Entry(nil, "roles:\n  a:\n    password: #hunter2"),
		Entry(nil, `database: {url: "postgres://u:x$hunter2@localhost/db"}`),
		Entry(nil, `database: {url: "host=localhost password=x$hunter2"}`),
		Entry(nil, `database: {ulr: "u:hunter2@tcp(localhost)/db"}`),
	)
})
