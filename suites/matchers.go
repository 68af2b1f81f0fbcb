package suites

import (
	"errors"
	"fmt"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
)

// Fields is an expected object. It matches as a subset, and may hold variables and matchers such as "$gte".
type Fields = map[string]any

// Agreement names one fact and where each surface has it; see AgreeOn.
type Agreement = contract.Agreement

// HaveExactTools matches an actor whose settled page offers these tools and no others. The set
// then stays watched until the actor's next action.
func HaveExactTools(names ...string) types.GomegaMatcher {
	return check("have exactly the tools ["+strings.Join(names, ", ")+"]", func(a *harness.Actor) error { return a.CheckTools(names...) })
}

// BeAt matches an actor on a page of the contract, with exactly its role's tools. It sets the
// variables of the page's path.
func BeAt(page string) types.GomegaMatcher {
	return check("be at "+page, func(a *harness.Actor) error { return a.CheckAt(page) })
}

// HaveURL matches an actor whose address fits a path pattern.
func HaveURL(pattern string) types.GomegaMatcher {
	return check("have the address "+pattern, func(a *harness.Actor) error { return a.CheckURL(pattern) })
}

// Show matches an actor whose page shows a target.
func Show(target string) types.GomegaMatcher {
	return check("show "+target, func(a *harness.Actor) error { return a.CheckShows(target) })
}

// Hide matches an actor whose page does not show a target.
func Hide(target string) types.GomegaMatcher {
	return check("hide "+target, func(a *harness.Actor) error { return a.CheckHides(target) })
}

// ShowValue matches an actor whose page has a value or text at a target. A list stands for all matches.
func ShowValue(target string, expected any) types.GomegaMatcher {
	return check(fmt.Sprintf("show %v at %s", expected, target), func(a *harness.Actor) error { return a.CheckPage(target, expected) })
}

// HaveRows matches an actor for whom a query returns exactly as many rows as given, each matching.
func HaveRows(query string, rows ...Fields) types.GomegaMatcher {
	return check("have those rows for "+query, func(a *harness.Actor) error { return a.CheckRows(query, append([]Fields{}, rows...)) })
}

// HaveStatus matches an actor whose request, a path or "METHOD PATH", is answered with a status.
func HaveStatus(request string, status any) types.GomegaMatcher {
	return check(fmt.Sprintf("get the status %v for %s", status, request), func(a *harness.Actor) error {
		return a.CheckHTTP(contract.HTTPCheck{Request: request, Status: &contract.Value{Value: status}})
	})
}

// HaveJSON matches an actor whose request, a path or "METHOD PATH", succeeds with JSON that matches.
func HaveJSON(request string, expected any) types.GomegaMatcher {
	return check(fmt.Sprintf("get %v for %s", expected, request), func(a *harness.Actor) error {
		return a.CheckHTTP(contract.HTTPCheck{Request: request, JSON: &contract.Value{Value: expected}})
	})
}

// HaveStored matches an actor whose browser holds a value under a key. Nil means that the key is absent.
func HaveStored(area contract.Area, key string, expected any) types.GomegaMatcher {
	return check(fmt.Sprintf("have that value in %s %q", area, key), func(a *harness.Actor) error { return a.CheckStorage(area, key, expected) })
}

// HaveResult matches an answer that is no refusal and whose result matches.
func HaveResult(expected any) types.GomegaMatcher {
	return check(fmt.Sprintf("have the result %v", expected), func(a *harness.Answer) error {
		if err := a.CheckSucceeded(); err != nil {
			return err
		}
		return a.CheckResult(expected)
	})
}

// BeRefused matches an answer that is a refusal, with the code if one is given.
func BeRefused(code ...string) types.GomegaMatcher {
	return check("be refused", func(a *harness.Answer) error { return a.CheckRefused(strings.Join(code, "")) })
}

// AgreeOn matches an answer when its result, the page and the database report each fact alike.
func AgreeOn(facts ...Agreement) types.GomegaMatcher {
	return check("agree with the page and the database", func(a *harness.Answer) error { return a.Actor().CheckAgreement(a, facts...) })
}

// BeUnchanged matches the fingerprint from Actor.Stored when nothing stored has changed since.
func BeUnchanged() types.GomegaMatcher {
	return check("be unchanged", (*harness.Stored).CheckUnchanged)
}

// subject is something of the harness's that can keep the run's secrets out of a message.
type subject interface{ Redact(string) string }

// checkMatcher turns a check of the harness into a matcher. A check that could not be made is an
// error, so it passes neither To nor NotTo.
type checkMatcher[S subject] struct {
	claim   string
	check   func(S) error
	message string
}

func check[S subject](claim string, check func(S) error) types.GomegaMatcher {
	return &checkMatcher[S]{claim: claim, check: check}
}

func (m *checkMatcher[S]) Match(actual any) (bool, error) {
	s, ok := actual.(S)
	if !ok {
		return false, fmt.Errorf("only a %T can %s, not a %T", s, m.claim, actual)
	}
	err := m.check(s)
	if err == nil {
		m.message = s.Redact("Expected it not to " + m.claim)
		return true, nil
	}
	m.message = s.Redact(err.Error())
	if failure, ok := errors.AsType[*harness.Failure](err); ok && failure.Kind == harness.Broken {
		return false, nil
	}
	return false, errors.New(m.message)
}

func (m *checkMatcher[S]) FailureMessage(any) string { return m.message }

func (m *checkMatcher[S]) NegatedFailureMessage(any) string { return m.message }
