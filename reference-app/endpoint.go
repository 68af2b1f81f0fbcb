package workbench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
)

const maxBodyBytes = 16 << 10

// A refusal is an answer the caller can act on. A refused request stores nothing.
type refusal struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *refusal) Error() string { return r.Code + ": " + r.Message }

func refuse(status int, code, format string, args ...any) *refusal {
	return &refusal{status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

func invalidInput(format string, args ...any) error {
	return refuse(http.StatusBadRequest, "INVALID_INPUT", format, args...)
}

// Another person's record gets the same answer as one that does not exist.
var errNotFound = refuse(http.StatusNotFound, "NOT_FOUND", "There is no such request.")

// An endpoint answers with JSON: its result, or {"error": {"code", "message"}}.
type endpoint func(http.ResponseWriter, *http.Request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	body, err := e(w, r)
	if err != nil {
		refused, ok := errors.AsType[*refusal](err)
		if !ok {
			if r.Context().Err() == nil {
				slog.Error("request failed", "route", r.Pattern, "error", err)
			}
			refused = refuse(http.StatusInternalServerError, "UNAVAILABLE", "The server could not finish the request.")
		}
		w.WriteHeader(refused.status)
		body = map[string]*refusal{"error": refused}
	}
	_ = json.NewEncoder(w).Encode(body) // It fails only when the caller has gone.
}

// readBody decodes exactly one JSON value and refuses keys that into lacks.
func readBody(r *http.Request, into any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(http.StatusRequestEntityTooLarge, "INVALID_INPUT", "The body is over %d bytes.", maxBodyBytes)
	}
	if err != nil {
		return invalidInput("The body is not the expected JSON: %v.", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return invalidInput("The body continues after its JSON value.")
	}
	return nil
}
