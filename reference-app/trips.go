package workbench

import (
	"regexp"
	"strings"
	"time"
)

var trips = &domain{
	table:           "trips",
	submissions:     "trip_submissions",
	submissionOwner: "trip_id",
	fields: []field{
		{"origin", "origin", "Origin", line(40)},
		{"destination", "destination", "Destination", line(40)},
		{"departureDate", "departure_date", "Departure date", date()},
		{"returnDate", "return_date", "Return date", date()},
		{"cabin", "cabin", "Cabin", oneOf("economy", "premium_economy", "business", "first")},
		{"travelers", "travelers", "Travelers", count(9)},
		{"purpose", "purpose", "Purpose", paragraph(500)},
	},
	inspect: inspectTrip,
}

var (
	airportCode = regexp.MustCompile(`^[A-Za-z]{3}$`)
	// A trip has no time zone, so its dates are past only once they have ended everywhere.
	lastTimeZone = time.FixedZone("UTC-12", -12*60*60)
)

func inspectTrip(in *inspection) {
	in.require("origin", "destination", "departureDate", "returnDate", "purpose")
	for _, name := range []string{"origin", "destination"} {
		if code := in.text(name); code != "" && !airportCode.MatchString(code) {
			in.issue(name, "INVALID_AIRPORT", "must be a three-letter airport code")
		}
	}
	if in.text("origin") != "" && strings.EqualFold(in.text("origin"), in.text("destination")) {
		in.issue("destination", "SAME_AIRPORT", "must differ from the origin")
	}
	in.dateRange("departureDate", "returnDate", lastTimeZone)
	if in.text("cabin") != "economy" {
		in.needsReview("PREMIUM_CABIN", "Premium cabin requires review.")
	}
}
