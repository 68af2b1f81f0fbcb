package harness

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/harness/result"
)

// Stored is a fingerprint of what the app has stored at one moment: its database, the answers of
// state.http, and the web storage and IndexedDB of the origins on the page.
type Stored struct {
	actor    *Actor
	database database.Snapshot
	browser  []browser.Storage
	http     []Response
	// requests counts those of tab.
	tab      *browser.Tab
	requests int
}

// Stored takes a fingerprint to compare with later.
func (a *Actor) Stored() *Stored {
	stored, err := a.stored()
	a.t.Must(err)
	return stored
}

func (a *Actor) stored() (s *Stored, err error) {
	s = &Stored{actor: a, tab: a.tab}
	if db := a.t.worker.db; db != nil {
		ctx, cancel := a.t.sqlContext()
		defer cancel()
		if s.database, err = db.Snapshot(ctx); err != nil {
			return nil, unchecked(err)
		}
	}
	if s.http, err = a.readState(); err != nil {
		return nil, err
	}
	_, s.requests = a.tab.Traffic(0)
	err = a.tab.Eventually(a.t.ctx, a.t.stepTimeout(), func() (_ bool, err error) {
		s.browser, err = a.tab.Storage(a.t.ctx)
		return false, err
	})
	return s, err
}

// Redact masks the run's secrets in a text.
func (s *Stored) Redact(text string) string { return s.actor.Redact(text) }

// Changes describes what has changed since the fingerprint was taken.
func (s *Stored) Changes() ([]string, error) {
	now, err := s.actor.stored()
	if err != nil {
		return nil, err
	}
	changes, err := s.changedState(now)
	if err != nil {
		return nil, err
	}
	changes = append(s.database.Changes(now.database), changes...)
	for _, after := range now.browser {
		// What an origin held before it was first shown is unknown.
		if i := slices.IndexFunc(s.browser, func(b browser.Storage) bool { return b.Origin == after.Origin }); i >= 0 {
			before := s.browser[i]
			if s.tab != now.tab {
				after.Session = before.Session // each window has its own
			}
			changes = slices.Concat(changes, s.changedKeys("localStorage", before.Local, after.Local),
				s.changedKeys("sessionStorage", before.Session, after.Session), s.changedKeys("IndexedDB", before.IndexedDB, after.IndexedDB))
		}
	}
	return changes, nil
}

func (s *Stored) changedKeys(area string, before, after map[string]string) (changes []string) {
	all := map[string]string{}
	maps.Copy(all, before)
	maps.Copy(all, after)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		// A store that has just been created is as empty as none.
		if before[key] != after[key] && before[key]+after[key] != "[]" && !s.ignores(key) {
			changes = append(changes, fmt.Sprintf("%s %q changed", area, key))
		}
	}
	return changes
}

// ignores reports whether a key is not the app's data. Routers keep scroll positions in storage.
func (s *Stored) ignores(key string) bool {
	return strings.Contains(strings.ToLower(key), "scroll") ||
		slices.ContainsFunc(s.actor.t.Contract.Ignore.Storage, func(pattern string) bool { return result.Pattern(pattern).MatchString(key) })
}

// CheckUnchanged reports anything stored that has changed since the fingerprint was taken.
func (s *Stored) CheckUnchanged() error {
	changes, err := s.Changes()
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		return broken("nothing stored should have changed, but\n  %s", strings.Join(changes, "\n  "))
	}
	return s.blindSpot()
}

func (s *Stored) check(unchanged bool) error {
	if unchanged {
		return s.CheckUnchanged()
	}
	return s.actor.eventually(func() error {
		changes, err := s.Changes()
		if err != nil || len(changes) > 0 {
			return err
		}
		return cmp.Or[error](s.blindSpot(), broken("something stored should have changed, but nothing did"))
	})
}

// blindSpot reports a write that a server accepted when there is no way to see what it did.
func (s *Stored) blindSpot() error {
	if len(s.http) > 0 {
		return s.unreadableState()
	}
	w := s.actor.t.worker
	if w.db != nil || w.session.contract.App.Static != "" && w.handler == nil {
		return nil
	}
	exchanges, _ := s.tab.Traffic(s.requests)
	for _, write := range exchanges {
		if path := w.shorten(write.URL); path != write.URL && browser.IsWrite(write.Method) && write.Status < http.StatusBadRequest {
			return unchecked(fmt.Errorf("cannot tell whether %s %s stored anything: the contract has no database to look in, and no state.http", write.Method, path))
		}
	}
	return nil
}
