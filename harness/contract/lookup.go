package contract

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
)

// Role finds a role by name. Anonymous is not one.
func (c *Contract) Role(name string) (Role, bool) {
	for _, role := range c.Roles {
		if role.Name == name {
			return role, true
		}
	}
	return Role{}, false
}

// SignInSteps lists the steps that sign a role in: its own, or else the contract's, unless it has credentials.
func (c *Contract) SignInSteps(name string) []Step {
	if role, _ := c.Role(name); role.SignIn != nil || role.Credentials != nil {
		return role.SignIn
	}
	return c.SignIn
}

// Page finds a page by name.
func (c *Contract) Page(name string) (Page, bool) {
	for _, page := range c.Pages {
		if page.Name == name {
			return page, true
		}
	}
	return Page{}, false
}

// ToolsFor gives the exact tools that the page offers a role, or false if it makes no claim for that role.
func (p Page) ToolsFor(role string) ([]string, bool) {
	if p.Tools != nil {
		return p.Tools, true
	}
	tools, ok := p.ToolsByRole[role]
	return tools, ok
}

// Visitable reports whether the path is one address, with nothing to capture and no wildcard.
func (p Page) Visitable() bool {
	return len(variables.Captures(p.Path)) == 0 && !strings.Contains(p.Path, "*")
}

// FromResult tells a JSON path into the step's result from a target on the page.
func (s Save) FromResult() bool {
	return s.From == "$" || strings.HasPrefix(s.From, "$.") || strings.HasPrefix(s.From, "$[")
}

// Line gives line n of the file, counting from 1, or "" if there is none.
func (c *Contract) Line(n int) string {
	for line := range strings.SplitSeq(c.Source, "\n") {
		if n--; n == 0 {
			return line
		}
	}
	return ""
}

// EnvNames lists, sorted, the environment variables that the file reads as $env.NAME.
func (c *Contract) EnvNames() []string { return slices.Sorted(maps.Keys(c.env)) }

// CheckEnv returns Problems for the variables of EnvNames that are not set.
func (c *Contract) CheckEnv() error {
	found := newFindings(c.Path, c.Source)
	for name, position := range c.env {
		if _, set := os.LookupEnv(name); !set {
			found.add(position, "the environment variable %s is not set", name)
		}
	}
	return found.err()
}
