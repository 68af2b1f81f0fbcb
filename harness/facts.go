package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/toolresult"
)

// expectedSurface names the reading that comes from the contract.
const expectedSurface = "expected"

// Fact is one value and the places that must all report it alike.
type Fact struct {
	Name string
	// Known holds readings that have already been taken, such as from a tool's answer.
	Known []result.Reading
	// Page is a target, and DB a query for one column. Either may be empty.
	Page, DB string
	// PageIfShown leaves the page out while it does not show the target.
	PageIfShown bool
	// Column picks one column of a DB query that returns several.
	Column string
	// Equals is the value that every reading must match, unless it is nil.
	Equals *contract.Value
}

// Reading takes a fact's value from the answer, under a surface's name.
func (a *Answer) Reading(surface, path string) result.Reading {
	value, found := a.Select(path)
	return result.Reading{Surface: surface, Value: value, Missing: !found}
}

// CheckAgreement reports facts on which a tool's answer, the page and the database differ.
func (a *Actor) CheckAgreement(answer *Answer, agreements ...contract.Agreement) error {
	title := "on " + a.Where()
	facts := make([]Fact, len(agreements))
	for i, agreement := range agreements {
		facts[i] = Fact{Name: agreement.Name, Page: agreement.Page, DB: agreement.DB, Equals: agreement.Equals}
		if agreement.Tool != "" {
			title = "after " + answer.Tool.Name
			facts[i].Known = []result.Reading{answer.Reading("tool", agreement.Tool)}
		}
	}
	return a.CheckFacts(title, facts...)
}

// CheckFacts reads each fact from each of its surfaces, and reports those that disagree. The
// report keeps the table under its title.
func (a *Actor) CheckFacts(title string, facts ...Fact) error {
	check := result.CrossCheck{Title: title}
	err := a.eventually(func() error {
		check.Facts = nil
		var odd []string
		answers := map[string][]map[string]any{} // facts that share a query see one state of the database
		for _, fact := range facts {
			row, err := a.readFact(fact, answers)
			if err != nil {
				return err
			}
			if check.Facts = append(check.Facts, row); !row.Agrees {
				odd = append(odd, describeFact(row))
			}
		}
		if len(odd) > 0 {
			return broken("%s, the surfaces disagree\n%s", title, strings.Join(odd, "\n"))
		}
		return nil
	})
	a.t.evidence.Checks = append(a.t.evidence.Checks, check)
	return err
}

func (a *Actor) readFact(fact Fact, answers map[string][]map[string]any) (result.Fact, error) {
	row := result.Fact{Name: fact.Name, Readings: slices.Clone(fact.Known)}
	var expected any
	if fact.Equals != nil {
		expected = a.expected(fact.Equals.Value)
	}
	many := isList(expected) || slices.ContainsFunc(fact.Known, func(r result.Reading) bool { return isList(r.Value) })

	if fact.Page != "" {
		values, err := a.values(fact.Page)
		if err != nil {
			return row, err
		}
		if len(values) > 0 || !fact.PageIfShown {
			value, err := a.pick(fact.Page, values, many)
			row.Readings = append(row.Readings, result.Reading{Surface: "page", Value: value, Missing: err != nil})
		}
	}
	if fact.DB != "" {
		if answers[fact.DB] == nil {
			rows, err := a.query(fact.DB)
			if err != nil {
				return row, err
			}
			answers[fact.DB] = rows
		}
		reading, err := readColumn(fact, answers[fact.DB], many)
		if err != nil {
			return row, err
		}
		row.Readings = append(row.Readings, reading)
	}

	markOdd(row.Readings, expected, fact.Equals != nil)
	row.Agrees = !slices.ContainsFunc(row.Readings, func(r result.Reading) bool { return r.Odd })
	if fact.Equals != nil {
		shown, _ := match.Normalize(expected) // it came from JSON values
		row.Readings = append(row.Readings, result.Reading{Surface: expectedSurface, Value: shown})
	}
	return row, nil
}

func readColumn(fact Fact, rows []map[string]any, many bool) (result.Reading, error) {
	reading := result.Reading{Surface: "database"}
	values := []any{}
	for _, row := range rows {
		columns := slices.Sorted(maps.Keys(row))
		column := slices.IndexFunc(columns, func(name string) bool { return strings.EqualFold(name, fact.Column) })
		if fact.Column == "" && len(columns) == 1 {
			column = 0
		}
		if column < 0 {
			return reading, unchecked(fmt.Errorf("fact %s needs one column %s, but %q returns %s", fact.Name, fact.Column, fact.DB, strings.Join(columns, ", ")))
		}
		values = append(values, row[columns[column]])
	}
	switch {
	case len(values) == 1 && many:
		// One row may hold the whole list, as JSON.
		if inner, isJSON := toolresult.Unwrap(values[0]); isJSON && isList(inner) {
			values[0] = inner
		}
		if reading.Value = values; isList(values[0]) {
			reading.Value = values[0]
		}
	case len(values) == 1:
		reading.Value = values[0]
	default:
		reading.Value, reading.Missing = values, len(values) == 0 && !many
	}
	return reading, nil
}

// markOdd marks the readings that miss the expected value, or else those that the majority
// contradicts. With no majority, all are odd.
func markOdd(readings []result.Reading, expected any, isExpected bool) {
	var candidates []*result.Reading
	for i := range readings {
		r := &readings[i]
		if r.Odd = r.Missing || (isExpected && len(match.ByMeaning(expected, r.Value)) > 0); !r.Odd {
			candidates = append(candidates, r)
		}
	}
	support := make([]int, len(candidates))
	for i, r := range candidates {
		for _, other := range candidates {
			if sameFact(*r, *other) {
				support[i]++
			}
		}
	}
	for i, r := range candidates {
		// Sameness by meaning is not transitive, so every pair must agree.
		r.Odd = support[i] < len(candidates) && (support[i]*2 <= len(candidates) || support[i] < slices.Max(support) || slices.Min(support) == slices.Max(support))
	}
}

// sameFact compares two readings. A page has no way to show null but an empty field.
func sameFact(a, b result.Reading) bool {
	blank := func(page, other result.Reading) bool {
		return page.Surface == "page" && page.Value == "" && other.Value == nil
	}
	return match.Same(a.Value, b.Value) || blank(a, b) || blank(b, a)
}

func describeFact(row result.Fact) string {
	readings := make([]string, len(row.Readings))
	for i, r := range row.Readings {
		value := match.Show(r.Value)
		if r.Missing {
			value = "has no such value"
		}
		readings[i] = r.Surface + " " + value
	}
	return fmt.Sprintf("  %s: %s", row.Name, strings.Join(readings, ", "))
}
