package variables

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// fileExtension tells "$name.json", a capture and some text, from the one name "$trip.id".
var fileExtension = regexp.MustCompile(`\.(html?|json|xml|txt|md|csv|pdf|js|css|php|aspx?|jsp|png|jpe?g|svg)$`)

// Captures lists the names that MatchPath captures for a pattern.
func Captures(pattern string) []string {
	var names []string
	for _, name := range Names(pattern) {
		if _, fromEnv := EnvName(name); !fromEnv {
			names = append(names, fileExtension.ReplaceAllString(name, ""))
		}
	}
	return names
}

// MatchPath reports whether u is at a pattern such as "/trips/$id?tab=notes" or "/#/trips/$id".
//
// A variable captures one non-empty segment or part of one, $env.NAME stands for its value,
// and * matches any run of characters. A trailing slash or index.html is ignored. The pattern's
// query is a subset of the URL's. A pattern with no fragment accepts any fragment but a hash
// route, and one with an origin compares that too.
func MatchPath(pattern string, u *url.URL) (captured map[string]string, ok bool) {
	pattern, err := withEnv(pattern)
	if err != nil || u == nil {
		return nil, false
	}
	found := captures{}
	if site := origin.FindString(pattern); site != "" {
		pattern = pattern[len(site):]
		if !found.glob(canonicalOrigin(site), canonicalOrigin(u.Scheme+"://"+u.Host), segmentValue, canonicalPath) {
			return nil, false
		}
	}
	route, fragment, hasFragment := strings.Cut(pattern, "#")
	if !found.route(route, u.EscapedPath(), u.RawQuery) {
		return nil, false
	}
	hashPath, hashQuery, _ := strings.Cut(u.EscapedFragment(), "?")
	hashPath = strings.TrimPrefix(hashPath, "!")
	if hasFragment {
		ok = found.route(strings.TrimPrefix(fragment, "!"), hashPath, hashQuery)
	} else {
		ok = hashPath == "/" || !strings.HasPrefix(hashPath, "/")
	}
	if !ok {
		return nil, false
	}
	return found, true
}

// withEnv expands $env.NAME and leaves the other variables to capture.
func withEnv(pattern string) (string, error) {
	var out strings.Builder
	for _, p := range split(pattern) {
		if _, fromEnv := EnvName(p.name); fromEnv {
			value, err := Set{}.expand("$"+p.name, func(_, value string) (string, error) { return escapePath(out.String(), value) })
			if err != nil {
				return "", err
			}
			out.WriteString(Quote(value))
		} else if p.name != "" {
			out.WriteString("$" + p.name)
		} else {
			out.WriteString(Quote(p.text))
		}
	}
	return out.String(), nil
}

func canonicalOrigin(site string) string {
	site = strings.ToLower(site)
	if strings.HasPrefix(site, "https:") {
		return strings.TrimSuffix(site, ":443")
	}
	return strings.TrimSuffix(site, ":80")
}

// What a variable may capture.
const segmentValue, queryValue = `([^/]+)`, `(.+)`

type captures map[string]string

func (c captures) route(pattern, path, query string) bool {
	pathPattern, queryPattern, _ := strings.Cut(pattern, "?")
	return c.path(pathPattern, path) && c.query(queryPattern, query)
}

func (c captures) path(pattern, path string) bool {
	pattern = strings.TrimSuffix(rooted(pattern), "/")
	base := strings.TrimSuffix(strings.TrimSuffix(rooted(canonicalPath(path)), "/index.html"), "/")
	spellings := []string{base, base + "/"}
	if strings.HasSuffix(pattern, ".html") {
		spellings = append(spellings, base+"/index.html")
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		return c.glob(pattern, spelling, segmentValue, canonicalPath)
	})
}

func rooted(path string) string {
	if strings.HasPrefix(path, "/") || strings.HasPrefix(path, "*") {
		return path
	}
	return "/" + path
}

func (c captures) query(pattern, query string) bool {
	for wanted := range strings.SplitSeq(pattern, "&") {
		if wanted == "" {
			continue
		}
		key, valuePattern, hasValue := strings.Cut(wanted, "=")
		present := slices.ContainsFunc(strings.Split(query, "&"), func(pair string) bool {
			name, value, _ := strings.Cut(pair, "=")
			return canonicalQuery(name) == canonicalQuery(strings.ReplaceAll(key, "$$", "$")) &&
				(!hasValue || c.glob(valuePattern, canonicalQuery(value), queryValue, canonicalQuery))
		})
		if !present {
			return false
		}
	}
	return true
}

// glob matches canonical text and, if it does, records the captures.
// A name that is captured twice must have one value.
func (c captures) glob(pattern, text, value string, canonical func(string) string) bool {
	var source strings.Builder
	var names []string
	for _, p := range split(pattern) {
		if p.name != "" {
			p.text = fileExtension.FindString(p.name)
			names = append(names, strings.TrimSuffix(p.name, p.text))
			source.WriteString(value)
		}
		for i, literal := range strings.Split(p.text, "*") {
			if i > 0 {
				source.WriteString(".*")
			}
			source.WriteString(regexp.QuoteMeta(canonical(literal)))
		}
	}
	compiled, err := regexp.Compile("(?s)^" + source.String() + "$")
	if err != nil {
		return false
	}
	groups := compiled.FindStringSubmatch(text)
	if groups == nil {
		return false
	}
	merged := maps.Clone(c)
	for i, name := range names {
		got := unescape(groups[i+1])
		if earlier, seen := merged[name]; seen && earlier != got {
			return false
		}
		merged[name] = got
	}
	maps.Copy(c, merged)
	return true
}

var keepSegmentWhole = strings.NewReplacer("%", "%25", "/", "%2F")

// canonicalPath undoes every escape but those that keep segments apart.
func canonicalPath(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = keepSegmentWhole.Replace(unescape(segment))
	}
	return strings.Join(segments, "/")
}

func canonicalQuery(text string) string {
	return strings.ReplaceAll(unescape(strings.ReplaceAll(text, "+", " ")), "%", "%25")
}

// unescape leaves text with a stray percent sign as it is, as browsers do.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
