package suites_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/suites"
	"github.com/webmcptest/webmcptest/suites/demo"
)

var workbench *suites.Suite

func TestSuites(t *testing.T) {
	config := suites.Config{Rules: []harness.Rule{}}
	c, err := demo.Load(demo.Config{Database: "sqlite"}, &config.Options)
	if err != nil {
		t.Fatal(err)
	}
	workbench = suites.DescribeContract(c, config)
	suites.Run(t, "Suites")
}

var _ = Describe("matchers", func() {
	var traveler *harness.Actor
	BeforeEach(func() {
		traveler = workbench.Actor("traveler")
		traveler.Use("new trip")
	})

	failureOf := func(actual any, matcher OmegaMatcher) string {
		GinkgoHelper()
		Expect(matcher.Match(actual)).To(BeFalse())
		return matcher.FailureMessage(actual)
	}

	It("point at the cause of a mismatch", func() {
		Expect(failureOf(traveler, suites.HaveExactTools("get_trip_draft", "book"))).To(And(
			ContainSubstring("4 tools too many and 1 tool too few"), ContainSubstring("+ update_trip_draft"), ContainSubstring("- book")))
		Expect(failureOf(traveler, suites.BeAt("events"))).To(HavePrefix("expected page events (/events), but the address is /trips/"))
		Expect(failureOf(traveler, suites.HaveURL("/events/$id"))).To(HavePrefix("the address: expected /events/"))
		Expect(failureOf(traveler, suites.Show("testid=prepared-review"))).To(HaveSuffix("does not show testid=prepared-review"))
		Expect(failureOf(traveler, suites.Hide("Save draft"))).To(ContainSubstring("should be hidden"))
		Expect(failureOf(traveler, suites.ShowValue("Origin", "LAX"))).To(Equal(`Origin on the page: expected "LAX", got "SFO"`))
		Expect(failureOf(traveler, suites.HaveRows("select status from trips where id = $id", suites.Fields{"status": "submitted"}))).To(
			Equal("the database's answer to \"select status from trips where id = $id\" is not as expected\n  $[0].status: expected \"submitted\", got \"draft\""))
		Expect(failureOf(traveler, suites.HaveRows("select id from trips where id = $id"))).To(ContainSubstring("got 1 item"))

		before := traveler.Stored()
		answer := traveler.Call("update_trip_draft", harness.Input{
			"draftId": "$id", "expectedRevision": 1, "commandId": "$uuid", "patch": harness.Input{"origin": "LAX"},
		})
		Expect(failureOf(answer, suites.HaveResult(suites.Fields{"revision": 3}))).To(ContainSubstring("$.revision: expected 3, got 2"))
		Expect(failureOf(answer, suites.BeRefused())).To(HavePrefix("update_trip_draft should have refused"))
		Expect(failureOf(before, suites.BeUnchanged())).To(ContainSubstring("table trips changed"))
		Expect(failureOf(answer, suites.AgreeOn(suites.Agreement{
			Name: "revision", Tool: "$.revision", Page: "testid=revision", DB: "select revision - 1 from trips where id = $id",
		}))).To(HaveSuffix(`revision: tool 2, page "2", database 1`))
	})

	It("pass neither way when the check cannot be made", func() {
		_, err := suites.HaveRows("select * from no_such_table").Match(traveler)
		Expect(err).To(MatchError(ContainSubstring("no_such_table")))
		_, err = suites.HaveExactTools().Match("a string")
		Expect(err).To(HaveOccurred())
	})

	It("keep a role's password out of their messages", func() {
		traveler.Fill("Purpose", "$password")
		Expect(failureOf(traveler, suites.ShowValue("Purpose", ""))).To(Equal(`Purpose on the page: expected "", got "[redacted]"`))
	})
})
