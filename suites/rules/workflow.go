package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

// Sources that several workflow rules share.
const (
	humanInTheLoop = "WebMCP explainer (github.com/webmachinelearning/webmcp): person and agent share one page, and the person stays in control."
	lifetimeSource = "WebMCP specification, registerTool: aborting the signal removes a tool, but does not stop a call under way."
	lostUpdates    = "RFC 9110, section 13.1.1: preconditions prevent the lost update problem."
)

// A trial is one way of putting a workflow rule to the test.
type trial struct {
	// name tells it from the rule's other trials.
	name string
	// needs lists keys of the workflow, separated by spaces. A bar separates alternatives, and a
	// plus joins keys that are needed together.
	needs string
	run   func(*editor.Editor)
}

// workflowKeys says whether a workflow has each key that a trial can need.
var workflowKeys = map[string]func(*contract.Contract, *contract.Workflow) bool{
	"signOut": func(c *contract.Contract, w *contract.Workflow) bool {
		return c.SignOut != nil && w.As != contract.Anonymous
	},
	"leave":           has(func(w *contract.Workflow) bool { return w.Leave != nil }),
	"reopen":          has(func(w *contract.Workflow) bool { return w.Reopen != nil }),
	"switch":          has(func(w *contract.Workflow) bool { return w.Switch != nil }),
	"edit":            has(func(w *contract.Workflow) bool { return w.Edit != nil }),
	"save":            has(func(w *contract.Workflow) bool { return w.Save != nil }),
	"submit":          has(func(w *contract.Workflow) bool { return w.Submit != nil }),
	"read":            has(func(w *contract.Workflow) bool { return w.Read != nil }),
	"update":          has(func(w *contract.Workflow) bool { return w.Update != nil }),
	"examples":        has(func(w *contract.Workflow) bool { return len(w.Examples) > 0 }),
	"examples.change": has(editor.CanUpdate),
	"update.deniedTo": has(func(w *contract.Workflow) bool { return w.Update != nil && w.Update.DeniedTo != nil }),
	"update.request":  has(func(w *contract.Workflow) bool { return w.Update != nil && w.Update.Request != "" }),
	"prepare":         has(func(w *contract.Workflow) bool { return w.Prepare != nil }),
	"prepare.request": has(func(w *contract.Workflow) bool { return w.Prepare != nil && w.Prepare.Request != "" }),
	"prepare.shows":   has(func(w *contract.Workflow) bool { return w.Prepare != nil && w.Prepare.Shows != "" }),
	"row":             has(func(w *contract.Workflow) bool { return w.Row != "" }),
	"commits":         has(func(w *contract.Workflow) bool { return w.Commits != "" }),
	"facts":           has(func(w *contract.Workflow) bool { return len(w.Facts) > 0 }),
	"facts.revision":  has(editor.HasRevision),
	"policy":          has(func(w *contract.Workflow) bool { return w.Policy != nil }),

	"update.with.$revision":  has(func(w *contract.Workflow) bool { return w.Update != nil && editor.Uses(w.Update, "revision") }),
	"update.with.$uuid":      has(func(w *contract.Workflow) bool { return w.Update != nil && editor.Uses(w.Update, "uuid") }),
	"prepare.with.$revision": has(func(w *contract.Workflow) bool { return w.Prepare != nil && editor.Uses(w.Prepare, "revision") }),
	"prepare.with.$id":       has(func(w *contract.Workflow) bool { return namesRecord(w.Prepare) }),
}

// Needs that many trials share.
const (
	canUpdate  = " update examples.change "
	canAdvance = " edit+save|examples.change "
)

func has(key func(*contract.Workflow) bool) func(*contract.Contract, *contract.Workflow) bool {
	return func(_ *contract.Contract, w *contract.Workflow) bool { return key(w) }
}

// namesRecord reports whether a call's input says which record it means.
func namesRecord(call *contract.WorkflowCall) bool {
	return call != nil && slices.ContainsFunc(editor.Variables(call), func(name string) bool {
		return !slices.Contains([]string{"revision", "uuid", "change", "now", "env"}, name)
	})
}

// lacking names the first need that a workflow does not meet, or is empty.
func lacking(c *contract.Contract, w *contract.Workflow, needs string) string {
	for need := range strings.FieldsSeq(needs) {
		var missing []string
		alternatives := strings.Split(need, "|")
		for _, alternative := range alternatives {
			keys := strings.Split(alternative, "+")
			if i := slices.IndexFunc(keys, func(key string) bool { return !workflowKeys[key](c, w) }); i >= 0 {
				missing = append(missing, keys[i])
			}
		}
		switch {
		case len(missing) < len(alternatives):
		case need == "signOut":
			return "needs signOut, and a role in workflows." + w.Name + ".as"
		default:
			return fmt.Sprintf("needs workflows.%s.%s", w.Name, strings.ReplaceAll(strings.Join(missing, " or "), ".$", " to use $"))
		}
	}
	return ""
}

// perWorkflow makes a case of each trial for each workflow.
func perWorkflow(trials ...trial) func(*contract.Contract) []harness.Case {
	return perWorkflowWith(func(*contract.Workflow) []trial { return trials })
}

// perWorkflowWith is perWorkflow for trials that depend on the workflow.
func perWorkflowWith(trialsOf func(*contract.Workflow) []trial) func(*contract.Contract) []harness.Case {
	return func(c *contract.Contract) (cases []harness.Case) {
		if len(c.Workflows) == 0 {
			return []harness.Case{{NotApplicable: "needs workflows"}}
		}
		for i := range c.Workflows {
			w := &c.Workflows[i]
			for _, each := range trialsOf(w) {
				cases = append(cases, harness.Case{
					Name: strings.TrimSuffix(w.Name+"/"+each.name, "/"), Position: w.Position, NotApplicable: lacking(c, w, each.needs),
					Run: func(t *harness.T) { each.run(editor.New(t, w)) },
				})
			}
		}
		return cases
	}
}

// afterControl proves on a record of its own that prepare succeeds undisturbed, then opens a second
// record that is just as ready. It returns the first.
func afterControl(e *editor.Editor) (control *editor.Record) {
	control = e.CreateValid()
	e.Review()
	e.CreateValid()
	e.T.Given("start without a review", func() { e.MustHideReview("in a new record") })
	return control
}

// cannotCheck ends a case as an error.
func cannotCheck(t *harness.T, format string, args ...any) {
	t.Must(&harness.Failure{Kind: harness.Unchecked, Message: fmt.Sprintf(format, args...)})
}
