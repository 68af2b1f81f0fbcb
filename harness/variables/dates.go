package variables

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// Clock is what a Set holds under "now". It gives $now and $today, with their offsets.
type Clock struct {
	Now time.Time
	// Zone is where days begin and end.
	Zone *time.Location
}

var (
	dateName   = regexp.MustCompile(`^(now|today)((?:[+-]\d+\pL+)*)(\..*)?$`)
	dateOffset = regexp.MustCompile(`([+-]\d+)(\pL+)`)
)

// IsDate reports whether a name is $now or $today, and what is wrong with its offsets.
func IsDate(name string) (bool, error) {
	_, _, is, err := Clock{Zone: time.UTC}.resolve(name)
	return is, err
}

// resolve gives the text of a date variable, and the dotted parts after it.
func (c Clock) resolve(name string) (text, rest string, isDate bool, err error) {
	parts := dateName.FindStringSubmatch(name)
	if parts == nil {
		return "", "", false, nil
	}
	moment, dayOnly := c.Now.In(c.Zone), parts[1] == "today"
	if dayOnly {
		moment = time.Date(moment.Year(), moment.Month(), moment.Day(), 0, 0, 0, 0, time.UTC) // some zones skip a midnight
	}
	for _, offset := range dateOffset.FindAllStringSubmatch(parts[2], -1) {
		count, err := strconv.ParseInt(offset[1], 10, 21)
		if err != nil {
			return "", "", true, fmt.Errorf("$%s is too far away", name)
		}
		var known bool
		if moment, known = shift(moment, int(count), offset[2], dayOnly); !known {
			return "", "", true, fmt.Errorf("$%s cannot move by %q: the units are d, w, mo and y, and for $now also h, m and s", name, offset[2])
		}
	}
	if dayOnly {
		return moment.Format(time.DateOnly), parts[3], true, nil
	}
	return moment.In(c.Now.Location()).Format(time.RFC3339), parts[3], true, nil
}

// shift moves by the calendar for days and longer, and by elapsed time for the rest.
func shift(moment time.Time, count int, unit string, dayOnly bool) (shifted time.Time, known bool) {
	switch unit {
	case "d":
		return moment.AddDate(0, 0, count), true
	case "w":
		return moment.AddDate(0, 0, 7*count), true
	case "mo":
		return addMonths(moment, count), true
	case "y":
		return addMonths(moment, 12*count), true
	}
	length, known := map[string]time.Duration{"h": time.Hour, "m": time.Minute, "s": time.Second}[unit]
	return moment.Add(time.Duration(count) * length), known && !dayOnly
}

// addMonths stops at the end of a shorter month, where AddDate would run into the next.
func addMonths(moment time.Time, count int) time.Time {
	lastDay := time.Date(moment.Year(), moment.Month()+time.Month(count)+1, 0, 0, 0, 0, 0, time.UTC).Day()
	return moment.AddDate(0, count, min(0, lastDay-moment.Day()))
}
