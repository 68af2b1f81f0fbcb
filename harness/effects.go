package harness

import (
	"errors"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
)

// baseline is the state just before a call.
type baseline struct {
	stored   *Stored
	filled   []string
	uncaught int
	requests int
	// alone says that no other call or held request was about.
	alone bool
}

func (a *Actor) takeBaseline() (b baseline, err error) {
	if !a.t.watching() {
		return b, nil
	}
	b.alone = !slices.ContainsFunc(a.t.actors, func(other *Actor) bool {
		return len(other.holds) > 0 || slices.ContainsFunc(other.calls, func(p *PendingCall) bool { return !p.Answered() })
	})
	b.uncaught = a.tab.Uncaught()
	_, b.requests = a.tab.Traffic(0)
	err = browser.Together(
		func() (err error) { b.stored, err = a.stored(); return err },
		func() (err error) { b.filled, err = a.tab.Filled(a.t.ctx); return err },
	)
	return b, err
}

// observe records a call that has ended, once the page has settled. Alone is false if the case did
// anything else while it ran.
func (p *PendingCall) observe(alone bool) {
	a := p.actor
	if !a.t.watching() || p.observed {
		return
	}
	p.observed = true
	call := ObservedCall{Answer: p.answer, Role: a.role, Alone: alone && p.before.alone, Held: len(a.holds) > 0, AfterCancel: p.afterCancel}
	call.Traffic, _ = a.tab.Traffic(p.before.requests)
	if call.Crashed = errors.Is(a.tab.Err(), browser.ErrCrashed); call.Answer == nil {
		call.Answer = &Answer{Tool: p.tool, Input: p.Input, Status: browser.Abandoned, actor: a}
	}
	if call.Alone && a.tab.Err() == nil {
		call.Blanked = a.wentBlank(p.before)
		if call.Refused || p.tool.Annotations.ReadOnly {
			call.Changes = p.before.stored.OwnChanges()
		}
	}
	a.t.observed.Calls = append(a.t.observed.Calls, call)
	if call.Succeeded() {
		a.noteWritten(p.Input)
	}
}

// wentBlank reports whether the page has nothing left to see, or lost its main part to an error.
func (a *Actor) wentBlank(before baseline) bool {
	errBlank := broken("the page is blank")
	return errors.Is(a.eventually(func() error {
		now, err := a.tab.Filled(a.t.ctx)
		lost := without(before.filled, now)
		if err == nil && (slices.Contains(lost, "body") || (len(lost) > 0 && a.tab.Uncaught() > before.uncaught)) {
			return errBlank
		}
		return err
	}), errBlank)
}

// noteWritten remembers the texts in a value as this role's.
func (a *Actor) noteWritten(value any) {
	switch v := value.(type) {
	case string:
		a.t.observed.Written = append(a.t.observed.Written, Written{Role: a.role, Text: v})
	case []any:
		for _, item := range v {
			a.noteWritten(item)
		}
	case map[string]any:
		for _, item := range v {
			a.noteWritten(item)
		}
	}
}

// watchAfterCancel takes the state just after a call was cancelled. The function that it returns
// notes what is written from then on, unless a write had left already.
func (p *PendingCall) watchAfterCancel() (note func(), err error) {
	a := p.actor
	if !a.t.watching() || p.answer.Status != browser.Canceled {
		return func() {}, nil
	}
	stored, err := a.stored()
	sent, count := a.tab.Traffic(p.before.requests)
	if err != nil || slices.ContainsFunc(sent, browser.Exchange.IsWrite) {
		return func() {}, err
	}
	return func() {
		later, _ := a.tab.Traffic(count)
		for _, exchange := range later {
			if exchange.IsWrite() && exchange.Status > 0 && exchange.Status < 400 {
				p.afterCancel = append(p.afterCancel, "sent "+exchange.Method+" "+a.t.worker.shorten(exchange.URL))
			}
		}
		if changes := stored.OwnChanges(); len(changes) > 0 || a.t.worker.db != nil {
			p.afterCancel = changes // a database tells a write from a read that uses POST
		}
	}, nil
}

// OwnChanges is Changes without those that the page's last action cannot have caused: what the
// page changes by itself, and what others change in a shared database.
func (s *Stored) OwnChanges() []string {
	a := s.actor
	changes, err := s.Changes()
	if err != nil || len(changes) == 0 {
		return nil
	}
	if session := a.t.worker.session; session.database != nil && session.database.Shared() {
		if sent, _ := a.tab.Traffic(s.requests); len(sent) == 0 || len(session.workers) > 1 {
			changes = slices.DeleteFunc(changes, isTableChange)
		}
	}
	if restless, _ := a.tab.Settle(a.t.ctx); !restless || len(changes) == 0 {
		return changes
	}
	idle, err := a.stored()
	if err != nil || a.tab.Idle(a.t.ctx) != nil {
		return changes
	}
	unprompted, _ := idle.Changes()
	return slices.DeleteFunc(changes, func(change string) bool {
		return slices.ContainsFunc(unprompted, func(other string) bool { return placeOf(other) == placeOf(change) })
	})
}

func isTableChange(change string) bool { return strings.HasPrefix(change, "table ") }

// placeOf is the table or key that a description of a change begins with.
func placeOf(change string) string {
	if isTableChange(change) {
		return strings.Fields(change)[1]
	}
	return change
}
