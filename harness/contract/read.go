package contract

import (
	"strings"
)

// reader turns nodes into a Contract and checks what the schema cannot.
// A new key needs its entry in the schema, a field, and a line in the method that reads its parent.
type reader struct {
	*findings
	contract *Contract
	root     *node
	// needs holds, by a step's position, the variables that it uses.
	needs map[Position]stepNeeds
}

func (r *reader) read() {
	c, root := r.contract, r.root
	c.App = r.app(root.get("app"))
	c.Clock = r.clock(root.get("clock"))
	c.Timeouts = r.timeouts(root.get("timeouts"))
	c.Database = r.database(root.get("database"))
	c.Results.Refusal = r.jsonPath(root.get("results").get("refusal"))
	c.Ignore = Ignore{Errors: root.get("ignore").get("errors").strs(), Storage: root.get("ignore").get("storage").strs()}
	c.State = r.state(root.get("state"))
	c.Known = r.known(root.get("known"))
	c.SignIn = r.steps(root.get("signIn"))
	c.SignOut = r.steps(root.get("signOut"))
	for name, n := range root.get("roles").entries() {
		c.Roles = append(c.Roles, r.role(name, n))
	}
	for name, n := range root.get("pages").entries() {
		c.Pages = append(c.Pages, r.page(name, n))
	}
	c.Flows = map[string][]Step{}
	for name, n := range root.get("flows").entries() {
		c.Flows[name.text] = r.steps(n)
	}
	for name, n := range root.get("journeys").entries() {
		c.Journeys = append(c.Journeys, r.journey(name, n))
	}
	for name, n := range root.get("workflows").entries() {
		c.Workflows = append(c.Workflows, r.workflow(name, n))
	}
}

func (r *reader) page(name, n *node) Page {
	path, tools := n.get("path"), n.get("tools")
	page := Page{Position: name.Position, Name: name.text, Path: r.route(path), Ready: n.get("ready").str()}
	r.uses("", path)
	if !tools.isMap() {
		page.Tools = r.tools(tools)
		return page
	}
	page.ToolsByRole = map[string][]string{}
	for role, list := range tools.entries() {
		page.ToolsByRole[r.roleName(role)] = r.tools(list)
	}
	return page
}

func (r *reader) journey(name, n *node) Journey {
	journey := Journey{Position: name.Position, Name: name.text, Show: r.flag(n.get("show")), Steps: r.steps(n.get("steps"))}
	as := n.get("as")
	for _, role := range as.list() {
		r.roleName(role)
	}
	journey.As = r.distinct("role", as)
	if as == nil {
		journey.As = []string{Anonymous}
	} else if as.isList() && len(as.items) == 0 {
		r.add(as.Position, "as is empty, so nobody takes this journey")
	}
	return journey
}

// tools is nil where there is no list, and empty for an empty one.
func (r *reader) tools(n *node) []string {
	if !n.isList() {
		return nil
	}
	for _, item := range n.items {
		if strings.ContainsAny(item.str(), " ,") {
			r.add(item.Position, "%q is not one tool's name: separate the items of a list", item.text)
		}
	}
	return r.distinct("tool", n)
}

func (r *reader) distinct(what string, n *node) []string {
	names, seen := []string{}, map[string]bool{}
	for _, item := range n.list() {
		if seen[item.str()] {
			r.add(item.Position, "the %s %q is listed twice", what, item.str())
			continue
		}
		names, seen[item.str()] = append(names, item.str()), true
	}
	return names
}

// roleName reads the name of a role, or Anonymous.
func (r *reader) roleName(n *node) string {
	if roles := r.root.get("roles"); n.str() != "" && n.text != Anonymous && roles.get(n.text) == nil {
		r.unknown(n.Position, "role", n.text, append(roles.names(), Anonymous))
	}
	return n.str()
}

// reference reads the name of a role, page or flow, which its section has to define.
func (r *reader) reference(what string, n *node) string {
	if defined := r.root.get(what + "s"); n.str() != "" && defined.get(n.text) == nil {
		r.unknown(n.Position, what, n.text, defined.names())
	}
	return n.str()
}
