package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

var toolsLeaveWithSignOut = harness.Rule{
	ID:     "tools-leave-with-sign-out",
	Holds:  "After `signOut`, with no reload, no signed-in tool remains, and the next role gets exactly its own.",
	Why:    "On a shared computer the next person's agent would be offered the last person's tools, with whatever their closures still hold.",
	Fix:    "Tie every signed-in tool to a signal that signing out aborts, and keep nothing about the role outside the session's own state.",
	Source: lifetimeSource,
	Cases:  signOutCases,
}

func signOutCases(c *contract.Contract) (cases []harness.Case) {
	if c.SignOut == nil || len(c.Roles) == 0 {
		return []harness.Case{{NotApplicable: "needs signOut and roles"}}
	}
	for _, page := range c.Pages {
		for i, role := range c.Roles {
			if tools, _ := page.ToolsFor(role.Name); len(tools) == 0 {
				continue
			}
			if reach := routeTo(c, page, role.Name); reach != nil {
				next := c.Roles[(i+1)%len(c.Roles)].Name
				cases = append(cases, harness.Case{Name: page.Name + "/" + role.Name, Position: page.Position, Run: func(t *harness.T) {
					actor := reach(t)
					address := actor.URL()
					mustLoseTools(t, actor, page)
					mustGetOwnTools(t, actor, next, page, address.RequestURI()+strings.TrimSuffix("#"+address.EscapedFragment(), "#"))
				}})
			}
		}
	}
	if cases == nil {
		return []harness.Case{{NotApplicable: "needs pages with tools that a role can reach"}}
	}
	return cases
}

// routeTo finds a way for a role to get to a page: its path, a workflow or the start of a journey.
func routeTo(c *contract.Contract, page contract.Page, role string) func(*harness.T) *harness.Actor {
	route := func(steps []contract.Step, writes bool) func(*harness.T) *harness.Actor {
		return func(t *harness.T) (actor *harness.Actor) {
			if writes {
				t.RequireDisposable()
			}
			t.Given("get to "+page.Name+" as "+role, func() {
				actor = t.Actor(contract.Anonymous)
				actor.Do(steps...)
				actor.Arrive(page.Name)
			})
			return actor
		}
	}
	signIn := []contract.Step{{Action: contract.SignIn, Argument: role}}
	if page.Visitable() {
		return route(append(signIn, contract.Step{Action: contract.Visit, Argument: page.Path}), false)
	}
	for _, w := range c.Workflows {
		if w.Page == page.Name && w.As == role {
			return route(append(signIn, w.Create...), true)
		}
	}
	var shortest []contract.Step
	for _, j := range journeyCases(c) {
		if steps := stepsUpTo(c, j.steps, page.Name, role); steps != nil && (shortest == nil || len(steps) < len(shortest)) {
			shortest = steps
		}
	}
	if shortest == nil {
		return nil
	}
	return route(shortest, false)
}

// stepsUpTo returns a journey's steps until it is at a page as a role, without its expectations,
// which may hold only the first time.
func stepsUpTo(c *contract.Contract, steps []contract.Step, page, role string) (taken []contract.Step) {
	current := contract.Anonymous
	for i, step := range steps {
		if step.Action == contract.Use {
			inlined := slices.Concat(steps[:i], c.Flows[step.Argument], []contract.Step{{Position: step.Position, At: step.At, Save: step.Save}}, steps[i+1:])
			return stepsUpTo(c, inlined, page, role)
		}
		bare := editor.ActionsOf(steps[i : i+1])[0]
		if bare.At = step.At; step.Expect != nil {
			bare.Expect = &contract.Expect{Refused: step.Expect.Refused}
		}
		switch taken = append(taken, bare); step.Action {
		case contract.SignIn:
			current = step.Argument
		case contract.SignOut:
			current = contract.Anonymous
		}
		if step.At == page && current == role {
			return taken
		}
	}
	return nil
}

func mustLoseTools(t *harness.T, actor *harness.Actor, page contract.Page) {
	role, before := actor.Role(), actor.Tools()
	t.Given("sign out", actor.SignOut)
	var public []string
	for _, other := range t.Contract.Pages {
		public = append(public, other.ToolsByRole[contract.Anonymous]...)
	}
	remaining := func() (lines []string) {
		for _, tool := range actor.Tools() {
			if slices.ContainsFunc(before, func(old harness.Tool) bool { return old.Name == tool.Name }) && !slices.Contains(public, tool.Name) {
				lines = append(lines, fmt.Sprintf("  + %s   %s", tool.Name, actor.Provenance(tool)))
			}
		}
		return lines
	}
	if len(remaining()) > 0 {
		// A tool is public if a stranger gets it here too, unless the contract gives it to roles alone.
		t.Given("look at the page as a stranger", func() {
			stranger := t.Actor(contract.Anonymous)
			stranger.Visit(variables.Quote(actor.URL().String()))
			for _, tool := range stranger.Tools() {
				if !t.Contract.IsForRolesAlone(tool.Name) {
					public = append(public, tool.Name)
				}
			}
		})
	}
	t.Must(actor.Check(func() error {
		if lines := remaining(); len(lines) > 0 {
			return fmt.Errorf("after %s signed out of %s, the page still offers\n%s", role, page.Name, strings.Join(lines, "\n"))
		}
		return nil
	}))
}

// mustGetOwnTools signs in as the next role, and checks the page that it lands on and, if a link
// leads there without a page load, the one that the last role left.
func mustGetOwnTools(t *harness.T, actor *harness.Actor, role string, left contract.Page, address string) {
	t.Given("sign in as "+role, func() { actor.SignIn(role) })
	check := func() {
		var pages []string
		for _, page := range t.Contract.Pages {
			_, declared := page.ToolsFor(role)
			if _, there := actor.IsAt(page.Name); there && declared {
				pages = append(pages, page.Name)
			}
		}
		if len(pages) == 0 {
			return
		}
		if err := actor.CheckAt(pages[0], pages[1:]...); err != nil {
			t.Must(fmt.Errorf("when %s signed in next: %w", role, err))
		}
	}
	check()
	if _, declared := left.ToolsFor(role); !declared {
		return
	}
	actor.Vars["address"], actor.Vars["route"] = address, "#"
	if _, route, isHash := strings.Cut(address, "#"); isHash {
		actor.Vars["route"] = "#" + route
	}
	const link = `css=a[href="$address"], a[href="$route"]:not([href="#"])`
	if len(actor.ReadAll(link)) == 1 && t.Attempt(func() { actor.Click(link); actor.Arrive(left.Name) }) == nil {
		check()
	}
}
