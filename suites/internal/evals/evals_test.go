package evals_test

import (
	"net/url"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/evals"
)

func convert(file string) (string, error) {
	GinkgoT().Chdir(GinkgoT().TempDir())
	Expect(os.WriteFile("evals.json", []byte(file), 0o644)).To(Succeed())
	return evals.Convert("evals.json", &url.URL{Scheme: "http", Host: "localhost:3000", Path: "/shop/"})
}

func oneCall(fields string) string {
	return `[{"name": "one", "messages": [], "expectedCall": [{"functionName": "find", ` + fields + `}]}]`
}

var _ = Describe("Convert", func() {
	It("makes a journey of each distinct order, after the calls that the conversation had made", func() {
		text, err := convert(`[
			{"messages": [{"type": "message", "content": "Buy\nit"}, {"type": "functioncall", "name": "h", "arguments": {}}], "expectedCall": [
				{"unordered": [{"ordered": [{"functionName": "a"}, {"functionName": "b"}]}, {"functionName": "c"}]},
				{"functionName": "d", "optional": true}]},
			{"name": "Buy it", "expectedCall": [{"functionName": "a"}]},
			{"name": "chat", "expectedCall": null}]`)
		Expect(err).NotTo(HaveOccurred())
		c, err := contract.Parse("webmcp.yaml", []byte(text))
		Expect(err).NotTo(HaveOccurred())
		orders := map[string]string{}
		for _, journey := range c.Journeys {
			for _, step := range journey.Steps {
				orders[journey.Name] += step.Argument
			}
		}
		Expect(orders).To(Equal(map[string]string{
			"Buy it": "/shop/habcd", "Buy it, reversed": "/shop/hcabd", "Buy it, required calls only": "/shop/habc", "Buy it 2": "/shop/a",
		}))
		Expect(text).To(ContainSubstring("# Left out, as it expects no call: chat"))
	})

	DescribeTable("derives an argument", func(matcher, want string) {
		Expect(convert(oneCall(`"arguments": {"q": [` + matcher + `]}`))).To(ContainSubstring("with: {q: [" + want + "]}"))
	},
		Entry(nil, `{"$contains": "$5 hat"}`, "$$5 hat"),
		Entry(nil, `{"$pattern": "Bob.*Smith"}`, "Bob Smith"),
		Entry(nil, `{"$pattern": "(?i)^colou?r$"}`, "color"),
		Entry(nil, `{"$pattern": "^caf\\u00e9$"}`, `"café"`),
		Entry(nil, `{"$pattern": "^a.*z$", "$contains": "mid"}`, "amid z"),
		Entry(nil, `{"$gt": 10}`, "11"),
		Entry(nil, `{"$lt": -2.5}`, "-3"),
		Entry(nil, `{"$gt": 0.1, "$lt": 0.2}`, "0.15"),
		Entry(nil, `{"$gte": 9007199254740993}`, "9007199254740993"),
		Entry(nil, `{"$type": "array"}`, "[]"),
		Entry(nil, `{"$any": true}`, "sample"),
	)

	DescribeTable("expects a result", func(result, want string) {
		Expect(convert(oneCall(`"result": ` + result))).To(ContainSubstring("expect: " + want))
	},
		Entry(nil, `null`, "{result: null}"),
		Entry(nil, `{"total": "$total", "n": {"$gt": 1}}`, `{result: {"n": {$gt: 1}, total: $$total}}`),
		Entry(nil, `"{\"id\": 1}"`, "{result: {id: 1}}"),
		Entry(nil, `{"content": [{"type": "text", "text": {"$contains": "ok"}}]}`, "{result: {$contains: ok}}"),
		Entry(nil, `{"success": false}`, "{refused: true, result: {success: false}}"),
	)

	It("reads a file with a byte-order mark and CRLF as a clean one", func() {
		file := strings.ReplaceAll(oneCall(`"arguments": {"q": 1}`), ", ", ",\n")
		clean, err := convert(file)
		Expect(err).NotTo(HaveOccurred())
		Expect(convert("\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"))).To(Equal(clean))
	})

	DescribeTable("names the cause and the place", func(file, says string) {
		text, err := convert(file)
		Expect(err).To(MatchError(ContainSubstring(says)))
		Expect(text).To(BeEmpty())
	},
		Entry(nil, oneCall(`"arguments": {"n": {"$gt": 2, "$lt": 1}}`), "case 1 (one): expectedCall[0].arguments.n: no value could be derived"),
		Entry(nil, oneCall(`"arguments": {"n": {"$gtt": 2}}`), "arguments.n: unknown matcher $gtt"),
		Entry(nil, oneCall(`"result": {"$pattern": "("}`), "expectedCall[0].result: $pattern is not a regular expression"),
		Entry(nil, oneCall(`"results": 1`), `expectedCall[0] has the unknown key "results"`),
		Entry(nil, oneCall(`"arguments": [1]`), "arguments has to be an object"),
		Entry(nil, "[\n{\"name\": }]", "evals.json: line 2: the file is not JSON"),
		Entry(nil, "", "line 1: the file is not JSON"),
		Entry(nil, `{"tools": []}`, "has to be a list of cases"),
		Entry(nil, `[{"expectedCall": null}]`, "nothing to check"),
	)
})
