package explore

import (
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

// invariants are what must hold after every move. Each ends the case through the catalogue's own checks.
var invariants = []struct {
	name  string
	check func(*walker)
}{
	// This comes first, since a submitted record also loses its tools.
	{"nothing is committed except by the submit steps", (*walker).checkCommits},
	{"the tools are exactly those of this role and page", (*walker).checkTools},
	{"a visible review belongs to the open record's saved revision", (*walker).checkReview},
	{"tool, page and database agree", (*walker).checkAgreement},
}

func (w *walker) check() *alarm {
	if w.confused {
		return nil
	}
	for _, invariant := range invariants {
		if failure := w.t.Attempt(func() { invariant.check(w) }); failure != nil {
			return &alarm{invariant.name, failure, w.actor.Where()}
		}
	}
	return nil
}

func (w *walker) checkTools() {
	// The contract declares an editor's tools for a draft at rest. An app may withdraw some at other times.
	if r := w.open; r != nil && (r.submitted || r.lost || len(w.flights) > 0) {
		return
	}
	if w.open == nil && slices.ContainsFunc(w.t.Contract.Workflows, func(flow contract.Workflow) bool { return flow.Page == w.page }) && len(w.actor.Tools()) == 0 {
		return
	}
	var claiming []string
	for _, page := range w.pages {
		if slices.Contains(w.t.Contract.RolesOn(page), w.actor.Role()) {
			claiming = append(claiming, page.Name)
		}
	}
	if len(claiming) > 0 {
		w.t.Must(w.actor.CheckAt(claiming[0], claiming[1:]...))
	}
	if w.actor.Role() == contract.Anonymous {
		w.t.Must(w.actor.Check(w.strangerHasNoPrivateTool))
	}
}

// strangerHasNoPrivateTool holds on every page, declared or not.
func (w *walker) strangerHasNoPrivateTool() error {
	for _, tool := range w.actor.Tools() {
		if w.t.Contract.IsForRolesAlone(tool.Name) {
			return &harness.Failure{Message: "someone who is signed out is offered " + tool.Name + ", " + w.actor.Provenance(tool)}
		}
	}
	return nil
}

func (w *walker) checkCommits() {
	for _, r := range w.records {
		if !r.submitted {
			r.use().MustCommitNothing("with no submit steps taken")
		}
	}
}

func (w *walker) checkReview() {
	r := w.open
	if r == nil || r.submitted || !w.reviewing {
		return
	}
	e := r.use()
	switch {
	case r.typed != nil:
		e.MustHideReview("with unsaved edits")
	case r.review == nil:
		e.MustHideReview("though no prepare of this record has succeeded")
	case !w.isAtRest(r):
	case !match.Same(r.reviewed, e.Fingerprint()):
		e.MustHideReview("though the record has changed since it was prepared")
	default:
		var facts []harness.Fact
		for _, fact := range e.Workflow.Facts {
			if fact.Prepare != "" && fact.Page != "" {
				facts = append(facts, e.Fact(fact, editor.Answers{Prepare: r.review}))
			}
		}
		w.t.Must(e.CheckFacts("in the review", facts...))
	}
}

func (w *walker) checkAgreement() {
	r := w.open
	if r == nil || r.submitted || !w.isAtRest(r) {
		return
	}
	e := r.use()
	// The page comes first, since a read may make it catch up.
	w.t.Must(e.CheckFacts("with nothing in flight", e.SavedFacts(editor.Answers{})...))
	// An app may make a read wait for a held prepare.
	if read := e.Workflow.Read; read != nil && e.Offers(read) && len(w.flights) == 0 {
		e.MustAgree("with nothing in flight")
	}
}

// unchecked names, a line each, the invariants for which a workflow lacks the key.
func unchecked(c *contract.Contract) (lines string) {
	for _, flow := range c.Workflows {
		for _, need := range []struct {
			met       bool
			what, key string
		}{
			{flow.Commits != "", "that nothing is committed", "commits"},
			{flow.Prepare == nil || flow.Prepare.Shows != "", "reviews", "prepare.shows"},
			{len(flow.Facts) > 0, "that the surfaces agree", "facts"},
		} {
			if !need.met {
				lines += fmt.Sprintf("\nnot checked: %s, which needs workflows.%s.%s", need.what, flow.Name, need.key)
			}
		}
	}
	return lines
}
