package contract

import (
	"cmp"
	"maps"
	"slices"
)

// revisionNames are what apps call the count of a record's changes.
var revisionNames = []string{"revision", "version", "rev", "etag"}

func (r *reader) workflow(name, n *node) Workflow {
	codes := n.get("codes")
	w := Workflow{
		Position: name.Position, Name: name.text, As: cmp.Or(r.roleName(n.get("as")), Anonymous), Page: r.reference("page", n.get("page")),
		Create: r.steps(n.get("create")), Leave: r.steps(n.get("leave")), Reopen: r.steps(n.get("reopen")), Switch: r.steps(n.get("switch")),
		Edit: r.steps(n.get("edit")), Save: r.steps(n.get("save")), Submit: r.steps(n.get("submit")), Reconcile: r.steps(n.get("reconcile")),
		Read: r.workflowCall(n.get("read")), Update: r.workflowCall(n.get("update")), Prepare: r.workflowCall(n.get("prepare")),
		Row: r.sql(n.get("row")), Commits: r.sql(n.get("commits")), Policy: r.policy(n.get("policy")),
		Codes: Codes{
			Dirty: codes.get("dirty").str(), Saving: codes.get("saving").str(), UnknownOutcome: codes.get("unknownOutcome").str(),
			Stale: codes.get("stale").str(), OtherRecord: codes.get("otherRecord").str(), Submitted: codes.get("submitted").str(),
		},
	}
	facts := n.get("facts")
	for name, fact := range facts.entries() {
		w.Facts = append(w.Facts, r.fact(n, name, fact))
	}
	if named := n.get("revision"); named != nil {
		if w.Revision = named.str(); facts.get(w.Revision) == nil {
			r.unknown(named.Position, "fact", w.Revision, facts.names())
		}
	} else if i := slices.IndexFunc(revisionNames, func(name string) bool { return facts.get(name) != nil }); i >= 0 {
		w.Revision = revisionNames[i]
	}
	for name, example := range n.get("examples").entries() {
		w.Examples = append(w.Examples, r.example(n, name, example))
	}
	if w.Update != nil && slices.Contains(w.Update.DeniedTo, w.As) {
		r.add(n.get("update").key("deniedTo").Position, "%s takes this workflow, so its update cannot be denied to that role", w.As)
	}
	return w
}

func (r *reader) workflowCall(n *node) *WorkflowCall {
	if !n.isMap() {
		return nil
	}
	call := &WorkflowCall{
		Position: n.Position, Tool: n.get("call").str(), With: n.get("with").value(),
		Request: r.request(n.get("request")), Shows: n.get("shows").str(),
	}
	for _, role := range n.get("deniedTo").list() {
		call.DeniedTo = append(call.DeniedTo, r.roleName(role))
	}
	return call
}

func (r *reader) fact(workflow, name, n *node) Fact {
	for surface, needed := range map[string]string{"read": "read", "update": "update", "prepare": "prepare", "db": "row"} {
		if n.get(surface) != nil && workflow.get(needed) == nil {
			r.add(n.key(surface).Position, "a fact's %s needs the workflow's %s", surface, needed)
		}
	}
	return Fact{
		Position: name.Position, Name: name.text, Page: n.get("page").str(), DB: n.get("db").str(),
		Read: r.jsonPath(n.get("read")), Update: r.jsonPath(n.get("update")), Prepare: r.jsonPath(n.get("prepare")),
	}
}

func (r *reader) example(workflow, name, n *node) Example {
	example := Example{Position: name.Position, Name: name.text, Change: n.get("change").value(), Expect: map[string]*Value{}}
	if example.Change != nil && workflow.get("update") == nil {
		r.add(n.key("change").Position, "a change needs the workflow's update to make it")
	}
	facts := workflow.get("facts")
	for fact, value := range n.get("expect").entries() {
		if facts.get(fact.text) == nil {
			r.unknown(fact.Position, "fact", fact.text, facts.names())
		}
		example.Expect[fact.text] = r.expected(value)
	}
	return example
}

func (r *reader) policy(n *node) *Policy {
	if !n.isMap() {
		return nil
	}
	change := func(n *node) PolicyChange {
		if n.str() != "" && r.root.get("database").get("engine") == nil {
			r.add(n.Position, "SQL can change only a database that is launched for the run: give steps instead")
		}
		return PolicyChange{Steps: r.steps(n), SQL: n.str()}
	}
	return &Policy{As: r.roleName(n.get("as")), Change: change(n.get("change")), Restore: change(n.get("restore"))}
}

// rehearseWorkflow checks that each part of a workflow has its variables once a record is open.
func (p *rehearsal) rehearseWorkflow(w Workflow, n *node) {
	p.follow(w.Position, "", w.Create)
	if page, ok := p.pages[w.Page]; ok {
		p.capture(page)
	} else {
		p.loose = true
	}
	p.known["revision"], p.known["change"] = true, true
	for _, key := range []string{"read", "update", "prepare", "row", "commits", "examples"} {
		p.require(p.uses("", n.get(key)))
	}
	for _, fact := range n.get("facts").entries() {
		p.require(p.uses("", fact.get("page")))
	}
	for _, steps := range [][]Step{w.Edit, w.Save, w.Leave, w.Reopen, w.Switch, w.Submit} {
		p.follow(w.Position, "", steps)
	}
	p.known["update"] = true
	p.follow(w.Position, "", w.Reconcile)
	if w.Policy != nil {
		other := p.start(cmp.Or(w.Policy.As, w.As))
		other.loose = p.loose
		maps.Copy(other.known, p.known)
		other.follow(w.Position, "", slices.Concat(w.Policy.Change.Steps, w.Policy.Restore.Steps))
	}
}
