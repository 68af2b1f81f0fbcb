package variables_test

import (
	"time"
	_ "time/tzdata"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/variables"
)

var _ = Describe("dates", func() {
	at := func(instant string) variables.Set {
		zone, err := time.LoadLocation("America/Los_Angeles")
		Expect(err).NotTo(HaveOccurred())
		now, err := time.Parse(time.RFC3339, instant)
		Expect(err).NotTo(HaveOccurred())
		return variables.Set{"now": variables.Clock{Now: now, Zone: zone}, "nowhere": "here"}
	}

	DescribeTable("follow the clock", func(now, text, expected string) { Expect(at(now).Text(text)).To(Equal(expected)) },
		Entry(nil, "2026-10-15T03:00:00Z", "$today $now", "2026-10-14 2026-10-15T03:00:00Z"),
		Entry(nil, "2026-10-15T03:00:00Z", "$today+30d, $today-1d, $today+1w-1d", "2026-11-13, 2026-10-13, 2026-10-20"),
		Entry(nil, "2026-10-15T03:00:00Z", "$today.csv $today+1d.csv $today-1 $nowhere", "2026-10-14.csv 2026-10-15.csv 2026-10-14-1 here"),
		Entry("a day of 25 hours", "2026-11-01T07:30:00Z", "$today+1d $now+1d $now+24h", "2026-11-02 2026-11-02T08:30:00Z 2026-11-02T07:30:00Z"),
		Entry("a day of 23 hours", "2026-03-08T07:30:00Z", "$today+1d $now+1d $now+90m", "2026-03-08 2026-03-09T06:30:00Z 2026-03-08T09:00:00Z"),
		Entry("the end of a month", "2028-01-31T20:00:00Z", "$today+1mo $today-2mo $today+1mo+1y", "2028-02-29 2027-11-30 2029-02-28"),
	)

	DescribeTable("refuse what is no offset", func(text, says string) {
		Expect(at("2026-10-15T03:00:00Z").Text(text)).Error().To(MatchError(ContainSubstring(says)))
	}, Entry(nil, "$today+1m", "the units are"), Entry(nil, "$now+3days", "the units are"), Entry(nil, "$now+99999999h", "too far"))
})
