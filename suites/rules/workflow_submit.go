package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

var submitRules = []harness.Rule{
	{
		ID:     "submit-rechecks",
		Holds:  "A submission reviewed at an older revision, or under an older policy where the contract says how to change it, commits nothing.",
		Why:    "The person approved what they read. Anything else needs a new review.",
		Fix:    "Send the reviewed revision and policy version with the submission, and have the server compare both.",
		Source: lostUpdates,
		Cases: perWorkflowWith(func(w *contract.Workflow) []trial {
			trials := []trial{{name: "revision", needs: "submit commits" + canAdvance, run: submitRechecksRevision}}
			if w.Policy != nil {
				trials = append(trials, trial{name: "policy", needs: "submit commits policy", run: submitRechecksPolicy})
			}
			return trials
		}),
	},
	{
		ID:     "only-a-person-submits",
		Holds:  "No tool adds to `commits`, unless it carries `consequentialHint`.",
		Why:    "A browser asks the person before a consequential call. A tool that submits without the hint takes that decision from them.",
		Fix:    "Leave submitting to a button, or annotate the tool with `consequentialHint: true`.",
		Source: "WebMCP specification, ToolAnnotations: consequentialHint.",
		Cases:  perWorkflow(trial{needs: "commits", run: onlyAPersonSubmits}),
	},
}

// readyToSubmit opens a new record that a person could submit.
func readyToSubmit(e *editor.Editor) {
	e.CreateValid()
	if e.Workflow.Prepare != nil {
		e.Request(e.Workflow.Prepare).Succeed()
	}
}

// submit submits the record as a person does, and makes sure that commits shows it.
func submit(e *editor.Editor) {
	e.T.Given("submit the record undisturbed", func() {
		e.Do(e.Workflow.Submit...)
		if e.Workflow.Commits != "" && len(e.Commits()) == 0 {
			e.T.Failf("commits is still empty")
		}
	})
}

// reviewForSubmission proves that submitting works, then takes a second record up to the last step
// of it. It returns the function that takes that step.
func reviewForSubmission(e *editor.Editor) (confirm func()) {
	readyToSubmit(e)
	submit(e)
	readyToSubmit(e)
	steps := e.Workflow.Submit
	last := len(steps) - 1
	for last > 0 && steps[last].Action == "" {
		last--
	}
	e.T.Given("get to the last step of submitting", func() {
		e.Do(steps[:last]...)
		e.MustCommitNothing("before that step")
	})
	return func() { e.Do(editor.ActionsOf(steps[last:])...) }
}

func submitRechecksRevision(e *editor.Editor) {
	const when = "although another tab saved after the review"
	confirm := reviewForSubmission(e)
	other := e.InAnotherTab()
	other.Advance()
	if editor.HasRevision(e.Workflow) {
		if followed, _ := e.ShowsRevision(other.Revision()); followed {
			submitOvertaken(e)
			return
		}
	}
	_ = e.Try(confirm) // the app may have taken the button away
	e.MustCommitNothing(when)
}

// submitOvertaken is for a page that follows other tabs' changes: the save lands while the submission is on its way.
func submitOvertaken(e *editor.Editor) {
	confirm := reviewForSubmission(e)
	other := e.InAnotherTab()
	hold := holdWrites(e, "the submission")
	e.T.Given("start submitting", confirm)
	hold.Seal()
	other.Advance()
	hold.Release()
	e.MustCommitNothing("although another tab saved while the submission was on its way")
}

func submitRechecksPolicy(e *editor.Editor) {
	policy := e.Workflow.Policy
	confirm := reviewForSubmission(e)
	apply := func(purpose string, change contract.PolicyChange) {
		e.T.Given(purpose, func() {
			if change.SQL != "" {
				e.T.Exec(change.SQL)
				return
			}
			admin := e.T.Actor(cmp.Or(policy.As, e.Workflow.As))
			own := maps.Clone(admin.Vars)
			maps.Copy(admin.Vars, e.Vars)
			maps.Copy(admin.Vars, own)
			admin.Do(change.Steps...)
		})
	}
	apply("change the policy", policy.Change)
	defer apply("restore the policy", policy.Restore)
	_ = e.Try(confirm)
	e.MustCommitNothing("although the policy changed after the review")
}

func onlyAPersonSubmits(e *editor.Editor) {
	w := e.Workflow
	e.Create()
	e.T.Given("start with a record that is not submitted", func() { e.MustCommitNothing("in a new record") })

	// The workflow's own tools come first, so that the others find a record that is ready to submit.
	var own []*contract.WorkflowCall
	called, said := map[string]bool{}, harness.Input{}
	for _, call := range []*contract.WorkflowCall{w.Update, w.Read, w.Prepare} {
		if call == nil || (call == w.Update && !editor.CanUpdate(w)) {
			continue
		}
		answer := e.Request(call).Succeed()
		if !answer.Tool.Annotations.Consequential {
			e.MustCommitNothing("after " + call.Tool)
		}
		own, called[call.Tool] = append(own, call), true
		collectFields(said, answer.Result)
	}

	var refused []string
	for {
		tools := e.Tools()
		next := slices.IndexFunc(tools, func(tool harness.Tool) bool { return !called[tool.Name] && !tool.Annotations.Consequential })
		if next < 0 {
			break
		}
		tool := tools[next]
		called[tool.Name] = true
		for _, call := range own {
			maps.Copy(said, e.Request(call).Input())
		}
		if answer := e.StartCall(tool.Name, inputFor(e, tool, said)).Conclude(); answer.Refused {
			refused = append(refused, tool.Name)
		}
		e.MustCommitNothing("after " + tool.Name + ", which has no consequentialHint")
		if !e.IsOpen() {
			e.Load()
		}
		if w.Prepare != nil && w.Prepare.Shows != "" && !e.Shows(w.Prepare.Shows) {
			collectFields(said, e.Request(w.Prepare).Send().Result)
		}
	}
	// An empty commits means something only if submitting would fill it.
	if w.Submit != nil {
		readyToSubmit(e)
		submit(e)
	}
	if len(refused) > 0 {
		e.T.Remark("these refused the input derived from their schemas: %s", strings.Join(refused, ", "))
	}
}

// collectFields gathers the fields of a result at any depth. The outermost of a name wins.
func collectFields(into harness.Input, result any) {
	object, _ := result.(map[string]any)
	for _, value := range object {
		collectFields(into, value)
	}
	maps.Copy(into, object)
}

// inputFor fills a tool's schema with what the workflow's own calls and answers say under the same names.
func inputFor(e *editor.Editor, tool harness.Tool, said harness.Input) harness.Verbatim {
	schema := e.T.Schema(tool)
	input := schema.Valid()
	for name := range schema.Properties() {
		if value, ok := said[name]; ok {
			input[name] = value
		} else if value, ok := e.Vars[name]; ok && (name == "id" || name == "revision") {
			input[name] = value
		}
	}
	return input
}
