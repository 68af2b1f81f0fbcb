package starter

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

var (
	// identifier matches a number, a UUID, a key such as T-17, and a long mix of letters and digits.
	identifier = regexp.MustCompile(`^(\d+|(?i:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})|[A-Za-z]{1,8}[-_]\d+)$`)
	token      = regexp.MustCompile(`^(\w{1,8}_)?[A-Za-z0-9]{8,}$|^[\w-]{20,}$`)
	innerDigit = regexp.MustCompile(`\d[A-Za-z]|\d{3}`)
	notInName  = regexp.MustCompile(`[^a-z0-9]+`)
)

func isID(segment string) bool {
	return identifier.MatchString(segment) || (token.MatchString(segment) && innerDigit.MatchString(segment))
}

// route is an address as a contract names it.
type route struct {
	// exact is what to visit. In pattern the ids are variables, and in wildcard stars; neither has a query.
	exact, pattern, wildcard string
	// name is made of the path's words.
	name string
	// ids holds what the pattern's variables stand for.
	ids map[string]string
}

// routeOf names an address within the app at home. Another site's address keeps its origin.
func routeOf(home, address *url.URL) route {
	r := route{ids: map[string]string{}}
	site := ""
	if !sameSite(home, address) {
		site = address.Scheme + "://" + address.Host
	}
	path := cmp.Or(address.EscapedPath(), "/")
	if strings.HasPrefix(path, "//") {
		site = address.Scheme + "://" + address.Host // or it would be read as a host
	}
	exact := site + path
	if address.RawQuery != "" {
		exact += "?" + address.RawQuery
	}
	if address.Fragment != "" {
		exact += "#" + address.EscapedFragment()
	}
	r.exact = variables.Quote(exact)

	if hash, _, _ := strings.Cut(address.EscapedFragment(), "?"); strings.HasPrefix(strings.TrimPrefix(hash, "!"), "/") {
		path += "#" + hash
	}
	patterns, wildcards := strings.Split(literal(variables.Quote(path)), "/"), strings.Split(literal(variables.Quote(path)), "/")
	var words []string
	taken := yamltext.Names{}
	for i, segment := range patterns {
		if isID(segment) {
			variable := taken.Take("id", "")
			r.ids[variable], patterns[i], wildcards[i] = segment, "$"+variable, "*"
			segment = "item"
		}
		segment = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(segment), "#"), ".html")
		if word := strings.Trim(notInName.ReplaceAllString(segment, "_"), "_"); word != "" && word != "index" {
			words = append(words, word)
		}
	}
	r.pattern, r.wildcard = site+strings.Join(patterns, "/"), site+strings.Join(wildcards, "/")
	r.name = cmp.Or(strings.Join(words, "_"), "home")
	if r.name[0] < 'a' { // a variable, such as $trip.id, starts with a letter
		r.name = "page_" + r.name
	}
	return r
}

// literal keeps a star in a path from being a wildcard.
func literal(path string) string { return strings.ReplaceAll(path, "*", "%2A") }

func sameSite(a, b *url.URL) bool {
	_, same := variables.MatchPath(a.Scheme+"://"+a.Host, &url.URL{Scheme: b.Scheme, Host: b.Host})
	return same
}

func isAt(pattern string, address *url.URL) bool {
	_, there := variables.MatchPath(pattern, address)
	return there
}
