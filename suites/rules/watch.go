package rules

import (
	"fmt"
	"sync"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
)

// Sources that several watching rules share.
const (
	spec          = "WebMCP specification (webmachinelearning.github.io/webmcp), "
	toolSecurity  = "Chrome's guide to WebMCP tool security (developer.chrome.com/docs/ai/webmcp/secure-tools)"
	bestPractices = "Chrome's WebMCP best practices (developer.chrome.com/docs/ai/webmcp/best-practices)"
	declarative   = "The explainer of WebMCP's declarative API (github.com/webmachinelearning/webmcp)."
)

type watcher = func(*harness.Observed) ([]harness.Finding, bool)

// aboutTool makes a finding that says where the tool was registered.
func aboutTool(o *harness.Observed, tool harness.Tool, problem string) harness.Finding {
	place := "registered by a form"
	if !tool.Form {
		place = "registered"
		if tool.Source != "" {
			place += " at " + tool.Source + ","
		}
	}
	return harness.Finding{Subject: tool.Name, Message: fmt.Sprintf("%s %s\n  %s on %s", tool.Name, problem, place, o.Short(tool.Frame))}
}

// aboutFact makes a finding that says where a document did something.
func aboutFact(o *harness.Observed, document browser.Document, fact browser.Fact, subject, problem string) harness.Finding {
	place := "on " + o.Short(document.URL)
	if fact.Source != "" {
		place = "at " + fact.Source + ", " + place
	}
	return harness.Finding{Subject: subject, Message: problem + "\n  " + place}
}

// eachTool watches tools' definitions. The check returns what is wrong, or nothing; it is made once
// for a definition, however many cases see it.
func eachTool(check func(harness.Tool) string) watcher {
	type definition struct {
		name, description, schema string
		annotations               browser.Annotations
	}
	var checked sync.Map
	return func(o *harness.Observed) (findings []harness.Finding, applies bool) {
		tools := o.Tools()
		for _, tool := range tools {
			key := definition{tool.Name, tool.Description, string(tool.InputSchema), tool.Annotations}
			problem, known := checked.Load(key)
			if !known {
				problem, _ = checked.LoadOrStore(key, check(tool))
			}
			if problem != "" {
				findings = append(findings, aboutTool(o, tool, problem.(string)))
			}
		}
		return findings, len(tools) > 0
	}
}

// eachCall watches calls. The check returns what is wrong, or nothing, and whether the call was one to judge.
func eachCall(check func(*harness.Observed, harness.ObservedCall) (problem string, applies bool)) watcher {
	return func(o *harness.Observed) (findings []harness.Finding, applies bool) {
		for _, call := range o.Calls {
			problem, judged := check(o, call)
			if applies = applies || judged; judged && problem != "" {
				findings = append(findings, aboutTool(o, call.Tool, problem))
			}
		}
		return findings, applies
	}
}

// eachDocument watches page loads.
func eachDocument(check func(*harness.Observed, browser.Document) []harness.Finding) watcher {
	return func(o *harness.Observed) (findings []harness.Finding, applies bool) {
		for _, document := range o.Documents {
			findings = append(findings, check(o, document)...)
		}
		return findings, len(o.Documents) > 0
	}
}

// eachFact watches the facts of one kind. The check returns the subject and what is wrong, or nothing.
func eachFact(kind browser.FactKind, check func(*harness.Observed, browser.Document, browser.Fact) (subject, problem string)) watcher {
	return eachDocument(func(o *harness.Observed, document browser.Document) (findings []harness.Finding) {
		for _, fact := range document.Facts {
			if fact.Kind != kind {
				continue
			}
			if subject, problem := check(o, document, fact); problem != "" {
				findings = append(findings, aboutFact(o, document, fact, subject, problem))
			}
		}
		return findings
	})
}

// anyOf joins watchers. It applies if the first does.
func anyOf(watchers ...watcher) watcher {
	return func(o *harness.Observed) (findings []harness.Finding, applies bool) {
		for i, watch := range watchers {
			found, judged := watch(o)
			findings, applies = append(findings, found...), applies || (i == 0 && judged)
		}
		return findings, applies
	}
}

// problemIf is a problem's text if it holds, and else empty.
func problemIf(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
