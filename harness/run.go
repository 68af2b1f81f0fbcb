package harness

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Run starts a session, runs a plan on its workers and stops the session again. Progress, which
// may be nil, hears of each case as it ends. An interrupted or broken run still gives a report.
func Run(ctx context.Context, plan *Plan, options Options, progress func(result.Case)) *result.Report {
	started, run := time.Now(), describeRun(plan.Contract, options)
	options.Watch = plan.Watch
	if options.Workers = cmp.Or(options.Workers, defaultWorkers(plan.Contract)); plan.More == nil {
		options.Workers = max(1, min(options.Workers, len(plan.Jobs())*max(1, plan.Repeat)))
	}

	var ended []result.Case
	known := plan.Known()
	session, err := Start(ctx, plan.Contract, options)
	if err == nil {
		run = session.Describe()
		err = safely(func() error {
			return session.runPlan(ctx, plan, func(job []Case, cases []result.Case) {
				ended = append(ended, cases...)
				result.Excuse(cases, known) // ended has its own copy, since a flaky case is never excused
				for i, c := range job {
					if progress != nil && plan.shows(c, cases[i]) {
						progress(cases[i])
					}
				}
			})
		})
		if err != nil {
			err = errors.New(session.secrets.Redact(err.Error()))
		}
		if left := session.Close(); left != nil {
			run.Notes = append(slices.Clone(run.Notes), "Left for the next run to remove: "+session.secrets.Redact(left.Error()))
		}
	}
	problem := ""
	run.Interrupted = ctx.Err() != nil
	if err != nil && ctx.Err() == nil {
		problem = err.Error()
	}
	report := plan.Report(run, ended, problem)
	report.Started, report.Seconds = started, time.Since(started).Seconds()
	return report
}

// runPlan runs round after round for as long as the plan grows, and returns the first failure of the environment.
func (s *Session) runPlan(ctx context.Context, plan *Plan, ended func([]Case, []result.Case)) (problem error) {
	for done := 0; done < len(plan.Cases) && ctx.Err() == nil; {
		round := plan.Cases[done:]
		done = len(plan.Cases)
		finished, err := s.runAll(ctx, slices.Repeat(jobsOf(round), max(1, plan.Repeat)), ended)
		if problem = cmp.Or(problem, err); finished && plan.More != nil {
			plan.More()
		}
	}
	return problem
}

// runAll hands jobs to the workers, and reports whether they got to all. It calls ended from one
// goroutine at a time, and returns the first failure of the environment.
func (s *Session) runAll(ctx context.Context, jobs [][]Case, ended func([]Case, []result.Case)) (finished bool, problem error) {
	queue := make(chan []Case, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)

	var mu sync.Mutex
	problems := make([]error, len(s.workers))
	var working sync.WaitGroup
	for i, w := range s.workers {
		step := func() error {
			job, taken := <-queue
			if !taken {
				return nil
			}
			cases, err := w.Run(ctx, job)
			mu.Lock()
			defer mu.Unlock()
			ended(job, cases)
			return err
		}
		working.Go(func() {
			for len(queue) > 0 && ctx.Err() == nil && w.mend(ctx) == nil {
				problems[i] = cmp.Or(problems[i], safely(step))
			}
			problems[i] = cmp.Or(problems[i], w.lost)
		})
	}
	working.Wait()
	return len(queue) == 0, cmp.Or(problems...)
}

// Run plays one job of a plan and judges each of its cases, in order. After them come the
// findings of the watching rules. The error is the environment's.
func (w *Worker) Run(ctx context.Context, job []Case) ([]result.Case, error) {
	s := w.session
	if job[0].NotApplicable != "" {
		return []result.Case{conclude(s.contract, s.options, job[0], nil)}, nil
	}
	started := time.Now()
	t := w.Begin(ctx, nil)
	t.play(job[0].Run)
	trial, evidence := t.End()
	omitRepeatedTools(evidence.Steps)

	var problem error
	if trial.Stopped != nil && trial.Stopped.Kind == Environment {
		problem = &Failure{Kind: Environment, Message: s.secrets.Redact(trial.Stopped.Message)}
	}
	cases := make([]result.Case, len(job))
	owner := max(0, slices.IndexFunc(job, func(c Case) bool { return c.ID() == c.Scenario }))
	for i, c := range job {
		own, failure := trial, trial.FirstFailure()
		if c.Judge != nil && problem == nil {
			failure = c.Judge(&own)
		}
		cases[i] = conclude(s.contract, s.options, c, failure)
		cases[i].Seconds = time.Since(started).Seconds()
		if failure == nil {
			cases[i].Message = own.Remark
		}
		if failure != nil && failure.Kind == Unreached && i != owner {
			cases[i].BlockedBy = c.Scenario
		}
		if i == owner || (failure != nil && failure.Kind != Unreached) {
			cases[i].Evidence = evidence
		}
		cases[i] = redact(&s.secrets, cases[i])
	}
	for i, finding := range trial.Findings {
		if finding.Outcome != result.Pass {
			finding.Watch.SeenIn, trial.Findings[i].Order = job[owner].ID(), job[0].order
		}
	}
	return slices.Concat(cases, trial.Findings), problem
}

// omitRepeatedTools keeps a report small: most steps leave the tools as they were.
func omitRepeatedTools(steps []result.Step) {
	var last []string
	for i, step := range steps {
		if step.Tools == nil || (last != nil && slices.Equal(step.Tools, last)) {
			steps[i].Tools = nil
		} else {
			last = step.Tools
		}
	}
}
