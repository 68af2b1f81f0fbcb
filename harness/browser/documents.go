package browser

import (
	"context"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxFacts bounds what one document can make us keep.
const maxFacts = 1000

// FactKind says what a Fact is about.
type FactKind string

// The kinds of fact.
const (
	// Refused is a registration that the browser turned down. Detail is the error.
	Refused FactKind = "refused"
	// Current says that the page read document.modelContext, and Absent that there was none to read.
	Current FactKind = "current"
	Absent  FactKind = "absent"
	// Legacy says that the page looked for a part of the API that is gone.
	Legacy FactKind = "legacy"
	// Offered is a tool given to a stand-in for the API. Detail lists its hints.
	Offered FactKind = "offered"
	// ArraySchema is a tool whose schema is an array, which the browser accepts and then omits.
	ArraySchema FactKind = "array-schema"
	// FormLacks and FormSensitive are about a declarative form. Detail is what it lacks, or the field.
	FormLacks     FactKind = "form-lacks"
	FormSensitive FactKind = "form-sensitive"
	// Token has an origin trial token as its Detail.
	Token FactKind = "token"
	// Uncaught has an uncaught error as its Detail.
	Uncaught FactKind = "uncaught"
)

// Fact is something that a document did, as the probe or the browser reports it.
type Fact struct {
	Kind FactKind
	// Name is the tool, form or part of the API concerned.
	Name, Detail string
	// Source is the script and line, where known.
	Source string
}

// Document is the record of one page load in one frame.
type Document struct {
	URL string
	Top bool
	// Tools holds the last registration of each name, whether or not it is still offered.
	Tools map[string]Tool
	Facts []Fact
}

// Has returns the document's first fact of a kind.
func (d Document) Has(kind FactKind) (Fact, bool) {
	i := slices.IndexFunc(d.Facts, func(f Fact) bool { return f.Kind == kind })
	if i < 0 {
		return Fact{}, false
	}
	return d.Facts[i], true
}

func (d *Document) add(fact Fact) {
	if len(d.Facts) < maxFacts && !slices.Contains(d.Facts, fact) {
		d.Facts = append(d.Facts, fact)
	}
}

// document returns the record of a frame's current document.
func (t *Tab) document(f *frame) *Document {
	if f.record == nil {
		f.record = &Document{URL: f.url, Top: f.id == t.id, Tools: map[string]Tool{}}
		t.records = append(t.records, f.record)
	}
	return f.record
}

// documentOf finds the document that a JavaScript context belongs to, or else the top one.
func (t *Tab) documentOf(s *session, world int) *Document {
	for _, f := range t.frames {
		if f.session == s && f.world == world {
			return t.document(f)
		}
	}
	return t.document(t.frames[t.id])
}

// Documents returns the record of each document that the tab has shown.
func (t *Tab) Documents() []Document {
	t.mu.Lock()
	defer t.mu.Unlock()
	documents := make([]Document, len(t.records))
	for i, record := range t.records {
		documents[i] = Document{URL: record.URL, Top: record.Top, Tools: maps.Clone(record.Tools), Facts: slices.Clone(record.Facts)}
	}
	return documents
}

// Uncaught counts the uncaught errors of the tab's pages.
func (t *Tab) Uncaught() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.uncaught
}

// Filled lists the parts of the top document that have something to see, as selectors. A blank page has none.
func (t *Tab) Filled(ctx context.Context) (parts []string, err error) {
	err = t.ask(ctx, t.documents()[0], &parts, "filled")
	return parts, err
}

// note is something that the probe tells us unasked.
type note struct {
	// Lasting names storage that the page has used and that a reset would not clear.
	Lasting string
	Fact
	Stack string
}

var stackLine = regexp.MustCompile(`(https?://[^\s()]+):(\d+):\d+`)

func (t *Tab) noted(s *session, world int, n note) {
	if n.Lasting != "" {
		t.context.lasting.Store(&n.Lasting)
		return
	}
	if place := stackLine.FindStringSubmatch(n.Stack); place != nil {
		line, _ := strconv.Atoi(place[2])
		n.Source = sourceOf(place[1], line)
	}
	t.documentOf(s, world).add(n.Fact)
}

// sourceOf names a line of a script by its path.
func sourceOf(script string, line int) string {
	address, err := url.Parse(script)
	if err != nil {
		return ""
	}
	if address.Path != "/" {
		address.Path = strings.TrimPrefix(address.Path, "/")
	}
	return address.Path + ":" + strconv.Itoa(line)
}
