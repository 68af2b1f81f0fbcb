package evals

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// asMatchers returns a value if it is an object whose keys all start with a dollar sign.
func asMatchers(value any) object {
	fields, _ := value.(object)
	for key := range fields {
		if !strings.HasPrefix(key, "$") {
			return nil
		}
	}
	return fields
}

// concrete replaces each matcher in arguments by a value that satisfies it, and notes that it did.
func (c *call) concrete(value any, place, name string) (_ any, err error) {
	if matchers := asMatchers(value); len(matchers) > 0 {
		derived, err := satisfy(matchers, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		c.notes = append(c.notes, fmt.Sprintf("%s is made up to satisfy %s.", yamltext.Flow(name), yamltext.Flow(matchers)))
		return derived, nil
	}
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i := range v {
			if items[i], err = c.concrete(v[i], fmt.Sprintf("%s[%d]", place, i), name); err != nil {
				return nil, err
			}
		}
		return items, nil
	case object:
		fields := make(object, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if fields[key], err = c.concrete(v[key], place+"."+key, key); err != nil {
				return nil, err
			}
		}
		return fields, nil
	}
	return value, nil
}

// satisfy returns the first candidate that all the matchers accept.
func satisfy(matchers object, name string) (any, error) {
	if err := match.Validate(matchers); err != nil {
		return nil, err
	}
	for _, candidate := range slices.Concat(texts(matchers, name), numbers(matchers), []any{true, []any{}, object{}, nil}) {
		if len(match.Exactly(matchers, candidate)) == 0 {
			return candidate, nil
		}
	}
	return nil, fmt.Errorf("no value could be derived that satisfies %s; write one in its place", match.Show(matchers))
}

var (
	leadingFlags  = regexp.MustCompile(`^\(\?[a-zA-Z]+\)`)
	unicodeEscape = regexp.MustCompile(`\\u([0-9a-fA-F]{4})|\\u\{([0-9a-fA-F]+)\}`)
	innerWildcard = regexp.MustCompile(`(\w)\.\*(\w)`)
)

func texts(matchers object, name string) (candidates []any) {
	part, hasPart := matchers["$contains"].(string)
	if hasPart {
		candidates = append(candidates, part)
	}
	pattern, hasPattern := matchers["$pattern"].(string)
	if !hasPattern {
		if strings.HasSuffix(strings.ToLower(name), "date") {
			candidates = append(candidates, time.Now().AddDate(0, 1, 0).Format(time.DateOnly))
		}
		return append(candidates, "sample")
	}
	// Go's syntax reads the pattern. "Bob.*Smith" is more likely a name with a space in it than without.
	pattern = unicodeEscape.ReplaceAllString(leadingFlags.ReplaceAllString(pattern, ""), `\x{$1$2}`)
	for _, variant := range []string{innerWildcard.ReplaceAllString(pattern, "$1 $2"), pattern} {
		schema, _ := json.Marshal(object{"required": []string{"value"}, "properties": object{"value": object{"type": "string", "pattern": variant}}})
		text, _ := sample.Parse(schema, time.Now()).Valid()["value"].(string)
		candidates = append(candidates, text, text+" "+part, part+" "+text, text+part, part+text)
		for i := range text {
			candidates = append(candidates, text[:i]+part+text[i:])
		}
	}
	return candidates
}

// numbers offers whole numbers first: each bound, its neighbours, and last the point between two bounds.
func numbers(matchers object) (candidates []any) {
	var bounds []*big.Rat
	for _, key := range []string{"$gte", "$lte", "$gt", "$lt"} {
		if written, isNumber := matchers[key].(json.Number); isNumber {
			if bound, ok := new(big.Rat).SetString(string(written)); ok {
				bounds = append(bounds, bound)
			}
		}
	}
	for _, bound := range bounds {
		floor := new(big.Int).Div(bound.Num(), bound.Denom())
		for _, step := range []int64{0, 1, -1} {
			candidates = append(candidates, json.Number(new(big.Int).Add(floor, big.NewInt(step)).String()))
		}
	}
	for _, a := range bounds {
		for _, b := range bounds {
			middle := new(big.Rat).Add(a, b)
			digits, _ := middle.Quo(middle, big.NewRat(2, 1)).FloatPrec()
			candidates = append(candidates, json.Number(middle.FloatString(digits)))
		}
	}
	return append(candidates, json.Number("1"))
}
