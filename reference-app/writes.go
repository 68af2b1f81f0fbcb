package workbench

import (
	"database/sql"
	"encoding/json"
	"net/http"
	"time"
)

// An outcome is what became of a command, with the record as it is now.
type outcome struct {
	Receipt *receipt `json:"receipt"`
	Record  record   `json:"record"`
}

func (s service) create(r *http.Request, who session) (any, error) {
	if err := s.guards.writer(who); err != nil {
		return nil, err
	}
	return s.insert(r.Context(), s.db, who.userID)
}

// update commits a change together with its receipt. A repeat of the command gets
// that receipt, although the revision it expects is old by then.
func (s service) update(r *http.Request, who session) (any, error) {
	var command struct {
		ExpectedRevision int64          `json:"expectedRevision"`
		CommandID        string         `json:"commandId"`
		Patch            map[string]any `json:"patch"`
	}
	if err := readBody(r, &command); err != nil {
		return nil, err
	}
	if !identifier.MatchString(command.CommandID) {
		return nil, invalidInput("commandId must be 1 to 64 letters, digits, hyphens or underscores.")
	}
	patch, err := s.parsePatch(command.Patch)
	if err != nil {
		return nil, err
	}
	canonical, err := json.Marshal(command)
	if err != nil {
		return nil, err
	}
	fingerprint := digest(string(canonical))

	var result outcome
	err = s.write(r, who, func(tx *sql.Tx, rec record) error {
		earlier, err := s.findReceipt(r.Context(), tx, rec.ID, command.CommandID)
		if err != nil {
			return err
		}
		if earlier != nil {
			result = outcome{Receipt: earlier, Record: rec}
			return s.guards.sameCommand(*earlier, fingerprint)
		}
		if err := s.requireDraftAt(rec, command.ExpectedRevision); err != nil {
			return err
		}
		if result.Record, err = s.applyPatch(r.Context(), tx, rec.ID, patch); err != nil {
			return err
		}
		result.Receipt = &receipt{CommandID: command.CommandID, Revision: result.Record.Revision, fingerprint: fingerprint}
		return s.insertReceipt(r.Context(), tx, rec.ID, *result.Receipt)
	})
	return result, err
}

// submit commits only what the person reviewed: the same revision under the same policy.
func (s service) submit(r *http.Request, who session) (any, error) {
	var reviewed struct {
		ExpectedRevision int64  `json:"expectedRevision"`
		PolicyVersion    string `json:"policyVersion"`
	}
	if err := readBody(r, &reviewed); err != nil {
		return nil, err
	}
	var submitted record
	err := s.write(r, who, func(tx *sql.Tx, rec record) error {
		if err := s.requireDraftAt(rec, reviewed.ExpectedRevision); err != nil {
			return err
		}
		current, err := s.review(r.Context(), tx, rec)
		if err != nil {
			return err
		}
		if err := s.guards.currentPolicy(current, reviewed.PolicyVersion); err != nil {
			return err
		}
		if err := s.guards.submittable(current); err != nil {
			return err
		}
		submitted, err = s.insertSubmission(r.Context(), tx, rec.ID, current, who.userID, s.now().UTC().Format(time.RFC3339))
		return err
	})
	return submitted, err
}

// write runs change in a transaction that has locked the request's record, if who may change it.
func (s service) write(r *http.Request, who session, change func(*sql.Tx, record) error) error {
	if err := s.guards.writer(who); err != nil {
		return err
	}
	return inTransaction(r.Context(), s.db, func(tx *sql.Tx) error {
		rec, err := s.lock(r.Context(), tx, r.PathValue("id"))
		if err != nil {
			return err
		}
		if err := s.guards.visible(who, rec); err != nil {
			return err
		}
		return change(tx, rec)
	})
}
