package snapshot_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/snapshot"
)

func TestSnapshot(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Snapshot")
}

// definition reads a version 1 file as Windows saves it.
func definition(fields string) snapshot.Definition {
	saved, err := snapshot.Parse([]byte("{\"version\": 1,\r\n\"tools\": {\"home/anonymous\": {\"find\": [{" + fields + "}]}}}"))
	Expect(err).NotTo(HaveOccurred())
	return saved.Tools["home/anonymous"]["find"][0]
}

func property(schema string) string { return `"inputSchema": {"properties": {"n": ` + schema + `}}` }

var _ = DescribeTable("changes",
	func(saved, now, expected string) {
		Expect(fmt.Sprint(snapshot.Changes(definition(saved), definition(now)))).To(Equal("[" + expected + "]"))
	},
	Entry(nil, `"inputSchema": {"required": ["a", "b"]}`, `"inputSchema": {"required": ["b", "a"]}`, ""),
	Entry(nil, `"description": "a"`, `"description": "b"`, `the description is "b", and was "a"`),
	Entry(nil, `"annotations": {"readOnly": true}`, ``, "breaking: lost the annotation readOnly"),
	Entry(nil, ``, `"annotations": {"readOnly": true}`, "gained the annotation readOnly"),
	Entry(nil, `"inputSchema": {}`, `"inputSchema": {"required": ["a"]}`, `breaking: input: required is ["a"], and was absent`),
	Entry(nil, `"inputSchema": {}`, property(`{}`), "input.n is new"),
	Entry(nil, property(`{}`), `"inputSchema": {}`, "breaking: input.n is gone"),
	Entry(nil, property(`{"maximum": 9}`), property(`{"maximum": 5}`), "breaking: input.n: maximum is 5, and was 9"),
	Entry(nil, property(`{"maximum": 9}`), property(`{"maximum": 10}`), "input.n: maximum is 10, and was 9"),
	Entry(nil, property(`{"enum": [1, 2]}`), property(`{"enum": [1]}`), "breaking: input.n: enum is [1], and was [1,2]"),
	Entry(nil, property(`{"type": "string"}`), property(`{"type": ["string", "null"]}`), `input.n: type is ["string","null"], and was "string"`),
	Entry(nil, property(`{"items": {"type": "string"}}`), property(`{"items": {"type": "integer"}}`), `breaking: input.n[]: type is "integer", and was "string"`),
)

var _ = It("refuses a later format", func() {
	Expect(snapshot.Parse([]byte(`{"version": 2}`))).Error().To(MatchError(ContainSubstring("version 2")))
})
