package harness

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/secret"
)

// CheckStorage reports how a key of the page's storage differs from what is expected. Nil expects
// that it is absent. Stored JSON is parsed unless text is expected.
func (a *Actor) CheckStorage(area contract.Area, key string, expected any) error {
	return a.eventually(func() error { return a.stores(area, key, expected) })
}

func (a *Actor) stores(area contract.Area, key string, written any) error {
	key = expand(a, a.Vars.Text, key)
	expected, subject := a.expected(written), fmt.Sprintf("%s %q", area, key)
	entries, err := a.entries(area)
	if err != nil {
		return err
	}
	text, present := entries[key]
	switch {
	case !present && expected == nil:
		return nil
	case !present:
		return broken("%s is absent; to expect that, write null", subject)
	case expected == nil:
		return broken("%s should be absent, but is there", subject)
	}

	found := match.Exactly(expected, storedAs(expected, text))
	if decoded, err := url.PathUnescape(text); area == contract.Cookies && err == nil && len(found) > 0 {
		found = match.Exactly(expected, storedAs(expected, decoded))
	}
	if len(found) > 0 && (area == contract.Cookies || secret.IsCredential(key) || a.Redact(text) != text) {
		return broken("%s holds another value, which may be secret and is not shown", subject)
	}
	return differences(subject, found)
}

// storedAs parses stored text, unless the expectation is about text.
func storedAs(expected any, text string) any {
	switch want := expected.(type) {
	case string, match.Untyped:
		return text
	case map[string]any:
		if want["$contains"] != nil || want["$pattern"] != nil {
			return text
		}
	}
	if parsed, err := match.Decode([]byte(text)); err == nil {
		return parsed
	}
	return text
}

// entries reads one area of the top document's storage.
func (a *Actor) entries(area contract.Area) (map[string]string, error) {
	if area == contract.Cookies {
		cookies, err := a.context.Cookies(a.t.ctx)
		entries := map[string]string{}
		for _, cookie := range cookies {
			if a.t.worker.coveredBy(cookie.Domain) {
				entries[cookie.Name] = cookie.Value
			}
		}
		return entries, err
	}
	origins, err := a.tab.Storage(a.t.ctx)
	if err != nil {
		return nil, err
	}
	if len(origins) == 0 || origins[0].Origin != browser.Origin(a.URL()) {
		return nil, unchecked(errors.New("the tab shows no page that has storage: visit one first"))
	}
	switch area {
	case contract.LocalStorage:
		return origins[0].Local, nil
	case contract.SessionStorage:
		return origins[0].Session, nil
	case contract.IndexedDB:
		return origins[0].IndexedDB, nil
	default:
		return nil, unchecked(fmt.Errorf("there is no storage area %q", area))
	}
}
