package sample

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// maxInvalid bounds the probes of one tool. Each property has its turn before any has a second.
const maxInvalid = 24

// Invalid is input that breaks its schema in one way.
type Invalid struct {
	// Flaw says how, as in "count is below its minimum".
	Flaw  string
	Input map[string]any
}

// flaw is a wrong value for a property. A nil value leaves the property out.
type flaw struct {
	text  string
	value any
}

// Invalids derives input that the schema's validator refuses: a missing, mistyped or out-of-range
// property, or one outside its enum. Each is valid input with one change.
func (s Schema) Invalids() (invalids []Invalid) {
	validator, err := s.compile()
	if s.root == nil || err != nil {
		return nil
	}
	base := s.Valid()
	rounds := s.invalidObjects("", s.resolve(s.root), base, 0)
	if len(base) > 1 {
		rounds = append([][]Invalid{{{Flaw: "the input is empty", Input: object{}}}}, rounds...)
	}
	for turn := 0; slices.ContainsFunc(rounds, func(r []Invalid) bool { return turn < len(r) }); turn++ {
		for _, round := range rounds {
			if turn < len(round) && len(invalids) < maxInvalid && validator.Validate(any(round[turn].Input)) != nil {
				invalids = append(invalids, round[turn])
			}
		}
	}
	return invalids
}

// invalidObjects returns, for each property at any depth, copies of base in which it is wrong.
func (s Schema) invalidObjects(prefix string, schema, base object, depth int) (rounds [][]Invalid) {
	properties, _ := schema["properties"].(object)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property := s.resolve(properties[name])
		with := func(value any) object {
			changed := maps.Clone(base)
			if changed[name] = value; value == nil {
				delete(changed, name)
			}
			return changed
		}
		flaws := flawsOf(property)
		if typeOf(property) == "array" {
			for _, each := range flawsOf(s.resolve(property["items"])) {
				flaws = append(flaws, flaw{"has an item that " + each.text, []any{each.value}})
			}
		}
		// A property that has a default means the same when it is left out.
		if slices.Contains(list(schema["required"]), any(name)) && property["default"] == nil {
			flaws = append(flaws, flaw{text: "is missing"})
		}
		var round []Invalid
		for _, each := range flaws {
			round = append(round, Invalid{Flaw: prefix + name + " " + each.text, Input: with(each.value)})
		}
		rounds = append(rounds, round)
		if typeOf(property) == "object" && depth < 1 {
			for _, inner := range s.invalidObjects(prefix+name+".", property, s.objectFor(property, depth, false), depth+1) {
				for i := range inner {
					inner[i].Input = with(inner[i].Input)
				}
				rounds = append(rounds, inner)
			}
		}
	}
	return rounds
}

func flawsOf(schema object) (flaws []flaw) {
	if low := math.Max(number(schema["minimum"], math.Inf(-1))-1, number(schema["exclusiveMinimum"], math.Inf(-1))); !math.IsInf(low, 0) {
		flaws = append(flaws, flaw{"is below its minimum", numeral(math.Min(low, -1))})
	}
	if high := math.Min(number(schema["maximum"], math.Inf(1))+1, number(schema["exclusiveMaximum"], math.Inf(1))); !math.IsInf(high, 0) {
		flaws = append(flaws, flaw{"is above its maximum", numeral(high)})
	}
	if choices := list(schema["enum"]); len(choices) > 0 {
		var outside any = "not-in-the-enum"
		if _, isText := choices[0].(string); !isText {
			outside = numeral(987654321)
		}
		flaws = append(flaws, flaw{"is outside its enum", outside})
	}
	if longest := number(schema["maxLength"], maxLength); longest < maxLength {
		flaws = append(flaws, flaw{"is too long", strings.Repeat("x", int(max(longest, 0))+1)})
	}
	// Each of these is wrong beyond what a lenient handler could mend.
	switch kind := typeOf(schema); kind {
	case "string":
		flaws = append(flaws, flaw{"is not a string", object{"unexpected": true}})
	case "integer", "number", "boolean", "array", "object":
		flaws = append(flaws, flaw{"is not of type " + kind, "unexpected text"})
	}
	return flaws
}
