package database

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A statement is one command of an SQL file.
type statement struct {
	text string
	line int
	// copies marks COPY FROM STDIN, whose rows are in data.
	copies bool
	data   string
}

// A lineError is a fault at a known line of an SQL file.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }
func (e lineError) Unwrap() error { return e.err }

// split divides an SQL file into statements. Its errors are lineErrors.
func split(text string, s syntax) ([]statement, error) {
	r := splitter{syntax: s, rest: text, line: 1}
	var statements []statement
	for r.rest != "" {
		kind, token := s.next(r.rest)
		switch {
		case kind == blank || token == ";":
			r.skip(len(token))
		case s.psql && token == `\`:
			line, _, _ := strings.Cut(r.rest, "\n")
			// pg_dump brackets its output with these two, which only concern psql.
			if command := strings.Fields(line)[0]; command != `\restrict` && command != `\unrestrict` {
				return nil, lineError{r.line, fmt.Errorf("%s is a psql command, not SQL", command)}
			}
			r.skip(len(line))
		case s.mysql && strings.EqualFold(token, "delimiter"):
			line, _, _ := strings.Cut(r.rest, "\n")
			fields := strings.Fields(line)
			if len(fields) < 2 {
				return nil, lineError{r.line, errors.New("DELIMITER lacks the text that is to end statements")}
			}
			if r.delimiter = fields[1]; r.delimiter == ";" {
				r.delimiter = ""
			}
			r.skip(len(line))
		case s.mysql && strings.EqualFold(token, "use"):
			return nil, lineError{r.line, errors.New("remove USE: each worker has a database of its own, which is already selected")}
		case r.delimiter != "" && strings.HasPrefix(r.rest, r.delimiter):
			r.skip(len(r.delimiter))
		default:
			next, err := r.statement()
			if err != nil {
				return nil, err
			}
			statements = append(statements, next)
		}
	}
	return statements, nil
}

type splitter struct {
	syntax    syntax
	rest      string
	line      int
	delimiter string // set while something other than a semicolon ends statements
}

// delimiterIn finds a delimiter that starts in the next token, as in END$$.
func (r *splitter) delimiterIn(kind tokenKind, token string) (offset int, found bool) {
	if r.delimiter == "" || kind != word && kind != symbol {
		return 0, false
	}
	offset = strings.Index(r.rest[:min(len(token)+len(r.delimiter)-1, len(r.rest))], r.delimiter)
	return offset, offset >= 0
}

func (r *splitter) skip(size int) {
	r.line += strings.Count(r.rest[:size], "\n")
	r.rest = r.rest[size:]
}

func (r *splitter) statement() (statement, error) {
	start, result := r.rest, statement{line: r.line}
	var shape shape
	for ended := false; !ended && r.rest != ""; {
		kind, token := r.syntax.next(r.rest)
		if kind == unclosed {
			return result, lineError{r.line, errors.New("a quote or comment is never closed")}
		}
		if offset, found := r.delimiterIn(kind, token); found {
			result.text = start[:len(start)-len(r.rest)+offset]
			r.skip(offset + len(r.delimiter))
			return result, nil
		}
		r.skip(len(token))
		ended = kind != blank && r.delimiter == "" && shape.endsAt(strings.ToLower(token), r.syntax)
	}
	result.text = start[:len(start)-len(r.rest)]
	if result.copies = shape.copies; !result.copies {
		return result, nil
	}

	_, rows, _ := strings.Cut(r.rest, "\n")
	size := 0
	for row := range strings.Lines(rows) {
		if strings.TrimSuffix(row, "\n") == `\.` {
			result.data = rows[:size]
			r.skip(len(r.rest) - len(rows) + size + len(row))
			return result, nil
		}
		size += len(row)
	}
	return result, lineError{result.line, errors.New(`this COPY lacks the line \. that ends its rows`)}
}

// shape follows a statement's tokens to find the semicolon that ends it, which
// is outside parentheses and outside the body of a trigger or function.
type shape struct {
	opening  []string // the first three tokens
	previous string
	depth    int
	inBody   bool
	copies   bool
}

func (s *shape) endsAt(token string, syntax syntax) bool {
	if len(s.opening) < 3 {
		s.opening = append(s.opening, token)
	}
	creates := s.opening[0] == "create"
	switch token {
	case "(":
		s.depth++
	case ")":
		s.depth--
	case "begin":
		s.inBody = s.inBody || creates && syntax.triggerBodies && slices.Contains(s.opening, "trigger")
	case "atomic":
		s.inBody = s.inBody || creates && s.previous == "begin"
	case "end":
		s.inBody = s.inBody && s.previous != ";" && s.previous != "atomic"
	case "stdin":
		s.copies = s.copies || syntax.psql && s.opening[0] == "copy" && s.previous == "from"
	}
	s.previous = token
	return token == ";" && s.depth <= 0 && !s.inBody
}
