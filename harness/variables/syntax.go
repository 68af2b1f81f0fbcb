// Package variables expands $name in a contract's values, paths and targets, and captures it from URLs.
//
// A variable is a dollar sign and a letter, then letters, digits, underscores and dotted parts,
// as in $trip.id. $now and $today may have offsets, as in $today+30d.
// "$$" is a dollar sign, and any other dollar sign stands for itself.
package variables

import (
	"regexp"
	"strings"
)

var reference = regexp.MustCompile(`\$(?:\$|(?:now|today)(?:[+-]\d+\pL+)+|\pL[\pL\pM\d_]*(?:\.[\pL\pM\d_]+)*)`)

// A piece is either literal text or the name of a variable.
type piece struct{ text, name string }

func split(s string) []piece {
	if !strings.Contains(s, "$") {
		return []piece{{text: s}}
	}
	var pieces []piece
	end := 0
	for _, span := range reference.FindAllStringIndex(s, -1) {
		if span[0] > end {
			pieces = append(pieces, piece{text: s[end:span[0]]})
		}
		if name := s[span[0]+1 : span[1]]; name == "$" {
			pieces = append(pieces, piece{text: "$"})
		} else {
			pieces = append(pieces, piece{name: name})
		}
		end = span[1]
	}
	if end < len(s) {
		pieces = append(pieces, piece{text: s[end:]})
	}
	return pieces
}

// Names lists the variables in s, without their dollar signs, in order and with repeats.
func Names(s string) []string {
	var names []string
	for _, p := range split(s) {
		if p.name != "" {
			names = append(names, p.name)
		}
	}
	return names
}

// Quote returns the text that expands to exactly s.
func Quote(s string) string { return strings.ReplaceAll(s, "$", "$$") }

// EnvName gives the environment variable that a name such as "env.HOME" reads.
func EnvName(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "env.")
	variable, _, _ := strings.Cut(rest, ".")
	return variable, ok
}
