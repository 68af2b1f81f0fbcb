package harness

import "cmp"

// Given runs steps that the check depends on but does not judge. If they fail, the outcome is
// "error", with "could not" and the purpose before the cause.
func (t *T) Given(purpose string, steps func()) {
	outer := t.given
	t.given = cmp.Or(outer, purpose)
	defer func() { t.given = outer }()
	steps()
}

// attempted unwinds an attempt that the app did not allow.
type attempted struct{ failure *Failure }

// Attempt runs steps that the app is allowed to prevent, and returns the failure that would have
// ended the case, or nil. A failure that is not the app's still ends the case. As under Given, At
// judges no tools here; use CheckAt for that.
func (t *T) Attempt(steps func()) (failure *Failure) {
	outer, position, within := t.attempting, t.position, t.within
	t.attempting = true
	defer func() {
		t.attempting, t.position, t.within = outer, position, within
		switch cause := recover().(type) {
		case nil:
		case attempted:
			failure = cause.failure
		default:
			panic(cause)
		}
	}()
	steps()
	return nil
}
