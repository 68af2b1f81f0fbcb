package workbench

import (
	"crypto/subtle"
	"net/http"
)

// guards are the server's checks, one for each reason to refuse a request.
// The client makes some of the same checks, but only these protect the data.
type guards struct {
	csrf            func(*http.Request, session) error
	visible         func(session, record) error
	writer          func(session) error
	draft           func(record) error
	currentRevision func(current record, expected int64) error
	currentPolicy   func(current review, reviewed string) error
	submittable     func(review) error
	sameCommand     func(earlier receipt, fingerprint string) error
}

func standardGuards() guards {
	return guards{
		csrf:            requireCSRFToken,
		visible:         requireVisible,
		writer:          requireWriter,
		draft:           requireDraft,
		currentRevision: requireCurrentRevision,
		currentPolicy:   requireCurrentPolicy,
		submittable:     requireSubmittable,
		sameCommand:     requireSameCommand,
	}
}

func requireCSRFToken(r *http.Request, who session) error {
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return nil
	}
	if subtle.ConstantTimeCompare([]byte(r.Header.Get(csrfHeader)), []byte(who.CSRFToken)) != 1 {
		return refuse(http.StatusForbidden, "FORBIDDEN", "The CSRF token is missing or from another sign-in. Reload the page.")
	}
	return nil
}

func requireVisible(who session, rec record) error {
	if rec.Owner != who.userID && !who.readsEverything() {
		return errNotFound
	}
	return nil
}

func requireWriter(who session) error {
	if who.Role != "traveler" {
		return refuse(http.StatusForbidden, "FORBIDDEN", "Only a traveler can change requests.")
	}
	return nil
}

func requireDraft(rec record) error {
	if rec.Status != "draft" {
		return refuse(http.StatusConflict, "NOT_EDITABLE", "This request has been submitted.")
	}
	return nil
}

func requireCurrentRevision(current record, expected int64) error {
	if current.Revision != expected {
		return refuse(http.StatusConflict, "REVISION_CONFLICT", "The draft is at revision %d, not %d.", current.Revision, expected)
	}
	return nil
}

func requireCurrentPolicy(current review, reviewed string) error {
	if current.PolicyVersion != reviewed {
		return refuse(http.StatusConflict, "POLICY_CHANGED", "The policy is now %s. Review the request again.", current.PolicyVersion)
	}
	return nil
}

func requireSubmittable(current review) error {
	if !current.CanSubmit {
		return invalidInput("The request cannot be submitted: %s", current.FieldIssues[0].Message)
	}
	return nil
}

func requireSameCommand(earlier receipt, fingerprint string) error {
	if earlier.fingerprint != fingerprint {
		return invalidInput("commandId %s was already used for a different update.", earlier.CommandID)
	}
	return nil
}
