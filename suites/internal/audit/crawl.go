package audit

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
)

// perShape is how many addresses that differ only in an id or a query are visited.
const perShape = 2

var (
	// harmful matches the address or the text of a link that a careful person would not try.
	harmful = regexp.MustCompile(`(?i)(log|sign)[\W_]?(out|off)|end[\W_]?session|delete|remove|destroy|trash|erase|purge|discard|unsubscribe|deactivate|revoke|disconnect|cancel|reset|(^|[\W_])(clear|del|close[\W_]account)($|[\W_])|abmelden|löschen|déconnexion|supprimer|cerrar[\W_]sesi|eliminar`)
	// pageExtensions are those of addresses that are likely to be pages.
	pageExtensions = []string{"", ".html", ".htm", ".php", ".asp", ".aspx", ".jsp"}
	idOrValue      = regexp.MustCompile(`[^/?&=#]*\d[^/?&=#]*|=[^&#]*`)
)

// Page is what a visit found.
type Page struct {
	Route Route
	URL   *url.URL
	Tools []harness.Tool
	links []browser.Link
}

// Look records the page that an actor has come to by a route, and if asked, its links.
func Look(actor *harness.Actor, route Route, withLinks bool) Page {
	page := Page{Route: route, URL: actor.URL(), Tools: actor.Tools()}
	if withLinks {
		page.links = actor.Links()
	}
	return page
}

// Frontier decides which links a crawl follows.
type Frontier struct {
	limit, planned int
	// seen holds addresses, and shapes counts them with their ids blanked.
	seen    map[string]bool
	shapes  map[string]int
	origins map[string]bool
	// beyond counts the pages that the limit left unvisited.
	beyond int
}

// NewFrontier returns the frontier of a crawl of at most limit pages. Zero means DefaultMaxPages.
func NewFrontier(limit int) *Frontier {
	return &Frontier{limit: cmp.Or(limit, DefaultMaxPages), seen: map[string]bool{}, shapes: map[string]int{}, origins: map[string]bool{}}
}

// Start returns the route to an address that was asked for.
func (f *Frontier) Start(address string) Route {
	f.planned++
	return Route{Start: address, order: f.planned}
}

// Expand returns the routes to pages that the given ones link to and that are still to be visited.
func (f *Frontier) Expand(pages []Page) (routes []Route) {
	for _, page := range pages {
		f.seen[identity(page.URL)] = true
		if page.Route.isStart() {
			f.origins[origin(page.URL)] = true
		}
	}
	for _, page := range pages {
		for _, link := range page.links {
			address, err := url.Parse(link.URL)
			if err != nil || !f.origins[origin(page.URL)] || origin(address) != origin(page.URL) || f.seen[identity(address)] || !isHarmless(link, address) {
				continue
			}
			shape := idOrValue.ReplaceAllString(strings.TrimPrefix(identity(address), origin(address)), "*")
			f.seen[identity(address)] = true
			if f.shapes[shape]++; f.shapes[shape] > perShape {
				continue
			}
			if route := page.Route.then(step{link: link}); f.admit(&route) {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

// admit counts a route against the limit, and reports whether it is within it.
func (f *Frontier) admit(route *Route) bool {
	if f.planned >= f.limit {
		f.beyond++
		return false
	}
	f.planned++
	route.order = f.planned
	return true
}

// Unvisited says what the limit left out, as the end of a sentence. It is empty if nothing was.
func (f *Frontier) Unvisited() string {
	if f.beyond == 0 {
		return ""
	}
	return fmt.Sprintf(", which is the limit; pages left out: %d", f.beyond)
}

func isHarmless(link browser.Link, address *url.URL) bool {
	words, _ := url.QueryUnescape(address.RequestURI() + "#" + address.Fragment)
	extension := path.Ext(address.Path)
	isFile := len(extension) <= len(".xlsx") && !slices.Contains(pageExtensions, strings.ToLower(extension))
	return !isFile && !harmful.MatchString(words+" "+link.Text)
}

func origin(address *url.URL) string { return address.Scheme + "://" + address.Host }

// identity is the same for addresses of one page. A fragment counts only if it is a route, as in #/cart or #item/7.
func identity(address *url.URL) string {
	text := origin(address) + strings.TrimSuffix(strings.TrimSuffix(address.Path, "index.html"), "/") + "?" + address.RawQuery
	if route := strings.TrimPrefix(address.Fragment, "!"); strings.Contains(route, "/") && route != "/" {
		text += "#" + route
	}
	return text
}
