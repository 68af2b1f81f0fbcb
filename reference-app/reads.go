package workbench

import "net/http"

const pageSize = 20

// A service is the API of one domain.
type service struct {
	*App
	*domain
}

func (s service) list(r *http.Request, who session) (any, error) {
	query := r.URL.Query()
	l := listing{before: query.Get("before"), recentDrafts: query.Has("recent"), limit: pageSize + 1}
	if l.before != "" && (l.recentDrafts || !identifier.MatchString(l.before)) {
		return nil, invalidInput("before must be the id of a request, and cannot be combined with recent.")
	}
	if !who.readsEverything() {
		l.owner = who.userID
	}
	records, err := s.findAll(r.Context(), s.db, l)
	return map[string]any{"records": records[:min(len(records), pageSize)], "hasMore": len(records) > pageSize}, err
}

func (s service) get(r *http.Request, who session) (any, error) {
	return s.findVisible(r, who)
}

func (s service) validate(r *http.Request, who session) (any, error) {
	var input struct {
		ExpectedRevision int64 `json:"expectedRevision"`
	}
	if err := readBody(r, &input); err != nil {
		return nil, err
	}
	rec, err := s.findVisible(r, who)
	if err != nil {
		return nil, err
	}
	if err := s.requireDraftAt(rec, input.ExpectedRevision); err != nil {
		return nil, err
	}
	return s.review(r.Context(), s.db, rec)
}

// showReceipt says whether a command was applied: the receipt is null if it was not.
func (s service) showReceipt(r *http.Request, who session) (any, error) {
	// Read in this order, the record is never older than the receipt.
	found, err := s.findReceipt(r.Context(), s.db, r.PathValue("id"), r.PathValue("commandId"))
	if err != nil {
		return nil, err
	}
	rec, err := s.findVisible(r, who)
	return outcome{Receipt: found, Record: rec}, err
}

func (s service) findVisible(r *http.Request, who session) (record, error) {
	rec, err := s.find(r.Context(), s.db, r.PathValue("id"))
	if err != nil {
		return rec, err
	}
	return rec, s.guards.visible(who, rec)
}

func (s service) requireDraftAt(rec record, revision int64) error {
	if revision < 1 {
		return invalidInput("expectedRevision must be 1 or more.")
	}
	if err := s.guards.draft(rec); err != nil {
		return err
	}
	return s.guards.currentRevision(rec, revision)
}
