package contract

import (
	"maps"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
)

// The names under which the two lists at the top of the file are followed, beside "flow NAME".
const signInList, signOutList = "the signIn list", "the signOut list"

// A rehearsal follows steps as a run would, with no browser, to find what would be missing there.
type rehearsal struct {
	*reader
	roles map[string]Role
	pages map[string]Page

	role    string
	known   scope
	pending []string
	holds   []string
	// inside lists the flows that led here.
	inside []string
	// loose is set where the surroundings are unknown, so that only recursion can be judged.
	loose bool
	taken int
}

func (r *reader) rehearse() {
	c := r.contract
	base := rehearsal{reader: r, roles: map[string]Role{}, pages: map[string]Page{}}
	for _, page := range c.Pages {
		base.pages[page.Name] = page
	}
	everyone := []string{Anonymous}
	for _, role := range c.Roles {
		base.roles[role.Name], everyone = role, append(everyone, role.Name)
	}
	for _, name := range r.root.get("flows").names() {
		run := base.start(Anonymous)
		run.loose = true
		if run.follow(Position{}, "flow "+name, c.Flows[name]); run.taken > maxSteps {
			return
		}
	}
	for _, role := range everyone {
		run := base.start(role)
		for _, page := range c.Pages {
			if _, claimed := page.ToolsFor(role); claimed && page.Visitable() {
				run.arrive(page.Position, page)
			}
		}
		if role != Anonymous {
			run.follow(Position{}, signOutList, c.SignOut)
		}
	}
	for _, w := range c.Workflows {
		base.start(w.As).rehearseWorkflow(w, r.root.get("workflows").get(w.Name))
	}
	for _, journey := range c.Journeys {
		for _, role := range journey.As {
			run := base.start(role)
			if run.follow(journey.Position, "", journey.Steps); run.taken > maxSteps {
				return
			}
		}
	}
}

func (p *rehearsal) start(role string) *rehearsal {
	run := &rehearsal{reader: p.reader, roles: p.roles, pages: p.pages, role: Anonymous, known: builtIns()}
	if role != Anonymous {
		run.signIn(Position{}, role)
	}
	return run
}

func (p *rehearsal) signIn(at Position, name string) {
	role, ok := p.roles[name]
	p.role, p.loose = name, p.loose || !ok
	for variable := range role.Variables {
		p.known[variable] = true
	}
	p.follow(at, signInList, p.contract.SignInSteps(name))
}

// follow takes a list of steps that the step at a position asked for.
func (p *rehearsal) follow(at Position, name string, steps []Step) {
	if first := slices.Index(p.inside, name); first >= 0 {
		p.add(at, "%s runs itself: %s", name, strings.Join(append(slices.Clone(p.inside[first:]), name), " → "))
		return
	}
	p.inside = append(p.inside, name)
	for _, step := range steps {
		if p.taken++; p.taken > maxSteps {
			if p.taken == maxSteps+1 {
				p.add(step.Position, "with its flows expanded, a journey reaches more than %d steps here", maxSteps)
			}
			break
		}
		p.take(step)
	}
	p.inside = p.inside[:len(p.inside)-1]
}

func (p *rehearsal) take(step Step) {
	needs := p.needs[step.Position]
	p.require(needs.action)
	p.act(step)
	if page, ok := p.pages[step.At]; ok {
		p.arrive(step.Position, page)
	} else if step.At != "" {
		p.loose = true
	}
	for i, save := range step.Save {
		if i < len(needs.save) {
			p.require(needs.save[i])
		}
		p.known[save.Name] = true
	}
	p.require(needs.expect)
}

func (p *rehearsal) act(step Step) {
	switch step.Action {
	case Use:
		flow, ok := p.contract.Flows[step.Argument]
		p.loose = p.loose || !ok
		p.follow(step.Position, "flow "+step.Argument, flow)
	case SignIn:
		p.signIn(step.Position, step.Argument)
	case SignOut:
		p.follow(step.Position, signOutList, p.contract.SignOut)
		p.role = Anonymous
	case Call:
		if step.Pending {
			p.pending = append(p.pending, step.Argument)
		}
	case Await, Cancel:
		p.pending = p.end(step, p.pending, "pending call", "start one first with call and pending: true")
	case Hold:
		p.holds = append(p.holds, step.Argument)
	case Release, Drop:
		if step.Argument == "" && len(p.holds) > 0 {
			p.holds = nil
		} else {
			p.holds = p.end(step, p.holds, "hold", "add a hold step before the request is made")
		}
	default:
	}
}

// end removes what a step ends from the pending calls or holds.
func (p *rehearsal) end(step Step, open []string, what, remedy string) []string {
	switch index := slices.Index(open, step.Argument); {
	case index >= 0:
		return slices.Delete(open, index, index+1)
	case p.loose:
	case len(open) == 0:
		p.add(step.Position, "there is no %s to %s here: %s", what, step.Action, remedy)
	default:
		p.unknown(step.Position, what, step.Argument, open)
	}
	return open
}

func (p *rehearsal) capture(page Page) {
	for _, name := range variables.Captures(page.Path) {
		p.known[name], p.known[page.Name+"."+name] = true, true
	}
	p.require(p.uses("", p.root.get("pages").get(page.Name).get("ready")))
}

func (p *rehearsal) arrive(at Position, page Page) {
	p.capture(page)
	// Part of the way through signing in or out, nothing says who the app takes the person for.
	if _, claimed := page.ToolsFor(p.role); !claimed && page.ToolsByRole != nil && !p.loose && !p.changingRole() {
		p.add(at, "this step arrives at %s as %s, but that page lists tools only for %s: add %s: [] if it has none",
			page.Name, p.role, strings.Join(slices.Sorted(maps.Keys(page.ToolsByRole)), ", "), p.role)
	}
}

func (p *rehearsal) changingRole() bool {
	return slices.Contains(p.inside, signInList) || slices.Contains(p.inside, signOutList)
}

func (p *rehearsal) require(uses []use) {
	if p.loose {
		return
	}
	for _, u := range uses {
		whose := ""
		if !p.known.has(u.name) && p.someRoleDefines(u.name) {
			whose = " for " + p.role
		}
		p.requireKnown([]use{u}, p.known, whose)
	}
}

func (p *rehearsal) someRoleDefines(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	return slices.ContainsFunc(p.contract.Roles, func(role Role) bool {
		_, ok := role.Variables[first]
		return ok
	})
}
