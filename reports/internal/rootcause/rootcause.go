// Package rootcause tells which failures are the same one, so that every report shows it once.
package rootcause

import (
	"fmt"
	"regexp"

	"github.com/webmcptest/webmcptest/harness/result"
)

var (
	purposeLead = regexp.MustCompile(`^(could not .*?: )+`)
	// A UUID, a number with its unit, a hexadecimal id, or a long token that holds a digit.
	idOrNumber = regexp.MustCompile(`\b([[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|\d[[:alnum:]]*(\.\d[[:alnum:]]*)*|` +
		`[a-f]+\d[[:xdigit:]]*|[[:alpha:]]{1,8}\d[[:alnum:]]{15,})\b`)
	countedPlural = regexp.MustCompile(`(# [a-z]+)s\b`)
)

// Of is the same for cases with the same wrong tools, or else the same words about any record.
func Of(c result.Case) string {
	if c.Flaky || c.Message == "" {
		return "\x00" + c.ID
	}
	for _, row := range c.Contexts {
		if c.Rule == "exact-tools" && c.Outcome != result.Error && len(row.Missing)+len(row.Unexpected) > 0 {
			return fmt.Sprintf("%q %q", row.Missing, row.Unexpected)
		}
	}
	key := idOrNumber.ReplaceAllString(purposeLead.ReplaceAllString(c.Message, ""), "#")
	return countedPlural.ReplaceAllString(key, "$1")
}
