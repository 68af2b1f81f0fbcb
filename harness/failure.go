package harness

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/harness/result"
)

// Kind says what a Failure tells about the app.
type Kind int

// The kinds of failure.
const (
	// Broken means that the app did not do what was expected.
	Broken Kind = iota
	// Unchecked means that the check could not be made, so it says nothing about the rule.
	Unchecked
	// Environment means that the browser, the database or the app's process failed.
	Environment
	// Doubtful means that the app may have broken the rule. It warns, whatever the rule's level.
	Doubtful
	// Unreached means that the run ended before the check.
	Unreached
)

// Failure is why a case did not pass.
type Failure struct {
	Kind     Kind
	Message  string
	Position contract.Position
	// Fix, when set, replaces the rule's advice.
	Fix string
}

func (f *Failure) Error() string { return f.Message }

func broken(format string, args ...any) *Failure {
	return &Failure{Kind: Broken, Message: fmt.Sprintf(format, args...)}
}

// unchecked marks an error as the contract's or the harness's, not the app's.
func unchecked(err error) error {
	if err == nil {
		return nil
	}
	failure := asFailure(err)
	if failure.Kind == Broken {
		failure.Kind = Unchecked
	}
	return failure
}

// asFailure classifies an error. It returns a copy, which the caller may change.
func asFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		own := *failure
		own.Message = err.Error() // with whatever wraps it
		return &own
	}
	failure := &Failure{Message: err.Error()}
	_, badQuestion := errors.AsType[*browser.ScriptError](err)
	switch {
	case errors.Is(err, context.Canceled):
		failure.Kind, failure.Message = Unreached, "the run was interrupted"
	case errors.Is(err, browser.ErrGone), errors.Is(err, database.ErrUnavailable):
		failure.Kind = Environment
	case badQuestion:
		failure.Kind = Unchecked
	}
	return failure
}

// Trial is what came of one Run.
type Trial struct {
	// Stopped is the failure that ended the run early.
	Stopped *Failure
	// WrongTools lists the tool sets that were not as declared. The run goes on past them.
	WrongTools []*Failure
	// ToolChecks lists the comparisons of a tool set that were made, in order.
	ToolChecks []ToolCheck
	// Findings holds what the watching rules made of the run.
	Findings []result.Case
	// Remark is the message of a case that passes.
	Remark string
}

// ToolCheck is one comparison of a page's tools with a declared set.
type ToolCheck struct {
	// Page is empty for a set that a step lists in place.
	Page, Role string
	Declared   []string
	Offered    []Tool
	// Captured holds the variables of the page's path.
	Captured map[string]string
}

// FirstFailure is the default judgement of a Trial.
func (t Trial) FirstFailure() *Failure {
	if len(t.WrongTools) > 0 {
		return t.WrongTools[0]
	}
	return t.Stopped
}

// safely turns a panic into an error. On a goroutine of ours it would end the program before that could clear up.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
