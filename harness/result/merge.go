package result

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Named is a report and where it came from.
type Named struct {
	Name string
	*Report
}

// Merge joins the reports of all the shards of one plan into the report of the whole.
func Merge(shards []Named) (*Report, error) {
	if err := checkShards(shards); err != nil {
		return nil, err
	}
	slices.SortFunc(shards, func(a, b Named) int { return a.Run.Shard.Index - b.Run.Shard.Index })
	first := shards[0]
	whole := &Report{Version: Version, Run: first.Run, Started: first.Started, Pages: first.Pages, Known: first.Known, Rules: map[string]Rule{}}
	whole.Run.Shard, whole.Run.Workers, whole.Run.Notes = nil, 0, nil
	var watched []Case
	for _, shard := range shards {
		for _, c := range shard.Cases {
			if c.Watch != nil {
				watched = append(watched, c)
			} else {
				whole.Cases = append(whole.Cases, c)
			}
		}
		maps.Copy(whole.Rules, shard.Rules)
		whole.Problem = cmp.Or(whole.Problem, shard.Problem)
		whole.Run.Browser, whole.Run.Database = cmp.Or(whole.Run.Browser, shard.Run.Browser), cmp.Or(whole.Run.Database, shard.Run.Database)
		whole.Run.Interrupted = whole.Run.Interrupted || shard.Run.Interrupted
		whole.Run.Workers += shard.Run.Workers
		whole.Seconds = max(whole.Seconds, shard.Seconds)
		if shard.Started.Before(whole.Started) {
			whole.Started = shard.Started
		}
		for _, note := range shard.Run.Notes {
			if !slices.Contains(whole.Run.Notes, note) {
				whole.Run.Notes = append(whole.Run.Notes, note)
			}
		}
	}
	slices.SortStableFunc(whole.Cases, func(a, b Case) int { return a.Order - b.Order })
	whole.Cases = append(whole.Cases, Fold(watched)...)
	whole.Judge()
	return whole, nil
}

func checkShards(shards []Named) error {
	if len(shards) == 0 {
		return errors.New("there is no shard to merge")
	}
	seen := map[int]string{}
	for _, each := range shards {
		shard, first := each.Run.Shard, shards[0]
		switch {
		case shard == nil || shard.Index < 1 || shard.Index > shard.Count:
			return fmt.Errorf("%s is not the report of a shard: make it with --shard", each.Name)
		case shard.Count != first.Run.Shard.Count:
			return fmt.Errorf("mismatched shards: %s is one of %d, and %s one of %d", first.Name, first.Run.Shard.Count, each.Name, shard.Count)
		case shard.Plan != first.Run.Shard.Plan:
			return fmt.Errorf("mismatched shards: %s and %s come from different contracts, flags or releases", first.Name, each.Name)
		case seen[shard.Index] != "":
			return fmt.Errorf("shard %d/%d is repeated: it is in %s and in %s", shard.Index, shard.Count, seen[shard.Index], each.Name)
		}
		seen[shard.Index] = each.Name
	}
	const listed = 10
	var missing []string
	for index, count := 1, shards[0].Run.Shard.Count; index <= count && len(missing) < listed; index++ {
		if seen[index] == "" {
			missing = append(missing, fmt.Sprintf("%d/%d", index, count))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("missing shards: %s", strings.Join(missing, ", "))
	}
	return nil
}
