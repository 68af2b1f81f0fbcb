package match_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/internal/match"
)

func value(text string) any {
	GinkgoHelper()
	v, err := match.Decode([]byte(text))
	Expect(err).NotTo(HaveOccurred())
	return v
}

type outcome struct{ exactly, byMeaning bool }

var always, byMeaningOnly, never = outcome{true, true}, outcome{false, true}, outcome{}

var _ = DescribeTable("comparing",
	func(expected, actual string, want outcome) {
		e, a := value(expected), value(actual)
		Expect(outcome{len(match.Exactly(e, a)) == 0, len(match.ByMeaning(e, a)) == 0}).To(Equal(want))
	},
	EntryDescription("%s against %s: %v"),
	Entry(nil, `2`, `2.0`, always),
	Entry(nil, `100`, `1e2`, always),
	Entry(nil, `2`, `"2.0"`, byMeaningOnly),
	Entry(nil, `"007"`, `"7"`, never),
	Entry(nil, `7`, `"007"`, never),
	Entry(nil, `"1.10"`, `"1.1"`, never),
	Entry(nil, `9007199254740993`, `9007199254740992`, never),
	Entry(nil, `1`, `1e999999999`, never),
	Entry(nil, `0`, `""`, never),
	Entry(nil, `null`, `""`, never),
	Entry(nil, `null`, `"null"`, never),
	Entry(nil, `false`, `null`, never),
	Entry(nil, `true`, `"Yes"`, byMeaningOnly),
	Entry(nil, `false`, `"Yes"`, never),
	Entry(nil, `false`, `0`, byMeaningOnly),
	Entry(nil, `true`, `2`, never),
	Entry(nil, `"caf\u00e9"`, `"cafe\u0301"`, byMeaningOnly),
	Entry(nil, `"2026-11-25"`, `"2026-11-25T00:00:00Z"`, byMeaningOnly),
	Entry(nil, `"2026-11-25"`, `"2026-11-25T00:00:00-08:00"`, never),
	Entry(nil, `"2026-11-25T08:00:00Z"`, `"2026-11-25 00:00:00.000-08"`, byMeaningOnly),
	Entry(nil, `{"a":1}`, `{"a":1,"b":2}`, always),
	Entry(nil, `{"a":1}`, `"{\"a\":1}"`, byMeaningOnly),
	Entry(nil, `{}`, `[]`, never),
	Entry(nil, `{"a":null}`, `{}`, never),
	Entry(nil, `{"a":{"$any":true}}`, `{}`, never),
	Entry(nil, `{"a":{"$any":true}}`, `{"a":null}`, always),
	Entry(nil, `[1]`, `[1,2]`, never),
	Entry(nil, `[1,2]`, `[2,1]`, never),
	Entry(nil, `{"$gt":1,"$lte":2}`, `2`, always),
	Entry(nil, `{"$gt":2}`, `2`, never),
	Entry(nil, `{"$lt":2}`, `2`, never),
	Entry(nil, `{"$gte":2}`, `"10"`, byMeaningOnly),
	Entry(nil, `{"$lt":2}`, `null`, never),
	Entry(nil, `{"$contains":"b"}`, `"abc"`, always),
	Entry(nil, `{"$contains":"b"}`, `["b"]`, never),
	Entry(nil, `{"$pattern":"^\\d+$"}`, `12`, byMeaningOnly),
	Entry(nil, `{"$pattern":"^\\d+$"}`, `"١٢"`, never),
	Entry(nil, `{"$pattern":"^a$"}`, `"a\n"`, never),
	Entry(nil, `{"$pattern":"(?i)^colou?r(?!s)"}`, `"COLOR"`, always),
	Entry(nil, `{"$pattern":"(?s)a.b"}`, `"a\nb"`, always),
	Entry(nil, `{"$pattern":"a.b"}`, `"a\nb"`, never),
	Entry(nil, `{"$pattern":"(?y)b"}`, `"ab"`, never),
	Entry(nil, `{"$type":"object"}`, `[]`, never),
	Entry(nil, `{"$type":null}`, `null`, always),
	Entry(nil, `{"$type":"number"}`, `"2"`, byMeaningOnly),
	Entry(nil, `{"$unknown":1}`, `1`, never),
)

var _ = Describe("differences", func() {
	It("names every place", func() {
		found := match.Exactly(value(`{"revision":2,"a b":[{"c":"<"}],"d":[1]}`), value(`{"revision":3,"a b":[{}],"d":[]}`))
		Expect(found).To(HaveExactElements(
			HaveField("String()", `$["a b"][0].c: expected "<", got nothing`),
			HaveField("String()", `$.d: expected 1 item [1], got 0 items []`),
			HaveField("String()", `$.revision: expected 2, got 3`),
		))
	})

	It("compares a literal as data", func() {
		literal := []any{match.Literal{Value: value(`{"$any":true}`)}}
		Expect(match.Exactly(literal, value(`[5]`))).To(HaveLen(1))
		Expect(match.Exactly(literal, value(`[{"$any":true}]`))).To(BeEmpty())
	})

	It("accepts ordinary Go values", func() {
		Expect(match.Exactly(map[string]any{"n": 2, "l": []string{"a"}}, value(`{"n":2,"l":["a"]}`))).To(BeEmpty())
	})

	It("fails a pattern that runs away", func() {
		found := match.Exactly(value(`{"$pattern":"^(a+)+$"}`), strings.Repeat("a", 60)+"!")
		Expect(found).To(ConsistOf(HaveField("Expected", ContainSubstring("no answer within"))))
	})

	It("cuts long values between characters", func() {
		Expect(match.Show(strings.Repeat("é", 300))).To(Equal(`"` + strings.Repeat("é", 198) + "…"))
	})

	It("takes neither subsets nor matchers for the same", func() {
		Expect(match.Same(value(`{"a":1}`), value(`{"a":"1"}`))).To(BeTrue())
		Expect(match.Same(value(`{"a":1}`), value(`{"a":1,"b":2}`))).To(BeFalse())
		Expect(match.Same(value(`{"$any":true}`), value(`1`))).To(BeFalse())
	})

	It("decodes one value only", func() {
		Expect(match.Decode([]byte(`1.10`))).To(Equal(json.Number("1.10")))
		Expect(match.Decode([]byte(`1 ]`))).Error().To(HaveOccurred())
	})
})

var _ = DescribeTable("Validate",
	func(expected, message string) {
		Expect(match.Validate(value(expected))).To(MatchError(ContainSubstring(message)))
	},
	Entry(nil, `[{"a":{"$contians":"x"}}]`, "did you mean $contains?"),
	Entry(nil, `{"$pattern":"("}`, "not a regular expression"),
	Entry(nil, `{"$pattern":"(?x)a"}`, "flag x"),
	Entry(nil, `{"$gt":"many"}`, "$gt needs a number"),
	Entry(nil, `{"$type":"strng"}`, "did you mean string?"),
	Entry(nil, `{"$any":false}`, "takes true"),
	Entry(nil, `{"$gt":1,"a":2}`, "beside ordinary keys"),
)

var _ = DescribeTable("Select",
	func(path, want string) {
		got, found, err := match.Select(path, value(
			`{"none":null,"empty":[],"text":"x","items":[{"n":1},{"n":2.0}],"map":{"c":3,"a":1,"d":4,"b":2}}`))
		Expect(err).NotTo(HaveOccurred())
		shown := "missing"
		if found {
			shown = match.Show(got)
		}
		Expect(shown).To(Equal(want))
	},
	Entry(nil, "$.none", "null"),
	Entry(nil, "$.nope", "missing"),
	Entry(nil, "$.items[-1].n", "2.0"),
	Entry(nil, "$.items[*].n", "[1,2.0]"),
	Entry(nil, "$.items[?@.n == 2].n", "[2.0]"),
	Entry(nil, "$.items[?@.n > 5].n", "[]"),
	Entry(nil, "$.empty[*].n", "[]"),
	Entry(nil, "$.itmes[*].n", "missing"),
	Entry(nil, "$.items[*].m", "missing"),
	Entry(nil, "$.text[*]", "missing"),
	Entry(nil, "$.map.*", "[1,2,3,4]"),
	Entry(nil, "$..n", "[1,2.0]"),
)
