// Package replay turns one person's request into the same request from another.
//
// It knows nothing of how an app hands out tokens. It finds where the first person's token stands
// among all that they hold, and reads the second person's from the same place.
package replay

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
)

const (
	// shortestToken keeps values such as "1" or "true" from being taken for tokens.
	shortestToken = 6
	// An anchor is the text before a token. The longest one that the other person's text has is used.
	longestAnchor, shortestAnchor = 32, 6
)

var (
	credentialHeader = regexp.MustCompile(`(?i)csrf|xsrf|token|authorization|auth$|session|api.?key|nonce`)
	standardHeader   = regexp.MustCompile(`(?i)^(accept.*|content-.*|origin|referer|user-agent|sec-.*|if-.*|cookie|cache-control|pragma|x-requested-with|idempotency-key|.*(request|command|trace)-?(id|parent))$`)
	// credentialField finds a token in a query, a form, a multipart form or JSON.
	credentialField = regexp.MustCompile(`(?i)([\w-]*(?:csrf|xsrf|token|nonce)[\w-]*)(?:=|"\s*:\s*"|"\r\n\r\n)([^"&\s]+)`)
	longValue       = regexp.MustCompile(`[\w.~-]{16,}`)
	tokenText       = regexp.MustCompile(`^[\w.~+/=%:|!*$@-]+`)
)

// Holdings are the texts through which an app can have given a person a token, by place.
type Holdings = map[string]string

// Original is a request and what its sender held.
type Original struct {
	Request  browser.Request
	Holdings Holdings
	// Again is what the same person holds in a second session. Whatever differs there is a token,
	// under any name.
	Again Holdings
}

// counterpart finds what another person has in the place of a token. Traced says whether the
// token's own origin is known.
func (o Original) counterpart(token string, theirs Holdings) (counterpart string, traced bool) {
	for _, place := range slices.Sorted(maps.Keys(o.Holdings)) {
		if before, _, found := strings.Cut(o.Holdings[place], token); found {
			// That the page sent a token says nothing of where it got it.
			traced = traced || !strings.HasPrefix(place, "header ")
			if counterpart = tokenAt(theirs[place], before); counterpart != "" {
				return counterpart, true
			}
		}
	}
	return "", traced
}

// isPerSession reports whether a value is one that the sender was given, and no longer has in a second session.
func (o Original) isPerSession(value string) bool {
	other, _ := o.counterpart(value, o.Again)
	return other != "" && !slices.ContainsFunc(slices.Collect(maps.Values(o.Again)), func(text string) bool { return strings.Contains(text, value) })
}

// As replaces each credential in the request with another person's, or removes it if they have
// none. It returns the tokens that it met. An error means that a credential came from nowhere that
// could be seen, and was removed. Cookies are not its business.
func (o Original) As(theirs Holdings) (request browser.Request, tokens []string, err error) {
	request = o.Request
	exchange := func(token string) (string, bool) { return o.counterpart(token, theirs) }
	swap := func(name, token string) string {
		counterpart, traced := exchange(token)
		if tokens = append(tokens, token, counterpart); !traced {
			err = fmt.Errorf("the request carries %s, and nothing that the page was given shows where that comes from", name)
		}
		return counterpart
	}

	request.Header = maps.Clone(request.Header)
	for name, value := range request.Header {
		scheme, token := "", value
		if i := strings.LastIndexByte(value, ' '); i >= 0 {
			scheme, token = value[:i+1], value[i+1:]
		}
		switch {
		case standardHeader.MatchString(name):
		case credentialHeader.MatchString(name):
			if request.Header[name] = scheme + swap(name, token); request.Header[name] == scheme {
				delete(request.Header, name)
			}
		case len(token) >= shortestToken:
			if counterpart, _ := exchange(token); counterpart != "" {
				request.Header[name] = scheme + counterpart
			}
		}
	}
	inFields := func(text string) string {
		return credentialField.ReplaceAllStringFunc(text, func(field string) string {
			parts := credentialField.FindStringSubmatch(field)
			label, token := strings.TrimSuffix(field, parts[2]), parts[2]
			if unescaped, err := url.QueryUnescape(token); err == nil && strings.HasSuffix(label, "=") {
				return label + url.QueryEscape(swap(parts[1], unescaped))
			}
			return label + swap(parts[1], token)
		})
	}
	unnamed := func(text string) string {
		return longValue.ReplaceAllStringFunc(text, func(value string) string {
			if o.isPerSession(value) {
				return swap("a token", value)
			}
			return value
		})
	}
	request.URL, request.Body = unnamed(inFields(request.URL)), unnamed(inFields(request.Body))
	return request, tokens, err
}

// tokenAt reads the token that follows, in text, what came before the token in its counterpart.
func tokenAt(text, before string) string {
	if before == "" {
		return tokenText.FindString(text)
	}
	for length := min(len(before), longestAnchor); length >= min(len(before), shortestAnchor); length-- {
		if _, after, found := strings.Cut(text, before[len(before)-length:]); found {
			return tokenText.FindString(after)
		}
	}
	return ""
}
