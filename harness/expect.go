package harness

import (
	"cmp"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
)

// checkExpectations reports everything in a step's expect that does not hold. What the page and
// the database show must hold at one and the same time.
func (a *Actor) checkExpectations(expect *contract.Expect, answer *Answer, before *Stored) error {
	var failures []error
	if expect.Result != nil {
		failures = append(failures, at(expect.Result.Position, answer.CheckResult(expect.Result.Value)))
	}
	failures = append(failures, a.eventually(func() error { return a.checkSurfaces(expect) }))
	if len(expect.Agree) > 0 {
		failures = append(failures, at(expect.Agree[0].Position, a.CheckAgreement(answer, expect.Agree...)))
	}
	if before != nil {
		failures = append(failures, at(expect.Position, before.check(*expect.Unchanged)))
	}
	for _, check := range expect.HTTP {
		if mayWrite(check) {
			failures = append(failures, at(check.Position, a.CheckHTTP(check)))
		}
	}
	return joinFailures(failures)
}

func (a *Actor) checkSurfaces(expect *contract.Expect) error {
	var failures []error
	if expect.URL != nil {
		failures = append(failures, at(expect.URL.Position, a.atURL(expect.URL.Value)))
	}
	for _, target := range expect.Shows {
		failures = append(failures, at(expect.Position, a.shows(target, true)))
	}
	for _, target := range expect.Hides {
		failures = append(failures, at(expect.Position, a.shows(target, false)))
	}
	for _, field := range expect.Page {
		failures = append(failures, at(field.Position, a.pageHas(field.Target, field.Value)))
	}
	for _, query := range expect.SQL {
		failures = append(failures, at(query.Position, a.rowsAre(query.Query, query.Rows)))
	}
	for _, check := range expect.HTTP {
		if !mayWrite(check) {
			failures = append(failures, at(check.Position, a.answersWith(check)))
		}
	}
	for _, check := range expect.Storage {
		failures = append(failures, at(check.Position, a.stores(check.Area, check.Key, check.Value)))
	}
	return joinFailures(failures)
}

// joinFailures makes one failure of several. One that is not the app's fault comes alone.
func joinFailures(errs []error) error {
	var joined *Failure
	for _, err := range errs {
		if err == nil {
			continue
		}
		switch failure := asFailure(err); {
		case failure.Kind != Broken:
			return failure
		case joined == nil:
			joined = failure
		default:
			joined.Message += "\n" + failure.Message
		}
	}
	if joined == nil {
		return nil
	}
	return joined
}

// expected turns a Go value into an expected value, with its variables expanded.
func (a *Actor) expected(value any) any {
	value, err := match.Normalize(value)
	a.t.Must(unchecked(cmp.Or(err, match.Validate(value))))
	return expand(a, a.Vars.Expected, value)
}

// CheckShows reports a target that is not visible.
func (a *Actor) CheckShows(target string) error {
	return a.eventually(func() error { return a.shows(target, true) })
}

// CheckHides reports a target that is visible.
func (a *Actor) CheckHides(target string) error {
	return a.eventually(func() error { return a.shows(target, false) })
}

// CheckPage reports how a target's value or text differs from what is expected. An expected list
// is compared with all the target's matches.
func (a *Actor) CheckPage(target string, expected any) error {
	return a.eventually(func() error { return a.pageHas(target, expected) })
}

// CheckRows reports how a query's rows differ from what is expected.
func (a *Actor) CheckRows(query string, expected any) error {
	return a.eventually(func() error { return a.rowsAre(query, expected) })
}

// CheckURL reports an address that does not match a path pattern or a matcher.
func (a *Actor) CheckURL(expected any) error {
	return a.eventually(func() error { return a.atURL(expected) })
}

// Read returns the value or text of the one element that matches a target.
func (a *Actor) Read(target string) (value any) {
	a.t.Must(a.eventually(func() (err error) {
		value, err = a.read(target, false)
		return err
	}))
	return value
}

// ReadAll returns the values or texts of all that match a target now.
func (a *Actor) ReadAll(target string) []any {
	values, err := a.read(target, true)
	a.t.Must(err)
	return values.([]any)
}

// Shows reports whether a target is visible now.
func (a *Actor) Shows(target string) bool {
	shown, err := a.shown(expand(a, a.Vars.Target, target))
	a.t.Must(err)
	return shown != nil
}

func (a *Actor) shown(target string) (*browser.Element, error) {
	elements, err := a.tab.Find(a.t.ctx, target)
	for _, element := range elements {
		if element.Shown {
			return &element, nil
		}
	}
	return nil, err
}

func (a *Actor) shows(target string, wanted bool) error {
	target = expand(a, a.Vars.Target, target)
	element, err := a.shown(target)
	switch {
	case err != nil:
		return err
	case wanted && element == nil:
		return broken("%s does not show %s", a.Where(), target)
	case !wanted && element != nil:
		return broken("%s shows %s, which should be hidden: %s", a.Where(), target, element.Description)
	}
	return nil
}

// read returns a target's one value, or the list of all its values.
func (a *Actor) read(target string, all bool) (any, error) {
	values, err := a.values(target)
	if err != nil {
		return nil, err
	}
	return a.pick(target, values, all)
}

func (a *Actor) values(target string) ([]any, error) {
	elements, err := a.tab.Find(a.t.ctx, expand(a, a.Vars.Target, target))
	values := []any{}
	for _, element := range elements {
		// An empty element takes no room but can be read, and so can a checkbox that is styled away.
		if text, isText := element.Value.(string); element.Shown || !isText || text == "" {
			values = append(values, element.Value)
		}
	}
	return values, err
}

func (a *Actor) pick(target string, values []any, all bool) (any, error) {
	target = expand(a, a.Vars.Target, target)
	if len(values) == 1 {
		if _, isList := values[0].([]any); isList || !all {
			return values[0], nil
		}
	}
	switch {
	case all:
		return values, nil
	case len(values) == 0:
		return nil, broken("%s does not show %s", a.Where(), target)
	}
	return nil, broken("%s matches %d elements, where one value is expected: %s", target, len(values), match.Show(values))
}

func (a *Actor) pageHas(target string, written any) error {
	expected := a.expected(written)
	actual, err := a.read(target, isList(expected))
	if err != nil {
		return err
	}
	return differences(target+" on the page", match.ByMeaning(expected, actual))
}

func isList(value any) bool {
	if literal, ok := value.(match.Literal); ok {
		value = literal.Value
	}
	_, ok := value.([]any)
	return ok
}

func (a *Actor) atURL(written any) error {
	pattern, isPattern := written.(string)
	if !isPattern {
		expected := a.expected(written)
		if len(match.Exactly(expected, a.URL().String())) == 0 {
			return nil
		}
		return differences("the address", match.Exactly(expected, a.Where()))
	}
	pattern = expand(a, a.Vars.Path, pattern)
	if _, there := a.matchURL(variables.Quote(pattern)); !there {
		return broken("the address: expected %s, got %s", pattern, a.Where())
	}
	return nil
}
