package rules

import (
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

var exactTools = harness.Rule{
	ID:     "exact-tools",
	Holds:  "The settled tool set equals the declared one for this role and page.",
	Why:    "An agent trusts the list. A tool that outlives its page acts on a record nobody is looking at, and one offered to the wrong role invites a write that should be impossible.",
	Fix:    "Register each tool with a signal, and abort it when its page, record or permission goes away. If the change is intended, update the contract.",
	Source: "The contract's pages and steps.",
	Cases: func(c *contract.Contract) (cases []harness.Case) {
		for _, each := range toolCases(c) {
			cases = append(cases, each.Case)
		}
		return cases
	},
}

// toolCase is a scenario that makes claims about tools.
type toolCase struct {
	harness.Case
	claims int
}

func toolCases(c *contract.Contract) (cases []toolCase) {
	for _, each := range pageCases(c) {
		cases = append(cases, toolCase{each, 1})
	}
	for _, each := range journeyCases(c) {
		if claims := toolClaims(c, each.steps); claims > 0 {
			each.Judge = func(trial *harness.Trial) *harness.Failure { return judgeTools(trial, claims) }
			cases = append(cases, toolCase{each.Case, claims})
		}
	}
	return cases
}

var journey = harness.Rule{
	ID:     "journey",
	Holds:  "Every step runs and every expectation holds.",
	Why:    "A tool can answer well while the page or the database tells another story. A journey checks all three after the same call.",
	Fix:    "Mend the app at the step shown, or the step if the app is right.",
	Source: "The contract's journeys.",
	Cases: func(c *contract.Contract) (cases []harness.Case) {
		for _, each := range journeyCases(c) {
			each.Show = each.show
			each.Judge = func(trial *harness.Trial) *harness.Failure { return trial.Stopped }
			cases = append(cases, each.Case)
		}
		return cases
	},
}

// pageCases visits each page that needs no journey, as each role that it makes a claim for. A
// workflow's editor is reached by creating a record.
func pageCases(c *contract.Contract) (cases []harness.Case) {
	for _, page := range c.Pages {
		for _, role := range c.RolesOn(page) {
			flow := slices.IndexFunc(c.Workflows, func(w contract.Workflow) bool { return w.Page == page.Name && w.As == role })
			if !page.Visitable() && flow < 0 {
				continue
			}
			name := page.Name + "/" + role
			cases = append(cases, harness.Case{Name: name, Scenario: "exact-tools/" + name, Position: page.Position, Run: func(t *harness.T) {
				if !page.Visitable() {
					e := editor.New(t, &c.Workflows[flow])
					e.Create()
					e.At(page.Name)
					return
				}
				var actor *harness.Actor
				t.Given("sign in as "+role, func() { actor = t.Actor(role) })
				actor.Visit(page.Path)
				actor.At(page.Name)
			}})
		}
	}
	return cases
}

type journeyCase struct {
	harness.Case
	steps []contract.Step
	show  bool
}

// journeyCases makes one scenario of each journey and role, for several rules to judge.
func journeyCases(c *contract.Contract) (cases []journeyCase) {
	for _, j := range c.Journeys {
		for _, role := range j.As {
			name := j.Name + "/" + role
			steps := j.Steps
			if role != contract.Anonymous {
				steps = append([]contract.Step{{Position: j.Position, Action: contract.SignIn, Argument: role}}, steps...)
			}
			cases = append(cases, journeyCase{steps: steps, show: j.Show, Case: harness.Case{
				Name: name, Scenario: "journey/" + name, Position: j.Position,
				Run: func(t *harness.T) { t.Actor(contract.Anonymous).Do(steps...) },
			}})
		}
	}
	return cases
}

// toolClaims counts the comparisons of a tool set that steps make.
func toolClaims(c *contract.Contract, steps []contract.Step) (claims int) {
	for step := range c.Walk(steps) {
		claims += claimsOf(step)
	}
	return claims
}

func claimsOf(step contract.Step) (claims int) {
	if step.At != "" {
		claims++
	}
	if step.Tools != nil {
		claims++
	}
	return claims
}

func judgeTools(trial *harness.Trial, claims int) *harness.Failure {
	if len(trial.WrongTools) > 0 {
		first := *trial.WrongTools[0]
		for _, later := range trial.WrongTools[1:] {
			headline, _, _ := strings.Cut(later.Message, "\n")
			first.Message += "\nLater: " + headline
		}
		return &first
	}
	return unreached(trial, claims)
}

// unreached says that a scenario stopped before it had made its claims about tools, or is nil.
func unreached(trial *harness.Trial, claims int) *harness.Failure {
	if len(trial.ToolChecks) < claims && trial.Stopped != nil {
		cause, _, _ := strings.Cut(trial.Stopped.Message, "\n")
		return &harness.Failure{Kind: harness.Unreached, Message: "the steps stopped before their last claim about tools: " + cause}
	}
	return nil
}
