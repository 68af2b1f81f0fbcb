package match

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

const patternTimeLimit = time.Second

var leadingFlags = regexp.MustCompile(`^\(\?([a-zA-Z]+)\)`)

// flagOptions has every flag of JavaScript's RegExp. Some change nothing in a single search.
var flagOptions = map[rune]regexp2.RegexOptions{
	'i': regexp2.IgnoreCase, 'm': regexp2.Multiline, 's': regexp2.Singleline,
	'u': regexp2.Unicode, 'v': regexp2.Unicode, 'd': 0, 'g': 0, 'y': 0,
}

// compilePattern reads an ECMAScript pattern, which may start with flags such as (?i).
func compilePattern(source string) (func(string) (bool, error), error) {
	options, flags := regexp2.RegexOptions(regexp2.ECMAScript), ""
	if prefix := leadingFlags.FindStringSubmatch(source); prefix != nil {
		source, flags = source[len(prefix[0]):], prefix[1]
	}
	for _, flag := range flags {
		option, ok := flagOptions[flag]
		if !ok {
			return nil, fmt.Errorf("has the flag %c, which JavaScript does not know", flag)
		}
		options |= option
	}
	pattern, err := regexp2.Compile(source, options)
	if err != nil {
		return nil, fmt.Errorf("is not a regular expression: %w", err)
	}
	pattern.MatchTimeout = patternTimeLimit
	sticky := strings.Contains(flags, "y")
	return func(text string) (bool, error) {
		found, err := pattern.FindStringMatch(text)
		if err != nil {
			// The library's error quotes the whole text, however long.
			return false, fmt.Errorf("the pattern gave no answer within %s", patternTimeLimit)
		}
		return found != nil && (!sticky || found.Index == 0), nil
	}, nil
}
