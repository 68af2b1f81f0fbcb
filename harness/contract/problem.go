package contract

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/internal/suggest"
)

const longestSourceLine = 240

// Problem is one mistake in a contract file.
type Problem struct {
	File string
	Position
	Message string
	// Suggestion is the name that was probably meant, if any.
	Suggestion string
	// Source is the line at Position, with passwords and credentials masked.
	Source string
}

// Error gives "file:line:column: message", then the source line and the suggestion.
func (p Problem) Error() string {
	text := p.File + ": " + p.Message
	if p.Line > 0 {
		text = fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, max(1, p.Column), p.Message)
	}
	if source := strings.TrimSpace(p.Source); source != "" {
		text += "\n    " + source
	}
	if p.Suggestion != "" {
		text += "\n  Did you mean " + p.Suggestion + "?"
	}
	return text
}

// Problems is every mistake found in a file, in the order of the file.
type Problems []Problem

// Error prints each problem in turn.
func (ps Problems) Error() string {
	texts := make([]string, len(ps))
	for i, p := range ps {
		texts[i] = p.Error()
	}
	return strings.Join(texts, "\n")
}

// findings collects problems. One that is met twice, through an alias or a flow, counts once.
type findings struct {
	file     string
	lines    []string
	problems map[Problem]struct{}
	// cutLines are the lines whose value was lost to a comment.
	cutLines map[int]bool
}

func newFindings(file, source string) *findings {
	return &findings{file: file, lines: strings.Split(source, "\n"), problems: map[Problem]struct{}{}, cutLines: map[int]bool{}}
}

func (f *findings) line(n int) string {
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

func (f *findings) add(at Position, format string, args ...any) {
	f.addSuggesting(at, "", format, args...)
}

func (f *findings) addSuggesting(at Position, suggestion, format string, args ...any) {
	f.problems[Problem{File: f.file, Position: at, Message: fmt.Sprintf(format, args...), Suggestion: suggestion}] = struct{}{}
}

// unknown reports a name that is not among known, with the nearest one or else the choices.
func (f *findings) unknown(at Position, what, name string, known []string) {
	const mostChoices = 12
	closest, choices := suggest.Closest(name, known), ""
	if closest == "" && len(known) > 0 && len(known) <= mostChoices {
		choices = "; the choices are " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
	}
	f.addSuggesting(at, closest, "unknown %s %q%s", what, name, choices)
}

func (f *findings) err() error {
	if len(f.problems) == 0 {
		return nil
	}
	problems := Problems(slices.SortedFunc(maps.Keys(f.problems), func(a, b Problem) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message), cmp.Compare(a.Suggestion, b.Suggestion))
	}))
	shown := map[int]string{}
	for i, p := range problems {
		if _, ok := shown[p.Line]; !ok {
			shown[p.Line] = shorten(mask(f.line(p.Line)))
		}
		problems[i].Source = shown[p.Line]
	}
	return problems
}

const secretWords = `(?i:pass(?:word|wd|phrase)?\b|password|secret|token|cookie|headers|authorization|api[_-]?key)`

var (
	secretKey      = regexp.MustCompile(secretWords)
	secretValue    = regexp.MustCompile(secretWords + `[\w -]*["']?\s*[:=]\s*`)
	onlyAVariable  = regexp.MustCompile(`^["']?\$(env\.\w+|\w*(?i:pass|secret|token)\w*)["']?\s*([,}]|$)`)
	urlCredentials = regexp.MustCompile(`(\w:(?://[^/:@\s]*:)?)\S+@`)
)

// mask hides the rest of a line from its first secret on, as a broken line cannot say where that ends.
func mask(line string) string {
	line = urlCredentials.ReplaceAllString(line, "$1***@")
	for _, span := range secretValue.FindAllStringIndex(line, -1) {
		if rest := line[span[1]:]; rest != "" && !onlyAVariable.MatchString(rest) {
			return line[:span[1]] + "***"
		}
	}
	return line
}

func shorten(line string) string {
	if characters := []rune(line); len(characters) > longestSourceLine {
		return string(characters[:longestSourceLine]) + "…"
	}
	return line
}
