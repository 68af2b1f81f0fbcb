// Package explore treats a contract as a model, and searches for a sequence of moves that nobody
// wrote down and that breaks what must always hold. It shrinks what it finds to a replay.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

const (
	// DefaultFor is the budget when none is given.
	DefaultFor = 30 * time.Second
	// walksInRound run side by side, and learn from one another only when all have ended.
	walksInRound = 8
)

// Config bounds an exploration. It stops at whichever of Steps and For comes first; shrinking takes what it needs.
type Config struct {
	Seed  uint64
	Steps int
	For   time.Duration
	// Out is the folder in which a failing sequence is saved. If it is empty, none is.
	Out string
	// Progress, which may be nil, is told a line of news after each round.
	Progress func(string)
}

// explorer plans round after round of cases: walks until one raises an alarm, then shorter and
// shorter replays of it, and last the one case that the report shows.
type explorer struct {
	Config
	plan  *harness.Plan
	moves []*move
	// deadline counts from the first walk, so that a slow start of the app does not use up the budget.
	deadline func() time.Time
	coverage coverage
	walks    *walks

	// round holds the trials that are being run. firstAlarm is the index of the earliest that has
	// raised one, after which the later ones need not go on.
	round      []*trial
	firstAlarm atomic.Int64
	found      *trial
	shrinker   *shrinker
	// erred says that a trial could not be taken to its end.
	erred    bool
	finished bool
	said     string
}

// Run explores a contract's app.
func Run(ctx context.Context, c *contract.Contract, config Config, options harness.Options) (*result.Report, error) {
	if config.Steps == 0 {
		config.For = cmp.Or(config.For, DefaultFor)
	}
	x := &explorer{Config: config, plan: harness.NewPlan(c, []harness.Rule{Rule}), moves: movesOf(c)}
	x.deadline = sync.OnceValue(func() time.Time { return time.Now().Add(config.For) })
	x.walks = newWalks(c, x.moves, config.Seed)
	x.coverage = coverage{Exploration: result.Exploration{Seed: config.Seed}, states: map[result.State]int{}, transitions: map[result.Transition]int{}}
	x.plan.More = x.more
	x.planWalks()

	report := harness.Run(ctx, x.plan, options, func(c result.Case) { x.erred = x.erred || c.Outcome == result.Error })
	if x.found != nil {
		x.keepFinding(report)
	}
	// The walks are not among the report's cases, so the exploration is its only account of coverage.
	report.Exploration, report.Coverage = &x.coverage.Exploration, result.Coverage{Uncalled: []string{}, Unvisited: []result.Pair{}}
	for i := range report.Cases {
		report.Cases[i].Rerun = options.Command
	}
	if x.found == nil {
		return report, nil
	}
	report.Exploration.Sequence = x.found.taken
	return report, x.saveReplay(report)
}

// keepFinding reports the failure as it stands if the run ended before that was shrunk and confirmed.
func (x *explorer) keepFinding(report *result.Report) {
	if slices.ContainsFunc(report.Cases, func(c result.Case) bool { return c.Outcome == result.Fail }) {
		return
	}
	id := Rule.ID + "/" + x.name()
	report.Cases = slices.DeleteFunc(report.Cases, func(c result.Case) bool { return c.ID == id || c.Outcome == result.Skipped })
	report.Cases = append(report.Cases, result.Case{
		ID: id, Rule: Rule.ID, Profile: Rule.Profile, Outcome: result.Fail, Fix: Rule.Fix,
		Message: x.found.failure().Message + "\nThe run ended before these moves were confirmed, and fewer may do.",
	})
	report.Judge()
}

// name is that of the case that gives the verdict.
func (x *explorer) name() string { return fmt.Sprint("seed ", x.Seed) }

func (x *explorer) more() {
	switch {
	case x.finished:
	case x.shrinker != nil:
		x.shrink()
	default:
		x.learn()
		if x.found != nil {
			x.shrinker = newShrinker(x.found.made())
			x.round = nil
			x.shrink()
		} else if !x.planWalks() {
			x.finish()
		}
	}
}

// learn takes in a round of walks, up to the first that raised an alarm.
func (x *explorer) learn() {
	for _, walk := range x.round {
		if x.found != nil || len(walk.states) == 0 {
			continue
		}
		x.coverage.add(walk.states, walk.taken)
		for key, count := range walk.tried {
			x.walks.tried[key] += count
		}
		if walk.alarm != nil {
			x.found = walk
		}
	}
	x.say(x.coverage.String())
}

// planWalks plans the next round, and reports whether the budget allowed one that can get anywhere.
func (x *explorer) planWalks() bool {
	stuck := len(x.round) > 0 && !slices.ContainsFunc(x.round, func(walk *trial) bool { return len(walk.taken) > 0 })
	left := x.Steps - x.coverage.Moves
	if x.Steps == 0 {
		left = math.MaxInt
	}
	if stuck || x.erred || left <= 0 || (len(x.round) > 0 && x.isOverdue()) {
		return false
	}
	x.begin()
	for left > 0 && len(x.round) < walksInRound {
		planned := x.walks.next()
		each, length := &trial{role: planned.role, tried: planned.tried}, min(left, planned.length)
		left -= length
		x.add(fmt.Sprint("walk ", x.walks.made), each, func(w *walker) *move {
			if len(each.taken) == length || x.isOverdue() {
				return nil
			}
			return planned.next(w)
		})
	}
	return true
}

func (x *explorer) isOverdue() bool {
	return x.For > 0 && time.Until(x.deadline()) < 0
}

func (x *explorer) begin() {
	x.round = nil
	x.firstAlarm.Store(math.MaxInt64)
}

// add plans one trial of the round. It ends early once an earlier one has raised the alarm that is looked for.
func (x *explorer) add(name string, each *trial, next func(*walker) *move) {
	index := int64(len(x.round))
	x.round = append(x.round, each)
	x.plan.Add(Rule.ID, harness.Case{Name: name, Scout: true, Run: func(t *harness.T) {
		if x.firstAlarm.Load() < index {
			return
		}
		each.take(t, func(w *walker) *move {
			if x.firstAlarm.Load() < index {
				return nil
			}
			return next(w)
		})
		for first := x.firstAlarm.Load(); x.counts(each) && index < first && !x.firstAlarm.CompareAndSwap(first, index); {
			first = x.firstAlarm.Load()
		}
	}})
}

// counts reports whether a trial raised an alarm of the kind that is looked for.
func (x *explorer) counts(each *trial) bool {
	return each.alarm != nil && (x.found == nil || each.alarm.invariant == x.found.alarm.invariant)
}

// shrink takes in a round of shorter sequences, and plans the next.
func (x *explorer) shrink() {
	for _, candidate := range x.round {
		if x.counts(candidate) {
			x.found = candidate
			x.shrinker.accept(candidate.made())
			break
		}
		x.shrinker.refute(candidate.given)
	}
	x.say("shrinking a failure: " + english.Count(len(x.found.taken), "move"))
	x.begin()
	for _, candidate := range x.shrinker.propose() {
		x.add("shrinking", &trial{role: candidate.role, given: candidate}, following(x.moves, candidate.moves))
	}
	if len(x.round) == 0 {
		x.finish()
	}
}

// finish plans the case that gives the verdict. For a failure, it takes the shrunk sequence once more.
func (x *explorer) finish() {
	x.finished = true
	x.plan.Add(Rule.ID, harness.Case{Name: x.name(), Run: func(t *harness.T) {
		if x.found != nil {
			again := &trial{role: x.found.role}
			if again.take(t, following(x.moves, x.found.taken)); again.alarm != nil {
				t.Must(again.failure())
			}
			t.Failf("%s\nThe same moves did not fail when taken again, so the app does not always behave alike.", x.found.failure().Message)
		}
		if x.erred {
			t.Must(&harness.Failure{Kind: harness.Unreached, Message: "a walk ended in an error, so the search stopped after " + english.Count(x.coverage.Moves, "move")})
		}
		for _, flow := range x.plan.Contract.Workflows {
			editor.New(t, &flow) // where it may not write, the search was only partly made
		}
		if x.coverage.Moves == 0 && x.isOverdue() {
			t.Must(&harness.Failure{Kind: harness.Unchecked, Message: fmt.Sprintf("the budget of %s ran out before the first move", x.For)})
		}
		if x.coverage.Moves == 0 {
			t.Must(&harness.Failure{Kind: harness.Unchecked, Message: "no move could be made: the contract needs a page whose path has no variable, or a workflow"})
		}
		t.Remark("%s%s%s", &x.coverage, x.coverage.unreached(x.plan.Contract), unchecked(x.plan.Contract))
	}})
}

func (x *explorer) say(news string) {
	if x.Progress != nil && news != x.said {
		x.Progress(news)
	}
	x.said = news
}
