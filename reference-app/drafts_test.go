package workbench_test

import (
	"slices"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// An example is a complete draft of one domain.
type example struct {
	table, submissions, textField, policy, finding string
	patch                                          object
}

var (
	businessTrip = example{"trips", "trip_submissions", "purpose", "demo-policy-v1", "PREMIUM_CABIN", object{
		"destination": "JFK", "departureDate": "2026-11-25", "returnDate": "2026-11-27", "cabin": "business", "purpose": "Workshop",
	}}
	manualEvent = example{"events", "event_submissions", "notes", "demo-event-policy-v1", "MANUAL_LOCATION", object{
		"title": "Customer engineering workshop", "startDate": "2026-11-25", "endDate": "2026-11-26",
		"timeZone": "America/Los_Angeles", "locationMode": "manual", "locationLabel": "Demo workshop room",
	}}
)

var _ = Describe("Drafts", func() {
	onBothDatabases(func(s *site) {
		for _, e := range []example{businessTrip, manualEvent} {
			Context("of "+e.table, func() { draftSpecs(s, e) })
		}
	})
})

func draftSpecs(s *site, e example) {
	var traveler visitor
	var id, path string
	change := object{e.textField: "Changed"}
	column := func(name string) string { return s.value("select "+name+" from "+e.table+" where id = $1", id) }
	submissions := func() string { return s.value("select count(*) from " + e.submissions) }

	BeforeEach(func() {
		traveler = s.signIn("traveler")
		id, path = traveler.create(e.table)
		Expect(traveler.update(path, 1, "fill", e.patch)).To(beAccepted())
	})

	It("reads and validates without storing anything", func() {
		before := s.stored()
		Expect(traveler.send("GET", path, nil).Body).To(HaveKeyWithValue("revision", 2.0))
		Expect(traveler.validate(path, 2).Body).To(And(
			HaveKeyWithValue("policyVersion", e.policy),
			HaveKeyWithValue("valid", true), HaveKeyWithValue("canSubmit", true), HaveKeyWithValue("submitted", false),
			HaveKeyWithValue("reviewRequirements", HaveExactElements(HaveKeyWithValue("code", e.finding))),
		))
		Expect(s.stored()).To(Equal(before))
	})

	It("stores text exactly, and keeps it over a restart", func() {
		text := "'); drop table trips; --\n<b>東京</b> $1 🧳"
		Expect(traveler.update(path, 2, "text", object{e.textField: text})).To(beAccepted())
		before := s.stored()
		s.restart()
		Expect(s.stored()).To(Equal(before))
		Expect(column(e.textField)).To(Equal(text))
	})

	It("answers a repeated command, and a look-up, with its receipt", func() {
		Expect(traveler.update(path, 2, "later", change)).To(beAccepted())
		before := s.stored()
		receipt := HaveKeyWithValue("receipt", object{"commandId": "fill", "revision": 2.0})
		Expect(traveler.update(path, 1, "fill", e.patch).Body).To(receipt)
		Expect(traveler.send("GET", path+"/receipts/fill", nil).Body).To(receipt)
		Expect(traveler.send("GET", path+"/receipts/unsent", nil).Body).To(HaveKeyWithValue("receipt", BeNil()))
		Expect(traveler.update(path, 1, "fill", change)).To(beRefused(400, "INVALID_INPUT"))
		Expect(s.stored()).To(Equal(before))
	})

	It("refuses an old revision", func() {
		before := s.stored()
		Expect([]answer{traveler.update(path, 1, "old", change), traveler.validate(path, 1), traveler.submit(path, 1, e.policy)}).
			To(HaveEach(beRefused(409, "REVISION_CONFLICT")))
		Expect(s.stored()).To(Equal(before))
	})

	It("lets an observer read, and nobody but the owner write", func() {
		other, observer, before := s.signIn("second-traveler"), s.signIn("observer"), s.stored()
		reads := func(v visitor) []answer {
			return []answer{v.send("GET", path, nil), v.validate(path, 2), v.send("GET", path+"/receipts/fill", nil)}
		}
		writes := func(v visitor) []answer {
			return []answer{v.update(path, 2, "new", change), v.update(path, 1, "fill", e.patch), v.submit(path, 2, e.policy)}
		}
		Expect(reads(observer)).To(HaveEach(beAccepted()))
		Expect(append(writes(observer), observer.send("POST", "/api/"+e.table, nil))).To(HaveEach(beRefused(403, "FORBIDDEN")))
		Expect(append(reads(other), writes(other)...)).To(HaveEach(beRefused(404, "NOT_FOUND")))
		Expect(append(reads(s.anonymous()), writes(s.anonymous())...)).To(HaveEach(beRefused(401, "FORBIDDEN")))
		for _, token := range []string{"", s.signIn("traveler").header.Get("X-CSRF-Token")} {
			Expect(writes(traveler.with("X-CSRF-Token", token))).To(HaveEach(beRefused(403, "FORBIDDEN")))
		}
		Expect(s.stored()).To(Equal(before))
	})

	It("submits only under the policy that was reviewed", func(ctx SpecContext) {
		Expect(s.db.ExecContext(ctx, "update policies set version = 'v2' where domain = $1", e.table)).Error().NotTo(HaveOccurred())
		Expect(traveler.submit(path, 2, e.policy)).To(beRefused(409, "POLICY_CHANGED"))
		Expect(submissions()).To(Equal("0"))
		Expect(traveler.validate(path, 2).Body).To(HaveKeyWithValue("policyVersion", "v2"))
		Expect(traveler.submit(path, 2, "v2")).To(beAccepted())
		Expect(column("status")).To(Equal("submitted"))
		Expect(traveler.update(path, 2, "late", change)).To(beRefused(409, "NOT_EDITABLE"))
	})

	It("does not submit an incomplete draft", func() {
		_, empty := traveler.create(e.table)
		Expect(traveler.submit(empty, 1, e.policy)).To(beRefused(400, "INVALID_INPUT"))
		Expect(submissions()).To(Equal("0"))
	})

	It("accepts one of many concurrent updates to a revision", func() {
		Expect(together(16, func(i int) answer { return traveler.update(path, 2, strconv.Itoa(i), change) })).
			To(Equal(map[string]int{"": 1, "REVISION_CONFLICT": 15}))
		Expect(column("revision")).To(Equal("3"))
	})

	It("applies concurrent copies of a command once", func() {
		Expect(together(16, func(int) answer { return traveler.update(path, 2, "same", change) })).To(Equal(map[string]int{"": 16}))
		Expect(column("revision")).To(Equal("3"))
		Expect(s.value("select count(*) from receipts where command_id = 'same'")).To(Equal("1"))
	})

	It("lets one request win a race of updates and submissions", func() {
		codes := together(16, func(i int) answer {
			if i%2 == 0 {
				return traveler.submit(path, 2, e.policy)
			}
			return traveler.update(path, 2, strconv.Itoa(i), change)
		})
		Expect([]any{codes, column("revision"), column("status"), submissions()}).To(Or(
			Equal([]any{map[string]int{"": 1, "NOT_EDITABLE": 15}, "2", "submitted", "1"}),
			Equal([]any{map[string]int{"": 1, "REVISION_CONFLICT": 15}, "3", "draft", "0"}),
		))
	})

	It("lists by age in pages, and drafts by their last change", func() {
		ids := func(v visitor, query string) (listed []string) {
			for _, rec := range v.send("GET", "/api/"+e.table+query, nil).Body["records"].([]any) {
				listed = append(listed, rec.(object)["id"].(string))
			}
			return listed
		}
		var newest []string
		for range 20 {
			created, _ := traveler.create(e.table)
			newest = slices.Insert(newest, 0, created)
		}
		Expect(traveler.update(path, 2, "touch", change)).To(beAccepted())

		Expect(ids(traveler, "")).To(Equal(newest))
		Expect(ids(s.signIn("observer"), "")).To(Equal(newest))
		Expect(ids(s.signIn("second-traveler"), "")).To(BeEmpty())
		Expect(ids(traveler, "?before="+newest[19])).To(HaveExactElements(id, HavePrefix("00000000-")))
		Expect(ids(traveler, "?recent")[0]).To(Equal(id))
		Expect(traveler.submit(path, 3, e.policy)).To(beAccepted())
		Expect(ids(traveler, "?recent")).To(Equal(newest))
	})
}
