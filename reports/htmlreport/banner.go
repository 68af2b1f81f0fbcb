package htmlreport

import (
	"fmt"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/internal/scope"
)

// banner is the verdict in words. It is in the markup, so it shows even where scripts are blocked.
type banner struct{ tone, headline, caveat string }

func bannerOf(r *result.Report) banner {
	gap := gapIn(r)
	switch {
	case r.Verdict == result.Broken || r.Problem != "":
		return banner{"bad", "Broken run", "The environment failed, so this run does not say whether the app conforms."}
	case r.Verdict == result.Fails:
		return banner{"bad", "Does not conform", gap}
	case r.Verdict != result.Conforms:
		return banner{"doubt", "Incomplete", strings.TrimSpace(gap + " This is not a pass.")}
	case gap != "":
		return banner{"doubt", "No failure in this part", gap}
	case scope.Explores(r):
		return banner{"good", "No failure found", "Only the explored moves were checked, and none of the contract’s own cases."}
	case tally(r)[result.Known] > 0:
		return banner{"doubt", "Conforms, with known failures", ""}
	}
	return banner{"good", "Conforms", ""}
}

// gapIn says why the run is less than the whole contract, if it is.
func gapIn(r *result.Report) string {
	outcomes := tally(r)
	switch shard := r.Run.Shard; {
	case r.Run.Interrupted:
		return "The run was stopped before it ended, or is still under way."
	case shard != nil && shard.Count > 1:
		return fmt.Sprintf("This is shard %d of %d. Merge all the shards for a verdict.", shard.Index, shard.Count)
	case outcomes[result.Skipped] > 0:
		return "Some cases were not reached."
	case outcomes[result.NotApplicable] == len(r.Cases):
		return "No case ran."
	case r.Run.Selection != "":
		return "Only the selected cases ran."
	}
	return ""
}

func tally(r *result.Report) map[result.Outcome]int {
	outcomes := map[result.Outcome]int{}
	for i := range r.Cases {
		outcomes[r.Cases[i].Outcome]++
	}
	return outcomes
}

func counts(r *result.Report) string {
	outcomes := tally(r)
	parts := []string{fmt.Sprintf("%d passed", outcomes[result.Pass])}
	for _, each := range []struct {
		outcome result.Outcome
		words   string
	}{
		{result.Fail, "failed"}, {result.Error, "could not be checked"}, {result.Warn, "warned"},
		{result.Known, "known"}, {result.Skipped, "skipped"}, {result.NotApplicable, "not applicable"},
	} {
		if n := outcomes[each.outcome]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, each.words))
		}
	}
	return strings.Join(parts, " · ")
}
