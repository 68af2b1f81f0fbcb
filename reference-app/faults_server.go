package workbench

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"io"
	"net/http"
)

// Everything in this file is wrong on purpose. Copy none of it.

// A serverFault takes over one route of each domain.
type serverFault struct {
	route   string
	handler func(service) endpoint
}

const (
	updateRoute   = "PATCH /api/%s/{id}"
	validateRoute = "POST /api/%s/{id}/validate"
	submitRoute   = "POST /api/%s/{id}/submit"
	receiptRoute  = "GET /api/%s/{id}/receipts/{commandId}"
)

var serverFaults = map[string]serverFault{
	"recheck-misses-receipt": {receiptRoute, func(s service) endpoint {
		return s.signedIn(func(r *http.Request, who session) (any, error) {
			rec, err := s.findVisible(r, who)
			return outcome{Record: rec}, err
		})
	}},
	"skip-policy-findings": {validateRoute, func(s service) endpoint {
		lenient, inspect := *s.domain, s.inspect
		lenient.inspect = func(in *inspection) {
			inspect(in)
			in.requirements = []finding{}
		}
		s.domain = &lenient
		return s.signedIn(s.validate)
	}},
	"validate-ignores-revision": {validateRoute, func(s service) endpoint {
		s.guards.currentRevision = anyRevision
		return s.signedIn(s.validate)
	}},
	"prepare-submitted-request": {validateRoute, func(s service) endpoint {
		s.guards.draft = func(record) error { return nil }
		return s.signedIn(s.validate)
	}},
	"update-ignores-revision": {updateRoute, func(s service) endpoint {
		s.guards.currentRevision = anyRevision
		return s.signedIn(s.update)
	}},
	"advance-revision-twice":   {updateRoute, func(s service) endpoint { return s.signedIn(s.updateAndWriteAgain(false)) }},
	"reapply-repeated-command": {updateRoute, func(s service) endpoint { return s.signedIn(s.updateAndWriteAgain(true)) }},
	"let-observer-write": {updateRoute, func(s service) endpoint {
		s.guards.writer = func(session) error { return nil }
		return s.signedIn(s.update)
	}},
	"let-anonymous-write": {updateRoute, func(s service) endpoint {
		return func(w http.ResponseWriter, r *http.Request) (any, error) {
			if tokenHash(r) == "" {
				return s.update(r, session{userID: "traveler", Role: "traveler"})
			}
			return s.signedIn(s.update)(w, r)
		}
	}},
	"submit-ignores-revision": {submitRoute, func(s service) endpoint {
		s.guards.currentRevision = anyRevision
		return s.signedIn(s.submit)
	}},
	"submit-ignores-policy": {submitRoute, func(s service) endpoint {
		s.guards.currentPolicy = func(review, string) error { return nil }
		return s.signedIn(s.submit)
	}},
}

func anyRevision(record, int64) error { return nil }

// updateAndWriteAgain applies a patch once too often: for a repeated command, or else for a new one.
func (s service) updateAndWriteAgain(onRepeat bool) func(*http.Request, session) (any, error) {
	return func(r *http.Request, who session) (any, error) {
		var body bytes.Buffer
		r.Body = io.NopCloser(io.TeeReader(r.Body, &body))
		repeated, watched := false, *s.App
		watched.guards.sameCommand = func(earlier receipt, fingerprint string) error {
			repeated = true
			return s.guards.sameCommand(earlier, fingerprint)
		}
		answer, err := service{App: &watched, domain: s.domain}.update(r, who)
		if err != nil || repeated != onRepeat {
			return answer, err
		}
		var command struct{ Patch map[string]any }
		if err := json.Unmarshal(body.Bytes(), &command); err != nil {
			return nil, err
		}
		patch, err := s.parsePatch(command.Patch)
		if err != nil {
			return nil, err
		}
		result := answer.(outcome)
		err = s.write(r, who, func(tx *sql.Tx, rec record) (err error) {
			result.Record, err = s.applyPatch(r.Context(), tx, rec.ID, patch)
			return err
		})
		result.Receipt.Revision = result.Record.Revision
		return result, err
	}
}
