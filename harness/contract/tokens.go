package contract

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/token"
)

const tooDeep = "values are nested more than %d deep"

var (
	// selectorComment is a comment that starts like an id selector or a number, with no space.
	selectorComment = regexp.MustCompile(`^[\pL\d_][\w-]*`)
	tabInText       = regexp.MustCompile(`\S[ \t]*\t[ \t]*\S`)
)

func positionOf(t *token.Token) Position {
	if t == nil || t.Position == nil {
		return Position{}
	}
	return Position{t.Position.Line, t.Position.Column}
}

// withinLimits refuses nesting and mappings that would keep the parser busy, before it runs.
func withinLimits(tokens token.Tokens, found *findings) bool {
	type block struct{ column, keys int }
	var open []block
	brackets := 0
	for _, t := range tokens {
		switch {
		case t.Type == token.MappingStartType || t.Type == token.SequenceStartType:
			brackets++
		case t.Type == token.MappingEndType || t.Type == token.SequenceEndType:
			brackets = max(0, brackets-1)
		case brackets == 0 && (t.Type == token.MappingValueType || t.Type == token.SequenceEntryType):
			column, keys := t.Position.Column, 0
			if t.Type == token.MappingValueType {
				column, keys = positionOf(t.Prev).Column, 1
			}
			for len(open) > 0 && open[len(open)-1].column >= column {
				if last := open[len(open)-1]; last.column == column {
					keys += last.keys
				}
				open = open[:len(open)-1]
			}
			if open = append(open, block{column, keys}); keys > maxKeys {
				found.add(positionOf(t.Prev), "a mapping has more than %d keys", maxKeys)
				return false
			}
		}
		if len(open)+brackets > maxDepth {
			found.add(positionOf(t), tooDeep, maxDepth)
			return false
		}
	}
	return true
}

// checkLostText reports text that YAML would silently drop, or blame on another line.
func checkLostText(tokens token.Tokens, found *findings) {
	for _, t := range tokens {
		previous := t.Prev
		inBlockText := previous != nil && (previous.Type == token.LiteralType || previous.Type == token.FoldedType)
		if t.Type == token.StringType && !inBlockText && tabInText.MatchString(t.Origin) {
			found.add(positionOf(t), "unquoted text holds a tab: use a space, or put the text in quotes")
		}
		if t.Type != token.CommentType || previous == nil || previous.Position.Line != t.Position.Line {
			continue
		}
		if word := selectorComment.FindString(t.Value); word != "" && cutsValue(previous, t) {
			found.lostToComment(positionOf(t), word)
		}
	}
}

// cutsValue judges a comment such as "#total" that follows previous on its line.
func cutsValue(previous, comment *token.Token) bool {
	switch previous.Type {
	case token.MappingValueType, token.SequenceEntryType:
		return !opensBlock(previous, comment) || unbalanced(comment.Value)
	case token.StringType:
		numbered := '0' <= comment.Value[0] && comment.Value[0] <= '9'
		return numbered || strings.HasPrefix(previous.Value, "css=") || unbalanced(comment.Value)
	}
	return unbalanced(comment.Value)
}

// opensBlock reports whether the value of a key or a list item follows on the lines after its comment.
func opensBlock(indicator, comment *token.Token) bool {
	next := comment.Next
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	if next == nil {
		return false
	}
	if indicator.Type == token.SequenceEntryType {
		return next.Position.Column > indicator.Position.Column
	}
	column := positionOf(indicator.Prev).Column
	return next.Position.Column > column || next.Position.Column == column && next.Type == token.SequenceEntryType
}

// unbalanced reports whether a comment swallowed the bracket that ends its list or mapping.
func unbalanced(comment string) bool {
	return strings.Count(comment, "}")+strings.Count(comment, "]") > strings.Count(comment, "{")+strings.Count(comment, "[")
}

func (f *findings) lostToComment(at Position, word string) {
	const cause = "an unquoted # starts a comment, so the rest of the line is lost: " +
		"put the text in quotes, or write a space after the # of a real comment"
	line := f.line(at.Line)
	f.cutLines[at.Line] = true
	if mask(line) != line || strings.Contains(line, "css=") || '0' <= word[0] && word[0] <= '9' {
		f.add(at, cause)
		return
	}
	f.addSuggesting(at, `"css=#`+word+`"`, cause)
}

var selectorKey = regexp.MustCompile(`^#([\pL_][\w-]*)[^:]*:\s`)

// checkSelectorKeys reports lines such as "#total: 5" under key, which YAML reads as comments.
func (f *findings) checkSelectorKeys(key *node) {
	for n := key.Line + 1; n <= len(f.lines); n++ {
		text := strings.TrimLeft(f.line(n), " ")
		column := len(f.line(n)) - len(text) + 1
		if text != "" && column <= key.Column {
			return
		}
		if selector := selectorKey.FindStringSubmatch(text); selector != nil {
			f.lostToComment(Position{n, column}, selector[1])
		}
	}
}
