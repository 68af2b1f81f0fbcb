// Package scope tells the report formats what a run set out to check.
package scope

import (
	"slices"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Explores reports whether a run is an exploration or the replay of one. Neither sets out to visit
// each role and page, and the walks that pass leave no cases, so their coverage says nothing.
func Explores(r *result.Report) bool {
	return r.Exploration != nil || slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Rule == "explore" })
}
