package contract

import (
	"iter"
	"slices"
)

// Walk yields steps in the order in which they end: those of a flow, of signing in and of signing
// out come before the step that stands for them.
func (c *Contract) Walk(steps []Step) iter.Seq[Step] {
	return func(yield func(Step) bool) { c.walk(steps, yield) }
}

func (c *Contract) walk(steps []Step, yield func(Step) bool) bool {
	for _, step := range steps {
		var inner []Step
		switch step.Action {
		case Use:
			inner = c.Flows[step.Argument]
		case SignIn:
			inner = c.SignInSteps(step.Argument)
		case SignOut:
			inner = c.SignOut
		}
		if !c.walk(inner, yield) || !yield(step) {
			return false
		}
	}
	return true
}

// RolesOn lists the roles that a page declares tools for. Where there are roles, a list for
// everyone is not claimed of a signed-out person, who is most likely sent to sign in.
func (c *Contract) RolesOn(page Page) (roles []string) {
	if _, named := page.ToolsByRole[Anonymous]; named || (len(c.Roles) == 0 && page.Tools != nil) {
		roles = append(roles, Anonymous)
	}
	for _, role := range c.Roles {
		if _, declared := page.ToolsFor(role.Name); declared {
			roles = append(roles, role.Name)
		}
	}
	return roles
}

// IsForRolesAlone reports whether some page gives a tool to a role, and none gives it to everyone
// or to someone who is signed out.
func (c *Contract) IsForRolesAlone(tool string) (alone bool) {
	for _, page := range c.Pages {
		if slices.Contains(page.Tools, tool) || slices.Contains(page.ToolsByRole[Anonymous], tool) {
			return false
		}
		for _, tools := range page.ToolsByRole {
			alone = alone || slices.Contains(tools, tool)
		}
	}
	return alone
}
