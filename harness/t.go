package harness

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"time"

	"github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// evidenceTimeout bounds the gathering of evidence from a page that may be stuck.
const evidenceTimeout = 2 * time.Second

// T is one running case: it makes actors, asserts with a Gomega of its own, and gathers evidence.
// It belongs to the goroutine that runs the case.
type T struct {
	gomega.Gomega
	// Contract is the contract under test.
	Contract *contract.Contract

	ctx    context.Context
	worker *Worker
	fail   func(message string)

	actors   []*Actor
	contexts []*browser.Context
	// latest is the actor that acted last, whose page a failure most likely concerns.
	latest *Actor
	// position and within belong to the step under way.
	position contract.Position
	within   time.Duration
	// given is what the case is setting up, while a failure would mean that it cannot be checked.
	given      string
	attempting bool
	// writes says that the case makes generated writes.
	writes bool
	// doubt says that something was prevented or refused, or that a request failed. An outage could be the cause.
	doubt    bool
	trial    Trial
	evidence result.Evidence
	observed Observed
}

// stopped unwinds a case that has failed.
type stopped struct{}

// Begin starts a case by hand; End must follow. The first failure is passed to fail, which must
// not return (Ginkgo's Fail is such a function).
func (w *Worker) Begin(ctx context.Context, fail func(message string)) *T {
	_ = w.mend(ctx) // Actor reports what cannot be mended
	t := &T{Contract: w.session.contract, ctx: ctx, worker: w, fail: fail}
	t.Gomega = gomega.NewGomega(func(message string, _ ...int) { t.Failf("%s", message) })
	return t
}

// play runs a case's function up to its first failure.
func (t *T) play(run func(*T)) {
	defer func() {
		switch cause := recover(); cause {
		case nil, stopped{}:
		default:
			t.trial.Stopped = &Failure{Kind: Unchecked, Message: fmt.Sprintf("the check itself panicked: %v\n%s", cause, debug.Stack())}
		}
	}()
	run(t)
	for _, a := range t.actors {
		a.endWatch()
	}
}

// End closes the case's actors and returns what came of it.
func (t *T) End() (Trial, result.Evidence) {
	if t.fail != nil && t.trial.Stopped == nil {
		t.fail = nil
		t.play(func(*T) {})
	}
	t.Dismiss()
	t.trial.Findings = t.findings()
	// What an outage has caused says nothing about the app, be it a failure or a refusal that was hoped for.
	doubt := t.doubt || t.trial.FirstFailure() != nil || slices.ContainsFunc(t.trial.Findings, func(c result.Case) bool { return c.Outcome != result.Pass })
	if outage := cmp.Or(t.worker.lost, t.worker.outage(t.ctx, doubt && t.worker.lost == nil)); outage != nil {
		t.trial, t.evidence.AppLog = Trial{Stopped: t.locate(outage)}, t.worker.app.Log()
	}
	if doubt && t.ctx.Err() != nil {
		t.trial = Trial{Stopped: t.locate(t.ctx.Err())} // there was no time to rule an outage out
	}
	return t.trial, t.evidence
}

// Dismiss closes the case's actors, which must not be used again. The case may go on with new ones.
func (t *T) Dismiss() {
	t.learnSecrets()
	for _, a := range t.actors {
		for _, h := range a.holds {
			h.record("released at the end")
		}
		exchanges, _ := a.main.Traffic(0)
		t.doubt = t.doubt || slices.ContainsFunc(exchanges, func(x browser.Exchange) bool { return x.Failed || x.Status >= http.StatusInternalServerError })
		if !a.unwatched {
			t.observed.Documents = append(t.observed.Documents, a.main.Documents()...)
			for _, popup := range a.main.Popups() {
				t.observed.Documents = append(t.observed.Documents, popup.Documents()...)
			}
			t.observed.Views = append(t.observed.Views, a.views)
		}
	}
	for _, used := range t.contexts {
		t.worker.retire(t.ctx, used)
	}
	t.actors, t.contexts, t.latest = nil, nil, nil
}

// Context ends when the run is interrupted.
func (t *T) Context() context.Context { return t.ctx }

// Redact masks the run's secrets in a text.
func (t *T) Redact(text string) string { return t.worker.session.secrets.Redact(text) }

// Remark sets the message that the case has if it passes.
func (t *T) Remark(format string, args ...any) { t.trial.Remark = fmt.Sprintf(format, args...) }

// Failf ends the case: the app did not do what was expected.
func (t *T) Failf(format string, args ...any) { t.Must(broken(format, args...)) }

// Must ends the case if err is not nil.
func (t *T) Must(err error) {
	if err == nil {
		return
	}
	failure := t.locate(err)
	if died := t.worker.app.Err(); died != nil {
		failure.Kind, failure.Message = Environment, died.Error()
	}
	if t.attempting && failure.Kind == Broken {
		t.doubt = true
		panic(attempted{failure})
	}
	if t.given != "" && failure.Kind == Broken {
		failure.Kind, failure.Message = Unchecked, fmt.Sprintf("could not %s: %s", t.given, failure.Message)
	}
	t.trial.Stopped = failure
	t.gatherEvidence()
	if t.fail != nil {
		t.fail(t.Redact(failure.Message))
	}
	panic(stopped{})
}

// wrongTools records a tool set that is not as declared. A planned case goes on, so that one stale
// tool does not hide what the rest of a journey would find.
func (t *T) wrongTools(err error) {
	failure := t.locate(err)
	if t.fail != nil || failure.Kind != Broken {
		t.Must(failure)
	}
	if t.given == "" && !t.attempting {
		t.trial.WrongTools = append(t.trial.WrongTools, failure)
		t.gatherEvidence()
	}
}

// locate classifies an error, and gives it the line of the step under way if it has none.
func (t *T) locate(err error) *Failure {
	failure := asFailure(err)
	if t.ctx.Err() != nil {
		failure = asFailure(context.Canceled)
	}
	if failure.Position.Line == 0 {
		failure.Position = t.position
	}
	return failure
}

func (t *T) gatherEvidence() {
	if steps := t.evidence.Steps; len(steps) > 0 {
		steps[len(steps)-1].Failed = true
	}
	t.evidence.AppLog = t.worker.app.Log()
	if t.latest == nil {
		return
	}
	t.learnSecrets()
	t.evidence.Console = t.latest.tab.Console()
	if t.evidence.Screenshot == nil {
		ctx, cancel := context.WithTimeout(t.ctx, evidenceTimeout)
		defer cancel()
		if t.latest.showsSecret(ctx) {
			return
		}
		t.evidence.Screenshot, _ = t.latest.tab.Screenshot(ctx) // a page that cannot be pictured has failed already
	}
}
