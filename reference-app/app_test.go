package workbench_test

import (
	"maps"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	workbench "github.com/webmcptest/webmcptest/reference-app"
)

var _ = Describe("The app", func() {
	s := &site{}
	BeforeEach(s.startOnSQLite)

	DescribeTable("finds field issues", func(e example, change object, want ...string) {
		traveler, patch := s.signIn("traveler"), maps.Clone(e.patch)
		maps.Copy(patch, change)
		_, path := traveler.create(e.table)
		Expect(traveler.update(path, 1, "fill", patch)).To(beAccepted())
		review := traveler.validate(path, 2).Body
		var found []string
		for _, issue := range review["fieldIssues"].([]any) {
			found = append(found, issue.(object)["field"].(string)+" "+issue.(object)["code"].(string))
		}
		Expect(found).To(ConsistOf(want))
		Expect(review).To(HaveKeyWithValue("canSubmit", len(want) == 0))
	},
		Entry("none for today", businessTrip, object{"departureDate": "2026-10-14"}),
		Entry("yesterday", businessTrip, object{"departureDate": "2026-10-13"}, "departureDate PAST_DATE"),
		Entry("an early return", businessTrip, object{"returnDate": "2026-11-24"}, "returnDate DATE_ORDER"),
		Entry("blank text", businessTrip, object{"purpose": " \n"}, "purpose REQUIRED"),
		Entry("a city", businessTrip, object{"origin": "Paris"}, "origin INVALID_AIRPORT"),
		Entry("going nowhere", businessTrip, object{"destination": "sfo"}, "destination SAME_AIRPORT"),
		Entry("a day that is over in the event's zone", manualEvent,
			object{"startDate": "2026-10-14", "timeZone": "Asia/Tokyo"}, "startDate PAST_DATE"),
		Entry("an unknown zone", manualEvent, object{"timeZone": "Mars/Base"}, "timeZone INVALID_TIME_ZONE"),
		Entry("the server's zone", manualEvent, object{"timeZone": "Local"}, "timeZone INVALID_TIME_ZONE"),
		Entry("an unnamed manual location", manualEvent, object{"locationLabel": ""}, "locationLabel REQUIRED"),
	)

	patching := func(patch string) string { return `{"expectedRevision": 1, "commandId": "c", "patch": ` + patch + `}` }
	DescribeTable("refuses a bad update and names the cause", func(body, cause string) {
		traveler := s.signIn("traveler")
		_, path := traveler.create("trips")
		before := s.stored()
		Expect(traveler.send("PATCH", path, body).Body["error"]).To(And(
			HaveKeyWithValue("code", "INVALID_INPUT"), HaveKeyWithValue("message", ContainSubstring(cause))))
		Expect(s.stored()).To(Equal(before))
	},
		Entry("no change", patching(`{}`), "at least one"),
		Entry("a column that is not a field", patching(`{"status": "submitted"}`), "status"),
		Entry("null", patching(`{"purpose": null}`), "Purpose"),
		Entry("a NUL", patching(`{"purpose": "a\u0000"}`), "Purpose"),
		Entry("long text", patching(`{"purpose": "`+strings.Repeat("é", 501)+`"}`), "500"),
		Entry("a fraction", patching(`{"travelers": 1.5}`), "whole number"),
		Entry("no travelers", patching(`{"travelers": 0}`), "1 to 9"),
		Entry("an unknown choice", patching(`{"cabin": "cargo"}`), "premium_economy"),
		Entry("an impossible date", patching(`{"returnDate": "2027-02-30"}`), "Return date"),
		Entry("a huge body", patching(`{"purpose": "`+strings.Repeat("a", 1<<20)+`"}`), "bytes"),
		Entry("two bodies", patching(`{"cabin": "first"}`)+"{}", "continues"),
		Entry("no command id", `{"expectedRevision": 1, "patch": {"cabin": "first"}}`, "commandId"),
		Entry("no revision", `{"commandId": "c", "patch": {"cabin": "first"}}`, "expectedRevision"),
	)

	It("signs in only with the right password, from its own origin", func() {
		attempt := func(v visitor, email, password string) answer {
			return v.send("POST", "/api/session", object{"email": email, "password": password})
		}
		Expect(attempt(s.anonymous(), "traveler@example.test", "wrong")).To(beRefused(401, "FORBIDDEN"))
		Expect(attempt(s.anonymous(), "nobody@example.test", "")).To(beRefused(401, "FORBIDDEN"))
		Expect(attempt(s.anonymous().with("Sec-Fetch-Site", "cross-site"), "traveler@example.test", "traveler-demo-pass")).
			To(HaveField("Status", 403))
		Expect(attempt(s.anonymous(), " Traveler@example.test", "traveler-demo-pass").header.Get("Set-Cookie")).
			To(ContainSubstring("HttpOnly"))
	})

	It("ends a session at sign-out, or after twelve hours", func() {
		first, second := s.signIn("traveler"), s.signIn("traveler")
		Expect(first.send("DELETE", "/api/session", nil)).To(beAccepted())
		Expect(first.send("GET", "/api/trips", nil)).To(beRefused(401, "FORBIDDEN"))
		Expect(second.send("GET", "/api/trips", nil)).To(beAccepted())
		s.config.Now = testTime.Add(12 * time.Hour)
		s.restart()
		Expect(second.send("GET", "/api/trips", nil)).To(beRefused(401, "FORBIDDEN"))
	})

	It("serves every page, and lets a browser keep the bundle", func() {
		for _, path := range []string{"/", "/healthz", "/login", "/trips", "/events/any", "/trips/any/review"} {
			Expect(s.anonymous().send("GET", path, nil)).To(beAccepted(), path)
		}
		etag := s.anonymous().send("GET", "/static/app.js", nil).header.Get("ETag")
		Expect(s.anonymous().with("If-None-Match", etag).send("GET", "/static/app.js", nil)).To(HaveField("Status", 304))
	})

	It("keeps the password of a bad database URL out of its error", func(ctx SpecContext) {
		for _, url := range []string{"mysql://me:secret@localhost/db", "postgres://me:secret@localhost:port/db"} {
			Expect(workbench.New(ctx, workbench.Config{DatabaseURL: url})).Error().To(MatchError(Not(ContainSubstring("secret"))))
		}
	})
})
