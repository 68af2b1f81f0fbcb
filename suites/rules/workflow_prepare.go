package rules

import (
	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

var prepareRules = []harness.Rule{
	{
		ID:     "surfaces-agree",
		Holds:  "After an example's update and prepare, each fact is equal on every surface that has it, and equals the example.",
		Why:    "The agent acts on the tool's answer, the person on the page and the business on the database. Where they differ, someone approves what they did not see.",
		Fix:    "Derive the tool's answer and the page from the same saved record, as the server returned it.",
		Source: humanInTheLoop,
		Cases:  perWorkflowWith(exampleTrials),
	},
	{
		ID:     "prepare-shows-review",
		Holds:  "The review is visible in the editor when prepare has answered.",
		Why:    "A review that only the agent has seen gives the person nothing to approve.",
		Fix:    "Put the review in the editor's state before the tool answers.",
		Source: humanInTheLoop,
		Cases:  perWorkflow(trial{needs: "prepare prepare.shows", run: prepareShowsReview}),
	},
	{
		ID:     "prepare-submits-nothing",
		Holds:  "After prepare the row is unchanged, `commits` is empty, and `submitted` is present and false.",
		Why:    "Agents call prepare freely, because it promises to decide nothing.",
		Fix:    "Make prepare validate and display only, and have it answer `submitted: false`.",
		Source: humanInTheLoop,
		Cases:  perWorkflow(trial{needs: "prepare commits|row", run: prepareSubmitsNothing}),
	},
}

func exampleTrials(w *contract.Workflow) (trials []trial) {
	for _, example := range w.Examples {
		trials = append(trials, trial{name: example.Name, needs: "facts", run: func(e *editor.Editor) { surfacesAgree(e, example) }})
	}
	if trials == nil {
		return []trial{{needs: "facts examples"}}
	}
	return trials
}

func surfacesAgree(e *editor.Editor, example contract.Example) {
	w := e.Workflow
	e.Create()
	e.Choose(example)
	call := func(tool *contract.WorkflowCall) *harness.Answer {
		if tool == nil {
			return nil
		}
		answer := e.Request(tool).Send()
		e.T.Must(answer.CheckSucceeded())
		return answer
	}
	var answers editor.Answers
	if example.Change != nil || editor.CanUpdate(w) && !editor.Uses(w.Update, "change") {
		answers.Update = call(w.Update)
	}
	answers.Read, answers.Prepare = call(w.Read), call(w.Prepare)

	change, _ := example.Change.(map[string]any)
	// With no database to look in, a new tab shows whether the change was stored at all.
	var reread *harness.Answer
	if w.Row == "" && w.Read != nil {
		reread = e.Witness().Request(w.Read).Succeed()
	}
	facts := make([]harness.Fact, len(w.Facts))
	for i, fact := range w.Facts {
		facts[i] = e.Fact(fact, answers)
		if reread != nil && fact.Read != "" {
			facts[i].Known = append(facts[i].Known, reread.Reading("read tool in a new tab", fact.Read))
		}
		facts[i].Equals = example.Expect[fact.Name]
		// Surfaces that all lost a change would agree with one another.
		if value, changed := change[fact.Name]; changed && facts[i].Equals == nil {
			facts[i].Equals = &contract.Value{Value: value}
		}
	}
	e.T.Must(e.CheckFacts("after the example "+example.Name, facts...))
}

func prepareShowsReview(e *editor.Editor) {
	prepare := e.Workflow.Prepare
	e.CreateValid()
	e.T.Given("start without a review", func() { e.MustHideReview("before prepare") })
	e.Request(prepare).Succeed()
	e.Must("after "+prepare.Tool+" answered", e.CheckShows(prepare.Shows))
}

func prepareSubmitsNothing(e *editor.Editor) {
	w := e.Workflow
	e.CreateValid()
	e.T.Given("start with a record that is not submitted", func() { e.MustCommitNothing("before prepare") })
	before, when := e.Row(), "after "+w.Prepare.Tool
	answer := e.Request(w.Prepare).Send()
	e.MustCommitNothing(when)
	e.MustStay(when, before, e.Row())
	e.T.Given("get an undisturbed prepare to succeed", func() { e.T.Must(answer.CheckSucceeded()) })

	if fact, _ := w.Fact("submitted"); fact.Prepare != "" {
		fact.Page, fact.DB = "", ""
		claim := e.Fact(fact, editor.Answers{Prepare: answer})
		claim.Equals = &contract.Value{Value: false}
		e.T.Must(e.CheckFacts(when, claim))
	} else if said, found := answer.Select("$.submitted"); found && said != false {
		e.T.Failf("%s says submitted: %s", w.Prepare.Tool, match.Show(said))
	} else if !found {
		e.T.Remark("nothing was stored; name a fact `submitted` to check that the answer says so too")
	}
}
