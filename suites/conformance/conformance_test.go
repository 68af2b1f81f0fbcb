// The conformance suite of the reference app: its contract as specs, and two runs written in Go.
package conformance_test

import (
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/suites"
	"github.com/webmcptest/webmcptest/suites/demo"
	"github.com/webmcptest/webmcptest/suites/explore"
)

var workbench *suites.Suite

func TestConformance(t *testing.T) {
	config := suites.Config{Out: "../../webmcp-results", Options: harness.Options{Command: "webmcptest demo"}}
	c, err := demo.Load(demo.Config{
		Database: os.Getenv("WEBMCPTEST_DATABASE"),
		Image:    os.Getenv("WEBMCPTEST_POSTGRES_IMAGE"),
	}, &config.Options)
	if err != nil {
		t.Fatal(err)
	}
	workbench = suites.DescribeContract(c, config)
	suites.Run(t, "Trip Workbench")
}

var _ = It("withstands a short exploration", func() {
	covered := workbench.Explore(explore.Config{Seed: 1, Steps: 200})
	Expect(covered.Moves).To(Equal(200))
	Expect(covered.States).To(ContainElement(HaveField("Condition", ContainSubstring("in flight"))))
})

var _ = Describe("written in Go", func() {
	var traveler *harness.Actor

	BeforeEach(func() {
		traveler = workbench.Actor("traveler")
		Expect(traveler).To(suites.HaveExactTools())
	})

	It("prepares a trip and submits nothing", func() {
		traveler.Click("New trip draft")
		Expect(traveler).To(suites.BeAt("trip"))
		traveler.Fill("Destination", "JFK")
		traveler.Fill("Departure date", "2026-11-25")
		traveler.Fill("Return date", "2026-11-27")
		traveler.Fill("Cabin", "business")
		traveler.Fill("Purpose", "Customer workshop")
		traveler.Click("Save draft")

		saved := harness.Input{"draftId": "$id", "expectedRevision": 2}
		before := traveler.Stored()
		review := traveler.Call("prepare_trip_review", saved)
		Expect(review).To(suites.HaveResult(suites.Fields{
			"revision": 2, "policyVersion": "demo-policy-v1", "valid": true, "canSubmit": true, "fieldIssues": []any{},
			"reviewRequirements": []suites.Fields{{"code": "PREMIUM_CABIN", "message": "Premium cabin requires review."}},
			"submitted":          false, "status": "draft",
		}))
		Expect(review).To(suites.AgreeOn(
			suites.Agreement{Name: "revision", Tool: "$.revision", Page: "testid=revision", DB: "select revision from trips where id = $id"},
			suites.Agreement{Name: "status", Tool: "$.status", Page: "testid=status", DB: "select status from trips where id = $id"},
			suites.Agreement{Name: "findings", Tool: "$.reviewRequirements[*].code", Page: "testid=finding-code"},
		))
		Expect(before).To(suites.BeUnchanged())
		Expect(traveler).To(suites.HaveRows("select * from trip_submissions where trip_id = $id"))

		traveler.Fill("Purpose", "Words that are not saved")
		Expect(traveler.Call("prepare_trip_review", saved)).To(suites.BeRefused("USER_EDIT_IN_PROGRESS"))
	})

	It("updates and prepares an event and submits nothing", func() {
		traveler.Use("new event")
		Expect(traveler.Call("update_event_draft", harness.Input{
			"eventId": "$id", "expectedRevision": 1, "commandId": "$uuid",
			"patch": harness.Input{
				"title": "Customer engineering workshop", "startDate": "2026-11-25", "endDate": "2026-11-26",
				"timeZone": "America/Los_Angeles", "locationMode": "manual",
				"locationLabel": "Demo workshop room", "notes": "Synthetic example; no invitations",
			},
		})).To(suites.HaveResult(suites.Fields{"revision": 2}))

		saved := harness.Input{"eventId": "$id", "expectedRevision": 2}
		findings := []suites.Fields{{"code": "MANUAL_LOCATION"}}
		Expect(traveler.Call("validate_event_draft", saved)).To(suites.HaveResult(suites.Fields{"reviewRequirements": findings}))
		Expect(traveler.Call("prepare_event_review", saved)).To(suites.HaveResult(suites.Fields{
			"reviewRequirements": findings, "canSubmit": true, "submitted": false,
		}))
		Expect(traveler).To(suites.Show("testid=prepared-review"))
		Expect(traveler).To(suites.HaveRows("select title, status from events where id = $id",
			suites.Fields{"title": traveler.Read("Title"), "status": "draft"}))
		Expect(traveler).To(suites.HaveRows("select * from event_submissions where event_id = $id"))
	})
})
