package contract

import (
	"slices"
	"strings"
)

// bareActions may be written as a word alone.
var bareActions = []string{string(Back), string(Forward), string(Reload), string(SignOut), string(Release), string(Drop)}

// arguments reads the argument of each action.
var arguments = map[Action]func(*reader, *node) string{
	Visit: asTyped, Click: asTyped, Press: asTyped, Call: asTyped, Await: asTyped, Cancel: asTyped, Window: asTyped,
	Back: (*reader).noArgument, Forward: (*reader).noArgument, Reload: (*reader).noArgument, SignOut: (*reader).noArgument,
	Hold: (*reader).request, Release: (*reader).heldRequest, Drop: (*reader).heldRequest,
	Fill:   func(*reader, *node) string { return "" },
	SignIn: func(r *reader, n *node) string { return r.reference("role", n) },
	Use:    func(r *reader, n *node) string { return r.reference("flow", n) },
}

func asTyped(_ *reader, n *node) string { return n.str() }

func (r *reader) noArgument(n *node) string {
	if yes, _ := n.boolean(); !yes && n.str() != "" {
		r.add(n.Position, "this action takes no value: write its name alone")
	}
	return ""
}

func (r *reader) heldRequest(n *node) string {
	if yes, _ := n.boolean(); yes {
		return ""
	}
	return r.request(n)
}

func (r *reader) steps(n *node) []Step {
	if !n.isList() {
		return nil
	}
	steps := make([]Step, len(n.items))
	for i, item := range n.items {
		steps[i] = r.step(item)
		if steps[i].Action == SignOut && !r.canSignOut() {
			r.add(item.Position, "a signOut step needs a signOut list at the top of the contract")
		}
	}
	return steps
}

func (r *reader) step(n *node) Step {
	if !n.isMap() {
		return r.bareStep(n)
	}
	step := Step{
		Position: n.Position, Pending: r.flag(n.get("pending")), Within: r.duration(n.get("within")),
		At: r.reference("page", n.get("at")), Tools: r.tools(n.get("tools")), With: n.get("with").value(),
	}
	var needs stepNeeds
	for key, value := range n.entries() {
		read, isAction := arguments[Action(key.text)]
		switch {
		case !isAction:
		case step.Action != "":
			r.add(key.Position, "a step has one action, but this has %s and %s: start a new step with a dash", step.Action, key.text)
		default:
			step.Action, step.Argument = Action(key.text), read(r, value)
		}
	}
	switch step.Action {
	case Fill:
		step.Fields, needs.action = r.fields(n, "fill", fillValue)
	case Visit, Click, Press, Hold, Release, Drop:
		needs.action = r.uses("", n.get(string(step.Action)))
	default:
		needs.action = r.uses("", n.get("with"))
	}
	step.Dialog = r.dialog(step, n.get("dialog"))
	needs.action = append(needs.action, r.uses("", n.get("dialog"))...)
	step.Save, needs.save = r.saves(step, n.get("save"))
	step.Expect, needs.expect = r.expect(step, n)
	r.needs[step.Position] = needs
	r.checkModifiers(step, n)
	return step
}

func (r *reader) dialog(step Step, n *node) *Dialog {
	if n == nil {
		return nil
	}
	if step.Action == "" {
		r.add(n.Position, "dialog belongs in the step whose action opens it")
	}
	if n.isMap() {
		return &Dialog{Text: new(n.get("text").str())}
	}
	return &Dialog{Dismiss: n.str() == "dismiss"}
}

func (r *reader) bareStep(n *node) Step {
	word, isText := n.scalar.(string)
	switch {
	case slices.Contains(bareActions, word):
		return Step{Position: n.Position, Action: Action(word)}
	case arguments[Action(word)] != nil:
		r.add(n.Position, "%s needs a value, as in \"%s: …\"", word, word)
	case strings.ContainsAny(word, ": "):
		r.add(n.Position, "a step is written as \"action: value\", with a colon and a space")
	case isText:
		r.unknown(n.Position, "step", word, bareActions)
	}
	return Step{Position: n.Position}
}

// checkModifiers checks the keys that mean nothing by themselves.
func (r *reader) checkModifiers(step Step, n *node) {
	modifiers := 0
	for key := range n.entries() {
		if key.text == "with" || key.text == "pending" || key.text == "within" {
			modifiers++
		}
		if (key.text == "with" || key.text == "pending") && n.get("call") == nil {
			r.add(key.Position, "%s belongs to a call, and this step has none", key.text)
		}
	}
	if modifiers == len(n.keys) {
		r.add(n.Position, "this step does nothing: give it an action, or at, tools, expect or save")
	}
	if with := n.get("with"); step.Action == Call && with.str() != "" && !isVariable(with) {
		r.add(with.Position, "with has to be a mapping (key: value), or one variable that holds an object")
	}
}

// fields reads the targets and values under a key of parent.
func (r *reader) fields(parent *node, key string, read func(*node) any) (fields []Field, uses []use) {
	if parent.get(key) != nil {
		r.checkSelectorKeys(parent.key(key))
	}
	for target, value := range parent.get(key).entries() {
		fields = append(fields, Field{Position: target.Position, Target: target.text, Value: read(value)})
		uses = slices.Concat(uses, r.uses("", target), r.uses(target.text, value))
	}
	return fields, uses
}

func fillValue(n *node) any {
	if checked, ok := n.scalar.(bool); ok {
		return checked
	}
	if !n.isList() {
		return n.str()
	}
	options := make([]any, len(n.items))
	for i, item := range n.items {
		options[i] = item.str()
	}
	return options
}

func (r *reader) saves(step Step, n *node) (saves []Save, uses [][]use) {
	for name, from := range n.entries() {
		save := Save{Position: name.Position, Name: r.variableName(name), From: from.str()}
		var needed []use
		if save.FromResult() {
			r.jsonPath(from)
			r.requireResult(step, from, "saving from a JSON path")
		} else {
			needed = r.uses("", from)
		}
		saves, uses = append(saves, save), append(uses, needed)
	}
	return saves, uses
}

// requireResult reports a claim about a result in a step that has none.
func (r *reader) requireResult(step Step, claim *node, what string) {
	switch {
	case claim == nil || step.Action == Await:
	case step.Action != Call:
		r.add(claim.Position, "%s needs a result, so it belongs in the step that has the call or await", what)
	case step.Pending:
		r.add(claim.Position, "a pending call has no result yet: move %s to its await step", what)
	}
}
