package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
	"github.com/webmcptest/webmcptest/reports/internal/scope"
)

// runID names what formats report about the run itself, beside its cases.
const runID = "run"

// shortfall says why a run did not do what it set out to do, if no failed case says so already.
// Each format turns it into a failure, so that such a run never reads as a pass.
func shortfall(r *result.Report) string {
	skipped := len(withOutcome(r, result.Skipped))
	switch {
	case r.Problem != "" || r.Verdict == result.Broken:
		return "the environment failed, so the run is incomplete"
	case r.Run.Interrupted:
		return "the run was interrupted"
	case r.Verdict == result.Fails:
		return ""
	case skipped > 0:
		return english.Count(skipped, "case") + " could not be reached"
	case shardNote(r) == "" && !slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Outcome != result.NotApplicable }):
		return "no case ran"
	}
	return ""
}

// explainShortfall adds how the environment failed, as inert lines.
func explainShortfall(r *result.Report) string {
	return Inert(strings.TrimSpace(shortfall(r) + "\n" + r.Problem))
}

func shardNote(r *result.Report) string {
	if shard := r.Run.Shard; shard != nil && shard.Count > 1 {
		return fmt.Sprintf("this is shard %d/%d: merge all shards for a verdict", shard.Index, shard.Count)
	}
	return ""
}

// caveats lists each way in which the verdict is about less than the whole contract.
func caveats(r *result.Report) []string {
	list := []string{shortfall(r), shardNote(r)}
	if r.Run.Selection != "" {
		list = append(list, "only the cases chosen by "+r.Run.Selection)
	}
	return slices.DeleteFunc(list, func(caveat string) bool { return caveat == "" })
}

// unvisited names the declared roles and pages that a whole run never compared.
func unvisited(r *result.Report) string {
	if len(r.Coverage.Unvisited) == 0 || scope.Explores(r) || len(caveats(r)) > 0 || len(withOutcome(r, result.Skipped)) > 0 {
		return ""
	}
	pairs := make([]string, len(r.Coverage.Unvisited))
	for i, pair := range r.Coverage.Unvisited {
		pairs[i] = pair.Page + " as " + pair.Role
	}
	return "no case visited " + briefList(pairs, 5) + ", so the tools declared there are unchecked."
}

// counts gives the closing line, and before it a line for the other outcomes if there are any.
func counts(r *result.Report) string {
	failed, flaky, outcomes := 0, 0, map[result.Outcome]int{}
	for _, c := range r.Cases {
		outcomes[c.Outcome]++
		if c.Outcome.Fails(r.Run.Strict) {
			failed++
		}
		if c.Flaky {
			flaky++
		}
	}
	var kinds, asides []string
	add := func(list *[]string, n int, text string) {
		if n > 0 {
			*list = append(*list, text)
		}
	}
	errs, warned := outcomes[result.Error], outcomes[result.Warn]
	add(&kinds, errs, english.Count(errs, "error")+" (could not be checked)")
	add(&kinds, flaky, fmt.Sprintf("%d flaky", flaky))
	if r.Run.Strict {
		add(&kinds, warned, english.Count(warned, "warning")+" under --strict")
	} else {
		add(&asides, warned, fmt.Sprintf("%d warned", warned))
	}
	add(&asides, outcomes[result.Known], fmt.Sprintf("%d known", outcomes[result.Known]))
	add(&asides, outcomes[result.NotApplicable], fmt.Sprintf("%d not applicable", outcomes[result.NotApplicable]))

	var before []string
	add(&before, len(asides), strings.Join(asides, ", "))
	add(&before, len(kinds), "among the failed: "+strings.Join(kinds, ", "))
	closing := []string{fmt.Sprintf("%d passed, %d failed", outcomes[result.Pass], failed)}
	add(&closing, outcomes[result.Skipped], fmt.Sprintf("%d skipped", outcomes[result.Skipped]))
	return strings.TrimPrefix(strings.Join(before, "; ")+"\n", "\n") + strings.Join(closing, ", ") + "\n"
}
