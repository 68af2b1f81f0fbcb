// Package suggest finds the name that someone probably meant to type.
package suggest

import "strings"

// Closest returns the candidate nearest to word, or "" when none is near enough to help.
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best, least := "", (len(typed)+1)/3+1
	for _, candidate := range candidates {
		known := []rune(strings.ToLower(candidate))
		if max(len(typed)-len(known), len(known)-len(typed)) > least {
			continue
		}
		if d := distance(typed, known); d < least || d == least && candidate < best {
			best, least = candidate, d
		}
	}
	return best
}

// Hint returns " (did you mean X?)" for the end of an error, or "" when nothing is near.
func Hint(word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return " (did you mean " + closest + "?)"
	}
	return ""
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}
