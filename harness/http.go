package harness

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
)

// CheckHTTP reports how the answer to a request, made with the actor's cookies and headers, differs
// from what is expected. A request that may write is sent only once.
func (a *Actor) CheckHTTP(check contract.HTTPCheck) error {
	if mayWrite(check) {
		return a.answersWith(check)
	}
	return a.eventually(func() error { return a.answersWith(check) })
}

func mayWrite(check contract.HTTPCheck) bool {
	method, _ := splitRequest(check.Request)
	return browser.IsWrite(method)
}

// splitRequest reads "METHOD PATH", or a path to GET.
func splitRequest(request string) (method, path string) {
	method, path, found := strings.Cut(request, " ")
	if !found || strings.ContainsAny(method, "/$") {
		return http.MethodGet, request
	}
	return strings.ToUpper(method), strings.TrimSpace(path)
}

// fetch sends a request with no body, and names it for messages.
func (a *Actor) fetch(request string) (name string, response Response, err error) {
	method, path := splitRequest(request)
	if path, err = a.Vars.Path(path); err != nil {
		return "", response, unchecked(err)
	}
	address, err := a.t.worker.resolve(path)
	if err != nil {
		return "", response, unchecked(err)
	}
	response, err = a.send(browser.Request{Method: method, URL: address.String(), Header: map[string]string{"Accept": "application/json, */*;q=0.8"}})
	return method + " " + path, response, err
}

func (r Response) succeeded() bool { return r.Status/100 == 2 }

// json parses the body as a browser does, which drops a byte-order mark.
func (r Response) json() (any, error) {
	return match.Decode([]byte(strings.TrimPrefix(r.Body, "\uFEFF")))
}

// sameAs takes no notice of the order of keys.
func (r Response) sameAs(other Response) bool {
	if r == other {
		return true
	}
	mine, err := r.json()
	theirs, otherErr := other.json()
	return r.Status == other.Status && errors.Join(err, otherErr) == nil && reflect.DeepEqual(mine, theirs)
}

func (a *Actor) answersWith(check contract.HTTPCheck) error {
	name, response, err := a.fetch(check.Request)
	switch {
	case err != nil:
		return err
	case check.Status != nil:
		err = differences("the status of "+name, match.ByMeaning(a.expected(check.Status.Value), response.Status))
	case !response.succeeded():
		err = broken("%s was answered with %d: %s", name, response.Status, a.quote(response.Body))
	}
	if err != nil {
		return err
	}
	failures := []error{nil, nil}
	if check.Body != nil {
		failures[0] = differences("the answer to "+name, match.ByMeaning(a.expected(check.Body.Value), strings.TrimSpace(response.Body)))
	}
	if check.JSON != nil {
		if value, err := response.json(); err != nil {
			failures[1] = broken("the answer to %s is not JSON: %s", name, a.quote(response.Body))
		} else {
			failures[1] = differences("the answer to "+name, match.Exactly(a.expected(check.JSON.Value), value))
		}
	}
	return joinFailures(failures)
}

// quote redacts before it shortens, since a cut secret would go unrecognised.
func (a *Actor) quote(text string) string { return match.Show(a.Redact(strings.TrimSpace(text))) }

// readState reads the endpoints of the contract's state.http.
func (a *Actor) readState() (responses []Response, err error) {
	for _, path := range a.t.Contract.State.HTTP {
		_, response, err := a.fetch(path)
		if err != nil {
			return nil, err
		}
		responses = append(responses, response)
	}
	return responses, nil
}

// changedState describes the endpoints that answer otherwise now. One that never answers the same
// twice shows nothing.
func (s *Stored) changedState(now *Stored) (changes []string, err error) {
	for i, path := range s.actor.t.Contract.State.HTTP {
		if s.http[i].sameAs(now.http[i]) {
			continue
		}
		name, again, err := s.actor.fetch(path)
		if err != nil {
			return nil, err
		}
		if !again.sameAs(now.http[i]) {
			return nil, unchecked(fmt.Errorf("%s answers differently each time, so it cannot stand in state.http", name))
		}
		changes = append(changes, "the answer to "+name+" changed")
	}
	return changes, nil
}

// unreadableState reports an endpoint whose refusal would look the same whatever was stored.
func (s *Stored) unreadableState() error {
	for i, response := range s.http {
		if !response.succeeded() {
			return unchecked(fmt.Errorf("cannot tell whether anything was stored: GET %s of state.http was answered with %d for %s",
				s.actor.t.Contract.State.HTTP[i], response.Status, s.actor.role))
		}
	}
	return nil
}
