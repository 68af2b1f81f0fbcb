package workbench

import (
	"time"
	_ "time/tzdata" // Time zones must resolve on machines that have no zone database.
)

var events = &domain{
	table:           "events",
	submissions:     "event_submissions",
	submissionOwner: "event_id",
	fields: []field{
		{"title", "title", "Title", line(120)},
		{"startDate", "start_date", "Start date", date()},
		{"endDate", "end_date", "End date", date()},
		{"timeZone", "time_zone", "Time zone", line(64)},
		{"locationMode", "location_mode", "Location mode", oneOf("online", "office", "manual")},
		{"locationLabel", "location_label", "Location label", line(120)},
		{"notes", "notes", "Notes", paragraph(500)},
	},
	inspect: inspectEvent,
}

func inspectEvent(in *inspection) {
	in.require("title", "startDate", "endDate", "timeZone")
	zone, err := time.LoadLocation(in.text("timeZone"))
	if err != nil || zone == time.Local {
		in.issue("timeZone", "INVALID_TIME_ZONE", "must be an IANA name such as America/Los_Angeles")
		zone = time.UTC
	}
	in.dateRange("startDate", "endDate", zone)
	if in.text("locationMode") == "manual" {
		in.require("locationLabel")
		in.needsReview("MANUAL_LOCATION", "A manually entered location requires review.")
	}
}
