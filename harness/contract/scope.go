package contract

import (
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/suggest"
)

// A use is one variable in one place.
type use struct {
	Position
	name string
	// secret marks what may be the tail of a password with a dollar sign, which no message can quote.
	secret bool
}

// stepNeeds holds the uses of a step in the order they are met: its action, each save, its expectations.
type stepNeeds struct {
	action []use
	save   [][]use
	expect []use
}

// scope is the set of variables that have a value at some point.
type scope map[string]bool

func builtIns() scope { return scope{"now": true, "today": true, "uuid": true} }

// has also accepts a name that indexes into a known one, as only a run can tell what that holds.
func (s scope) has(name string) bool {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if s[name[:end]] {
			return true
		}
	}
	return false
}

// uses finds the variables in the value n of a key. It notes $env.NAME for CheckEnv and returns the rest.
func (r *reader) uses(key string, n *node) []use {
	var uses []use
	n.walk(func(n *node) {
		for _, name := range variables.Names(n.str()) {
			if isDate, err := variables.IsDate(name); isDate {
				if err != nil {
					r.add(n.Position, "%v", err)
				}
				name = "now"
			}
			variable, fromEnv := variables.EnvName(name)
			if !fromEnv {
				secret := secretKey.MatchString(key) || mask(n.text) != n.text
				uses = append(uses, use{n.Position, name, secret && !onlyAVariable.MatchString(n.text)})
			} else if first, seen := r.contract.env[variable]; !seen || n.Line < first.Line {
				r.contract.env[variable] = n.Position
			}
		}
	})
	return uses
}

// requireKnown reports the uses that known lacks. The message ends with whose scope that is.
func (r *reader) requireKnown(uses []use, known scope, whose string) {
	for _, u := range uses {
		if known.has(u.name) {
			continue
		}
		var names []string
		for name, defined := range known {
			if defined {
				names = append(names, "$"+name)
			}
		}
		switch closest := suggest.Closest("$"+u.name, names); {
		case u.secret:
			r.addSuggesting(u.Position, closest, "this value holds an unknown variable%s; a dollar sign is written $$", whose)
		case closest != "":
			r.addSuggesting(u.Position, closest, "unknown variable $%s%s", u.name, whose)
		case u.name == strings.ToUpper(u.name):
			r.addSuggesting(u.Position, "$env."+u.name, "unknown variable $%s%s", u.name, whose)
		default:
			r.add(u.Position, "unknown variable $%s%s: no role, at or save has set it by here (a dollar sign is written $$)", u.name, whose)
		}
	}
}

// variableName reads a key that defines a variable.
func (r *reader) variableName(key *node) string {
	first, _, _ := strings.Cut(key.text, ".")
	if names := variables.Names("$" + key.text); len(names) != 1 || names[0] != key.text {
		r.add(key.Position, "%q cannot name a variable: start with a letter, then use letters, digits and _", key.text)
	} else if first == "env" || builtIns()[first] {
		r.add(key.Position, "$%s is built in: choose another name", first)
	}
	return key.text
}
