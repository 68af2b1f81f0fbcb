package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
)

const agreedValueLimit = 40

// contextTable renders numbered rows of role, page and tools as plain text, marking missing and unexpected tools.
func contextTable(contexts []result.Context) string {
	rows := [][]string{{"#", "role", "page", "tools"}}
	for i, c := range contexts {
		rows = append(rows, []string{strconv.Itoa(i + 1), cmp.Or(c.Role, "(signed out)"), cmp.Or(c.Page, c.URL), toolList(c)})
	}
	return table(rows)
}

func toolList(c result.Context) string {
	var tools []string
	for _, name := range c.Tools {
		if !slices.Contains(c.Unexpected, name) {
			tools = append(tools, name)
		}
	}
	for _, name := range c.Unexpected {
		tools = append(tools, "+"+name+" (unexpected)")
	}
	for _, name := range c.Missing {
		tools = append(tools, "-"+name+" (missing)")
	}
	return cmp.Or(strings.Join(tools, ", "), "(none)")
}

// factTable renders a cross-check as plain text: its title, then a row for each fact and a column for
// each surface. A reading that disagrees is marked, and "-" stands where a surface was not asked.
func factTable(check result.CrossCheck) string {
	var surfaces []string
	for _, fact := range check.Facts {
		for _, reading := range fact.Readings {
			if !slices.Contains(surfaces, reading.Surface) {
				surfaces = append(surfaces, reading.Surface)
			}
		}
	}
	rows := [][]string{slices.Concat([]string{"fact"}, surfaces, []string{"agree"})}
	for _, fact := range check.Facts {
		row := []string{fact.Name}
		for _, surface := range surfaces {
			row = append(row, factCell(fact, surface))
		}
		agrees := "NO"
		if fact.Agrees {
			agrees = "yes"
		}
		rows = append(rows, append(row, agrees))
	}
	if check.Title == "" {
		return table(rows)
	}
	return inert(check.Title) + "\n" + table(rows)
}

func factCell(fact result.Fact, surface string) string {
	var values []string
	for _, reading := range fact.Readings {
		if reading.Surface != surface {
			continue
		}
		value := "(missing)"
		if !reading.Missing {
			value = valueText(reading.Value, fact.Agrees)
		}
		if reading.Odd {
			value += " <- differs"
		}
		values = append(values, value)
	}
	return cmp.Or(strings.Join(values, ", "), "-")
}

// valueText is brief where the surfaces agree, and exact where a space or a type may be the difference.
func valueText(value any, agreed bool) string {
	text, isText := value.(string)
	switch {
	case !isText:
		text = jsonText(value)
	case !agreed || text == "":
		text = strconv.Quote(text)
	}
	if agreed {
		return shorten(text, agreedValueLimit)
	}
	return text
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

// table aligns rows of equal length, with a rule under the first.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	rule := make([]string, len(widths))
	for _, row := range rows {
		for i := range row {
			row[i] = inert(row[i])
			widths[i] = max(widths[i], cells(row[i]))
		}
	}
	last := len(widths) - 1
	widths[last] = cells(rows[0][last]) // a long last column may wrap, but its rule should not
	for i, width := range widths {
		rule[i] = strings.Repeat("-", width)
	}
	var text strings.Builder
	for _, row := range slices.Insert(rows, 1, rule) {
		for i, cell := range row[:last] {
			text.WriteString(cell + strings.Repeat(" ", widths[i]-cells(cell)+2))
		}
		text.WriteString(row[last] + "\n")
	}
	return text.String()
}
