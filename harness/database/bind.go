package database

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const variablePattern = `\$([A-Za-z]\w*(?:\.\w+)*)`

var (
	leadingVariable = regexp.MustCompile(`^` + variablePattern)
	quotedVariable  = regexp.MustCompile(`^'` + variablePattern + `'$`)
	quotedEscape    = regexp.MustCompile(`^'\$` + variablePattern + `'$`)

	// queryStarts keeps out the statements that act even in a read-only
	// transaction, or end it: COPY, SET, COMMIT, PRAGMA, ATTACH and their like.
	queryStarts = []string{"select", "with", "values", "table"}
)

// bind checks that query is a single query and turns its variables into
// parameters. Each use gets its own, so that each takes its own column's type.
func bind(query string, s syntax, lookup func(string) (any, error)) (string, []any, error) {
	b := binder{syntax: s.forQueries(), lookup: lookup}
	for query != "" {
		size, err := b.consume(query)
		if err != nil {
			return "", nil, err
		}
		query = query[size:]
	}
	if !b.started {
		return "", nil, errors.New("the query is empty")
	}
	return b.text.String(), b.args, nil
}

type binder struct {
	syntax         syntax
	lookup         func(string) (any, error)
	text           strings.Builder
	args           []any
	started, ended bool
}

// consume translates the start of rest and says how many bytes that took.
func (b *binder) consume(rest string) (int, error) {
	kind, token := b.syntax.next(rest)
	switch {
	case kind == unclosed:
		return 0, fmt.Errorf("a quote or comment is never closed: %.40s", token)
	case token == ";":
		b.ended = true
		return 1, nil
	case b.ended && kind == blank:
		return len(token), nil
	case b.ended:
		return 0, errors.New("a check is one read-only query, but this has several statements")
	case !b.started && kind != blank && token != "(":
		if b.started = slices.Contains(queryStarts, strings.ToLower(token)); !b.started {
			return 0, fmt.Errorf("a check is a read-only query that starts with SELECT or WITH, not with %.40s", token)
		}
	case strings.HasPrefix(rest, "$$"):
		b.text.WriteByte('$')
		return 2, nil
	case token == "$":
		match := leadingVariable.FindStringSubmatch(rest)
		if match == nil {
			return 0, fmt.Errorf("%.12q is not a variable: write $ and a name, or $$ for a dollar sign", rest)
		}
		return len(match[0]), b.parameter(match[1])
	case quotedVariable.MatchString(token):
		return len(token), b.parameter(token[2 : len(token)-1])
	case quotedEscape.MatchString(token):
		b.text.WriteString("'" + token[2:])
		return len(token), nil
	}
	b.text.WriteString(token)
	return len(token), nil
}

func (b *binder) parameter(name string) error {
	if b.lookup == nil {
		return fmt.Errorf("unknown variable $%s", name)
	}
	value, err := b.lookup(name)
	if err != nil {
		return err
	}
	if value, err = scalar(value); err != nil {
		return fmt.Errorf("variable $%s: %w", name, err)
	}
	b.args = append(b.args, value)
	// The spaces keep it apart from a word that touched its quotes.
	b.text.WriteString(" " + strings.ReplaceAll(b.syntax.placeholder, "%d", strconv.Itoa(len(b.args))) + " ")
	return nil
}
