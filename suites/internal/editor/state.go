package editor

import (
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
)

// revisionKeys are where a row or a read has its revision, when no fact says.
var revisionKeys = []string{"revision", "version"}

// HasRevision reports whether the workflow's records have a revision.
func HasRevision(w *contract.Workflow) bool {
	return w.Revision != "" || (w.Update != nil && Uses(w.Update, "revision")) || (w.Prepare != nil && Uses(w.Prepare, "revision"))
}

// Revision returns the record's current revision, from the most independent surface that has it:
// the database, then the read tool, then the page.
func (e *Editor) Revision() (revision any) {
	fact, _ := e.Workflow.Fact(e.Workflow.Revision)
	e.T.Given("find the record's revision", func() {
		switch {
		case fact.DB != "":
			revision = e.Row()[fact.DB]
		case fact.Read != "":
			revision, _ = e.RequestAt(e.Workflow.Read, nil).Succeed().Select(fact.Read)
		case fact.Page != "":
			revision = match.FromText(e.Read(fact.Page))
		default:
			revision = e.guessRevision()
		}
		if revision == nil {
			e.T.Failf("no surface has one: give the workflow a fact named revision, with its db, read or page")
		}
	})
	return revision
}

func (e *Editor) guessRevision() any {
	for _, key := range revisionKeys {
		if revision := e.Row()[key]; revision != nil {
			return revision
		}
	}
	if e.Workflow.Read == nil {
		return nil
	}
	answer := e.RequestAt(e.Workflow.Read, nil).Succeed()
	for _, key := range revisionKeys {
		if found, _ := answer.Select("$.." + key); found != nil && len(found.([]any)) == 1 {
			return found.([]any)[0]
		}
	}
	return nil
}

// ShowsRevision reports whether the page shows a revision. Known is false if the workflow does not say where.
func (e *Editor) ShowsRevision(revision any) (shows, known bool) {
	fact, _ := e.Workflow.Fact(e.Workflow.Revision)
	if fact.Page == "" {
		return false, false
	}
	return match.Same(e.ReadAll(fact.Page), []any{revision}), true
}

// Row returns the record's row, or nil if the workflow has no query for it.
func (e *Editor) Row() map[string]any {
	if e.Workflow.Row == "" {
		return nil
	}
	rows := e.Query(e.Workflow.Row)
	if len(rows) != 1 {
		e.T.Given("find the record's row", func() { e.T.Failf("%q returns %d rows, and must return one", e.Workflow.Row, len(rows)) })
	}
	return rows[0]
}

// Commits returns the rows that submitting the record has added.
func (e *Editor) Commits() []map[string]any {
	if e.Workflow.Commits == "" {
		return nil
	}
	return e.Query(e.Workflow.Commits)
}

// Kept is what is stored of the record: its row, or else its facts as a newly opened tab has them.
// The open page is no witness, since its tools may only repeat its own copy.
func (e *Editor) Kept() any {
	if e.Workflow.Row != "" {
		return e.Row()
	}
	witness := e.Witness()
	kept := map[string]any{"record": witness.Fingerprint()}
	var answers Answers
	if e.Workflow.Read != nil {
		answers.Read = witness.Request(e.Workflow.Read).Succeed()
	}
	for _, fact := range e.Workflow.Facts {
		switch {
		case fact.Read != "":
			kept[fact.Name], _ = answers.Read.Select(fact.Read)
		case fact.Page != "" && fact.Prepare == "" && witness != e:
			kept[fact.Name] = witness.ReadAll(fact.Page)
		}
	}
	return kept
}

// Witness opens the record in a new tab. An app that keeps its records in one tab's memory has only that tab.
func (e *Editor) Witness() *Editor {
	witness := e
	_ = e.T.Attempt(func() { witness = e.InAnotherTab() })
	return witness
}

// Fingerprint is the cheapest thing that changes with the record: its row, or else its revision,
// or else what the read tool says. It is nil if the workflow gives none of these.
func (e *Editor) Fingerprint() any {
	w := e.Workflow
	switch {
	case w.Row != "":
		return e.Row()
	case HasRevision(w):
		return e.Revision()
	case w.Read != nil:
		return e.Request(w.Read).Succeed().Result
	}
	return nil
}

// FingerprintOf is Fingerprint for a record that need not be the open one, so it reads only the database.
func (e *Editor) FingerprintOf(r *Record) any {
	defer e.Use(e.Record)
	e.Use(r)
	return e.Row()
}

// Appearance is what the page shows of the record: its facts and the fields that edit fills.
func (e *Editor) Appearance() Typing {
	shown := e.Typing()
	for _, fact := range e.Workflow.Facts {
		if fact.Page != "" {
			shown[fact.Page] = e.ReadAll(fact.Page)
		}
	}
	return shown
}
