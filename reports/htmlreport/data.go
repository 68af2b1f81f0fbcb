package htmlreport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/internal/rootcause"
	"github.com/webmcptest/webmcptest/reports/internal/scope"
)

// data is what the page's scripts read.
type data struct {
	result.Report
	// Causes numbers the root cause of each case that went wrong, by id.
	Causes   map[string]int `json:"causes"`
	Explores bool           `json:"explores"`
	Seed     uint64         `json:"seed,string"`
}

// pageData is a copy of the report in which each reading and the seed are JSON text, since a script
// would round large numbers and so hide the very difference that failed.
func pageData(r *result.Report) data {
	page := data{Report: *r, Causes: map[string]int{}, Explores: scope.Explores(r)}
	if r.Exploration != nil {
		page.Seed = r.Exploration.Seed
	}
	page.Cases = append([]result.Case{}, r.Cases...)
	numbers := map[string]int{}
	for i, c := range page.Cases {
		if c.Outcome.Fails(true) {
			key := fmt.Sprint(c.Outcome.Fails(r.Run.Strict), rootcause.Of(c))
			numbers[key] = cmp.Or(numbers[key], len(numbers)+1)
			page.Causes[c.ID] = numbers[key]
		}
		for _, check := range detach(&page.Cases[i].Checks) {
			for _, fact := range detach(&check.Facts) {
				for _, reading := range detach(&fact.Readings) {
					reading.Value = jsonText(reading.Value)
				}
			}
		}
	}
	return page
}

// detach replaces a slice with a copy, and points at the copy's items.
func detach[T any](items *[]T) []*T {
	*items = slices.Clone(*items)
	pointers := make([]*T, len(*items))
	for i := range pointers {
		pointers[i] = &(*items)[i]
	}
	return pointers
}

func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}
