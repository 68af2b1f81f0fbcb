package reports

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

var (
	// GitHub Actions obeys "::" at the start of a line.
	leadingCommand = regexp.MustCompile(`^(\pZ*)::`)
	// GitHub Actions, Azure Pipelines and TeamCity obey "##[", "##vso[" and "##teamcity[" anywhere.
	inlineCommand = regexp.MustCompile(`(##\w*)\[`)
)

// inert makes one line of text that neither a terminal nor a CI system acts on.
func inert(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !unicode.Is(unicode.Join_Control, r) {
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	return inlineCommand.ReplaceAllString(leadingCommand.ReplaceAllString(line.String(), `$1\::`), `$1\[`)
}

// Inert makes each line of a text such that neither a terminal nor a CI system acts on it.
func Inert(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = inert(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

// indented makes each line of text inert, and sets it in from the margin.
func indented(text string) string {
	var block strings.Builder
	for line := range strings.Lines(Inert(text)) {
		block.WriteString(strings.TrimRight("  "+line, " \n") + "\n")
	}
	return block.String()
}

// shorten cuts text to at most limit characters.
func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// cells counts the terminal columns that text takes.
func cells(text string) int {
	count := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}

// labelled puts text after a label, with further lines set in. Empty text gives nothing.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + " " + strings.TrimPrefix(indented(text), "  ")
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// briefList names the first few items and counts the rest.
func briefList(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:limit], ", ") + " and " + strconv.Itoa(len(items)-limit) + " more"
}

// fit cuts text to at most the given terminal columns.
func fit(text string, columns int) string {
	for i, r := range text {
		if columns -= cells(string(r)); columns < 0 {
			return text[:i]
		}
	}
	return text
}
