package htmlreport

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
)

// pageData is a copy of the report in which each reading is JSON text, since a script would round
// large numbers and so hide the very difference that failed.
func pageData(r *result.Report) result.Report {
	data := *r
	data.Cases = append([]result.Case{}, r.Cases...)
	for i := range data.Cases {
		for _, check := range detach(&data.Cases[i].Checks) {
			for _, fact := range detach(&check.Facts) {
				for _, reading := range detach(&fact.Readings) {
					reading.Value = jsonText(reading.Value)
				}
			}
		}
	}
	return data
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
