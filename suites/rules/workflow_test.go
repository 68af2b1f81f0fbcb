package rules_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

const notes = `
pages: {note: {path: "/#/notes/$id", tools: [%s]}}
workflows:
  note:
    page: note
    create: [{visit: "/?fault=%s"}, {click: New note}]
    edit: [{fill: {Title: Half typed}}]
    read: {call: read}
    update: {call: update, with: $change}
    facts:
      revision: {read: $.revision}
      title: {read: $.title, page: Title}
    examples: {one: {change: {title: Hello}}}
`

var _ = DescribeTable("a workflow with no database",
	func(tools, fault string, failing ...string) {
		report := fixturetest.Run("notes", fmt.Sprintf(notes, tools, fault))
		var failed []string
		for _, c := range report.Cases {
			if c.Outcome.Fails(false) {
				Expect(c.Outcome).To(Equal(result.Fail), c.Message)
				failed = append(failed, c.Rule)
			}
		}
		Expect(failed).To(ConsistOf(failing))
	},
	Entry("passes a correct app", "read, update", "none"),
	Entry("checks the editor's declared tools", "read, update, ghost", "none", "exact-tools"),
	Entry("sees a change that only the page has", "read, update", "stores-nothing", "surfaces-agree"),
	Entry("sees a refused change that leaves the revision alone", "read, update", "stores-refused", "update-refuses-dirty", "refusal-changes-nothing"),
)
