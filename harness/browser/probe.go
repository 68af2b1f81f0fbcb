package browser

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

const (
	// probeName is the injected script's name in stack traces.
	probeName = "webmcptest-probe.js"
	// noteBinding is the function through which the probe speaks unasked.
	noteBinding = "webmcptestNote"
)

//go:embed scripts/*.js
var scripts embed.FS

var probeSource = sync.OnceValue(func() string {
	var source strings.Builder
	names, _ := fs.Glob(scripts, "scripts/*.js")
	for _, name := range names {
		text, _ := scripts.ReadFile(name)
		source.Write(text)
	}
	return source.String()
})

// probeScript is what runs in each document before the page's own scripts.
func probeScript(settings Settings) string {
	config := map[string]int64{
		"timer":   settings.Timeouts.Timer.Milliseconds(),
		"request": settings.Timeouts.Request.Milliseconds(),
		"step":    settings.Timeouts.Step.Milliseconds(),
	}
	encoded, _ := json.Marshal(config)
	return fmt.Sprintf("(() => {'use strict';\n%s\ninstallProbe(%s);\n})();\n//# sourceURL=%s", probeSource(), encoded, probeName)
}

// ScriptError is an exception from a question put to the page, such as one about a bad selector.
type ScriptError struct{ Message string }

func (e *ScriptError) Error() string { return e.Message }

var (
	// ErrUnresponsive means that the page's main thread is stuck.
	ErrUnresponsive = errors.New("the page does not respond")
	// errDocumentGone means that a document went away while it was being asked something.
	errDocumentGone = errors.New("the page changed while it was being read")
)

// probeCall evaluates a method of the probe. Arguments travel as JSON, so text stays text.
func (f frame) probeCall(method string, args ...any) (proto.RuntimeEvaluate, error) {
	encoded, err := json.Marshal(append([]any{}, args...))
	call := proto.RuntimeEvaluate{
		Expression:    fmt.Sprintf(`this[Symbol.for("webmcptest")]?.%s(...%s)`, method, encoded),
		ReturnByValue: true, AwaitPromise: true, Silent: true,
	}
	if f.parent != "" {
		call.ContextID = proto.RuntimeExecutionContextID(f.world)
	}
	return call, err
}

// ask calls a method of the probe in one document. A document with no probe leaves reply alone.
func (t *Tab) ask(ctx context.Context, f frame, reply any, method string, args ...any) error {
	call, err := f.probeCall(method, args...)
	if err != nil {
		return err
	}
	var evaluated struct {
		Result           remoteObject
		ExceptionDetails *exceptionDetails
	}
	err = f.session.call(ctx, call, &evaluated)
	_, refused := errors.AsType[*cdp.Error](err)
	switch {
	case err != nil && t.Err() != nil:
		return t.Err()
	case refused || (err != nil && f.session.ctx.Err() != nil):
		return errDocumentGone
	case err != nil:
		return err
	case evaluated.ExceptionDetails != nil:
		message, _, _ := strings.Cut(evaluated.ExceptionDetails.text(), "\n")
		return &ScriptError{message}
	case reply == nil || evaluated.Result.Value == nil:
		return nil
	}
	return json.Unmarshal(evaluated.Result.Value, reply)
}

// askAll calls a method of the probe in every document of the tab at once.
func askAll[T any](ctx context.Context, t *Tab, method string, args ...any) ([]frame, []T, error) {
	frames := t.documents()
	replies, failures := make([]T, len(frames)), make([]error, len(frames))
	var asking sync.WaitGroup
	for i := 1; i < len(frames); i++ {
		asking.Go(func() { failures[i] = t.ask(ctx, frames[i], &replies[i], method, args...) })
	}
	failures[0] = t.ask(ctx, frames[0], &replies[0], method, args...)
	asking.Wait()
	for i, err := range failures {
		// A child frame that has just gone has nothing to add.
		if err != nil && (i == 0 || !errors.Is(err, errDocumentGone)) {
			return nil, nil, err
		}
	}
	return frames, replies, nil
}
