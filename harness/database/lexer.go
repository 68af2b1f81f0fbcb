package database

import (
	"regexp"
	"strings"
)

// syntax is how an engine's SQL text divides into tokens and statements.
type syntax struct {
	placeholder      string // a parameter, with %d for its number
	identifierQuotes string // the characters that open a quoted name
	nestedComments   bool
	escapeStrings    bool   // E'it\'s'
	dollarQuotes     bool   // $body$ ... $body$
	triggerBodies    bool   // CREATE TRIGGER ... BEGIN ...; END
	psql             bool   // the COPY data and backslash commands of dumps
	backslashQuotes  string // the quotes in which a backslash escapes
	mysql            bool   // #, -- only before a space, /*! code */ and DELIMITER
}

// forQueries is the syntax of checks, in which a dollar sign starts a variable
// and double quotes hold a name on every engine.
func (s syntax) forQueries() syntax {
	s.dollarQuotes = false
	s.backslashQuotes = strings.ReplaceAll(s.backslashQuotes, `"`, "")
	return s
}

type tokenKind int

const (
	blank tokenKind = iota // space or a comment
	word
	quoted
	symbol
	unclosed // a quote or comment that never ends
)

var dollarTag = regexp.MustCompile(`^\$([\pL_][\pL\d_]*)?\$`)

// next returns the token that text starts with.
func (s syntax) next(text string) (tokenKind, string) {
	kind, size := s.measure(text)
	if size < 0 {
		return unclosed, text
	}
	return kind, text[:size]
}

// measure gives a negative size for a token that never ends.
func (s syntax) measure(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c <= ' ':
		return blank, 1
	case s.startsLineComment(text):
		line, _, _ := strings.Cut(text, "\n")
		return blank, len(line)
	case s.mysql && (strings.HasPrefix(text, "/*!") || strings.HasPrefix(text, "/*M!")):
		return symbol, strings.IndexByte(text, '!') + 1 // The server runs what follows.
	case strings.HasPrefix(text, "/*"):
		return blank, s.commentSize(text)
	case s.escapeStrings && (strings.HasPrefix(text, "E'") || strings.HasPrefix(text, "e'")):
		return quoted, quoteSize(text, 2, '\'', true)
	case c == '[' && strings.Contains(s.identifierQuotes, "["):
		return quoted, sizeThrough(text, 1, "]")
	case c == '\'' || strings.IndexByte(s.identifierQuotes, c) >= 0:
		return quoted, quoteSize(text, 1, c, strings.IndexByte(s.backslashQuotes, c) >= 0)
	case c == '$' && s.dollarQuotes:
		if tag := dollarTag.FindString(text); tag != "" {
			return quoted, sizeThrough(text, len(tag), tag)
		}
	case isWordByte(c):
		size := 1
		for size < len(text) && (isWordByte(text[size]) || text[size] == '$') {
			size++
		}
		return word, size
	}
	return symbol, 1
}

func (s syntax) startsLineComment(text string) bool {
	rest, dashes := strings.CutPrefix(text, "--")
	if !s.mysql {
		return dashes
	}
	return text[0] == '#' || dashes && (rest == "" || rest[0] <= ' ' || rest[0] == 0x7f)
}

func (s syntax) commentSize(text string) int {
	depth := 1
	for i := 2; i+1 < len(text); i++ {
		switch pair := text[i : i+2]; {
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			depth--
			i++
		case pair == "/*" && s.nestedComments:
			depth++
			i++
		}
	}
	return -1
}

func quoteSize(text string, from int, quote byte, backslashes bool) int {
	for i := from; i < len(text); i++ {
		switch {
		case backslashes && text[i] == '\\', text[i] == quote && i+1 < len(text) && text[i+1] == quote:
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return -1
}

func sizeThrough(text string, from int, closer string) int {
	i := strings.Index(text[from:], closer)
	if i < 0 {
		return -1
	}
	return from + i + len(closer)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
