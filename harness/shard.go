package harness

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/version"
)

// Shard keeps one of count parts of the plan, counting from 1. Variant is whatever else must be
// the same in shards that are merged.
func (p *Plan) Shard(index, count int, variant string) error {
	if p.More != nil {
		return errors.New("an audit finds its cases as it goes, so it cannot be sharded")
	}
	digest := sha256.New()
	encoder := json.NewEncoder(digest)
	if err := encoder.Encode([]any{version.String(), variant, p.selection, p.Repeat, p.Contract.Source, p.Contract.Snapshot}); err != nil {
		return err
	}
	var kept []Case
	turn := 0
	for _, job := range p.Jobs() {
		_, _ = fmt.Fprintln(digest, job[0].ID())
		// Cases that do not apply take no time, so they take no turn.
		if turn%count == index-1 {
			kept = append(kept, job...)
		}
		if job[0].NotApplicable == "" {
			turn++
		}
	}
	slices.SortFunc(kept, func(a, b Case) int { return a.order - b.order })
	p.Cases, p.shard = kept, &result.Shard{Index: index, Count: count, Plan: fmt.Sprintf("%.8x", digest.Sum(nil))}
	return nil
}

// Failed lists the patterns that select the cases of an earlier report which failed or were not
// reached, leaving out those that the plan no longer has.
func (p *Plan) Failed(earlier *result.Report) (patterns []string) {
	planned := map[string]bool{}
	for _, c := range p.Cases {
		planned[c.ID()] = true
	}
	for _, c := range earlier.Cases {
		foundByRunning := (c.Watch != nil || p.More != nil) && slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.ID == c.Rule })
		if (c.Outcome.Fails(earlier.Run.Strict) || c.Outcome == result.Skipped) && (planned[c.ID] || foundByRunning) {
			patterns = append(patterns, c.ID)
		}
	}
	return patterns
}
