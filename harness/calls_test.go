package harness_test

import (
	"fmt"

	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

func echo(value, expect string) string {
	return fmt.Sprintf("{call: echo, with: {value: %s}, expect: %s}", value, expect)
}

var _ = fixturetest.DescribeJourneys("calls", "answers", "results: {refusal: $.problem.kind}",
	passing("unwraps MCP content", echo(`{content: [{type: text, text: '{"n": 2}'}]}`, `{result: {n: {$gte: 2}}}`)),
	passing("prefers structured content", echo(`{content: [{type: text, text: two}], structuredContent: {n: 2}}`, `{result: {n: 2}}`)),
	passing("leaves a record with content alone", echo(`{id: 1, content: [{type: text, text: a}]}`, `{result: {id: 1}}`)),
	passing("takes a null error for none", echo(`{error: null, ok: true}`, `{result: {ok: true}}`)),
	passing("finds a refusal inside content", echo(`{content: [{type: text, text: '{"success": false, "code": "NO"}'}]}`, `{refused: "NO"}`)),
	passing("finds the code behind isError", echo(`{isError: true, content: [{type: text, text: "STALE: reload"}]}`, `{refused: STALE}`)),
	passing("finds a refusal where the contract says", echo(`{problem: {kind: LOCKED}}`, `{refused: LOCKED}`)),
	passing("takes a throw for a refusal", `{call: throws, expect: {refused: TOO_FAR}}`),
	passing("passes saved values on with their type", `{call: echo, with: {value: {n: 7}}, save: {n: $.n}}, `+echo(`[$n]`, `{result: [7]}`)),
	passing("keeps the first answer of a tool that then navigates", `{call: leaves, expect: {result: {left: true}, url: "/?left"}}`),
	passing("gets the answer of a tool that loads a frame", `{call: embeds, with: {host: localhost, value: far}, expect: {result: far}},
		{call: embeds, with: {host: 127.0.0.1, value: near}, expect: {result: near}}, {call: embeds, with: {host: 127.0.0.1, value: [1]}, expect: {result: [1]}}`),
	passing("lets a worker run", `{call: works, expect: {result: worked}}`),
	passing("answers a dialog", `{call: asks, expect: {result: {agreed: true}}}`),
	passing("cancels", `{call: never, pending: true}, {cancel: never, expect: {page: {css=#state: aborted}}}`),
	passing("holds and releases a response", `{hold: POST /net/slow}, {call: posts, pending: true, expect: {page: {css=#state: idle}}},
		release, {await: posts, expect: {result: arrived}}`),
	passing("drops a response", `{hold: POST /net/slow}, {call: posts, pending: true}, drop, {await: posts, expect: {refused: LOST}}`),
	passing("types a number from the page as the schema asks", `{save: {n: css=#count}},
		{call: typed, with: {number: $n, text: $n, literal: "7"}, expect: {result: {number: 7, text: "7", literal: "7"}}},
		{call: typed, with: {number: 7, text: "7"}, expect: {result: {number: $n, text: $n}}}`),
	passing("sees that nothing was stored", echo(`1`, `{unchanged: true}`)),

	failing("shows a wrong result", echo(`{n: 1, m: "2"}`, `{result: {n: 3, m: 2}}`), "the result of echo is not as expected\n  $.m: expected 2, got \"2\"\n  $.n: expected 3, got 1"),
	failing("fails on a refusal that nobody expected", `{call: echo, with: {value: {status: error}}}`, `echo refused: {"status":"error"}`),
	failing("shows the real exception", `{call: throws}`, "throws threw RangeError: TOO_FAR: past the end"),
	failing("fails on success where a refusal is expected", echo(`{ok: true}`, `{refused: true}`), "should have refused, but it answered"),
	failing("fails on another code", echo(`{error: {code: A, message: not B}}`, `{refused: B}`), "should have refused with B, but it refused with A"),
	failing("takes no silence for a refusal", `{call: never, within: 100ms, expect: {refused: true}}`, "did not answer in time"),
	failing("breaks out of a tool that spins", `{call: spins, within: 200ms}`, "did not answer in time: the limit is 200ms"),
	failing("reports a crash", `{call: crashes}`, "the page crashed"),
	failing("takes no next page for a result", `{call: leaves_first, expect: {result: []}}`, "loaded another page before it answered"),
	failing("fails a call whose page went away", `{call: never, pending: true}, reload, {await: never}`, "its page went away"),
	failing("names the tools there are", `{call: echoes}`, "no such tool; it offers asks, crashes"),
	failing("sees local storage change", `{call: stores, with: {where: localStorage}, expect: {unchanged: true}}`, `localStorage "cart" changed`),
	failing("sees session storage change", `{call: stores, with: {where: sessionStorage}, expect: {unchanged: true}}`, `sessionStorage "cart" changed`),
	failing("sees IndexedDB change", `{call: indexes, expect: {unchanged: true}}`, `IndexedDB "shop/orders" changed`),
	failing("marks the surface that disagrees", echo(`{state: busy}`, `{agree: {state: {tool: $.state, page: css=#state, equals: idle}}}`), `state: tool "busy", page "idle", expected "idle"`),
	failing("lets a missing value agree with nothing", echo(`{}`, `{agree: {state: {tool: $.state, page: css=#none}}}`), "tool has no such value, page has no such value"),

	erring("does not pass a race that held nothing", `{hold: POST /other}, {call: posts}, release`, "nothing was held"),
	erring("does not vouch for a server that it cannot see into", `{call: posts, expect: {unchanged: true}}`, "cannot tell whether POST /net/slow"),
)
