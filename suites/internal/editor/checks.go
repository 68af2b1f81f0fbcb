package editor

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
)

// Answers holds the latest answers of the workflow's tools. Any may be nil.
type Answers struct {
	Read, Update, Prepare *harness.Answer
}

// Fact says where to compare a fact of the workflow, given some answers.
func (e *Editor) Fact(fact contract.Fact, answers Answers) harness.Fact {
	made := harness.Fact{Name: fact.Name, Page: fact.Page}
	for _, source := range []struct {
		surface, path string
		answer        *harness.Answer
	}{{"read tool", fact.Read, answers.Read}, {"update tool", fact.Update, answers.Update}, {"prepare tool", fact.Prepare, answers.Prepare}} {
		if source.path != "" && source.answer != nil {
			made.Known = append(made.Known, source.answer.Reading(source.surface, source.path))
		}
	}
	if fact.DB != "" {
		made.DB, made.Column = e.Workflow.Row, fact.DB
	}
	return made
}

// SavedFacts lists the facts of the saved record, as opposed to those of its review. A fact that
// prepare also reports may show only in the review, so its page counts only while it is visible.
func (e *Editor) SavedFacts(answers Answers) (facts []harness.Fact) {
	for _, fact := range e.Workflow.Facts {
		made := e.Fact(fact, answers)
		if len(made.Known) == 0 && made.DB == "" {
			continue
		}
		made.PageIfShown = fact.Prepare != ""
		facts = append(facts, made)
	}
	return facts
}

// MustAgree ends the case unless the read tool, the page and the database tell the same of the open record.
func (e *Editor) MustAgree(when string) {
	var answers Answers
	if e.Workflow.Read != nil {
		answers.Read = e.Request(e.Workflow.Read).Send()
		e.Must(when, answers.Read.CheckSucceeded())
	}
	if facts := e.SavedFacts(answers); len(facts) > 0 {
		e.T.Must(e.CheckFacts(when, facts...))
	}
}

// MustHideReview ends the case if a review shows.
func (e *Editor) MustHideReview(when string) {
	if e.Workflow.Prepare != nil && e.Workflow.Prepare.Shows != "" {
		e.Must(when, e.CheckHides(e.Workflow.Prepare.Shows))
	}
}

// MustCommitNothing ends the case if the record has been submitted.
func (e *Editor) MustCommitNothing(when string) {
	if commits := e.Commits(); len(commits) > 0 {
		e.T.Failf("%s, the record is submitted: commits has %s", when, match.Show(commits))
	}
}

// MustKeep ends the case unless the page still shows what it did.
func (e *Editor) MustKeep(when string, shown Typing) {
	for _, target := range slices.Sorted(maps.Keys(shown)) {
		if now := e.ReadAll(target); !reflect.DeepEqual(now, shown[target]) {
			e.T.Failf("%s, %s on the page went from %s to %s", when, target, showValues(shown[target]), showValues(now))
		}
	}
}

// MustStay ends the case if a fingerprint differs from an earlier one.
func (e *Editor) MustStay(when string, before, after any) {
	if !reflect.DeepEqual(before, after) {
		e.T.Failf("%s, the stored record changed\n  before: %s\n  after:  %s", when, match.Show(before), match.Show(after))
	}
}

// Must ends the case on an error, and says when that was.
func (e *Editor) Must(when string, err error) {
	if err != nil {
		e.T.Must(fmt.Errorf("%s: %w", when, err))
	}
}

func showValues(values []any) string {
	if len(values) == 1 {
		return match.Show(values[0])
	}
	return match.Show(values)
}
