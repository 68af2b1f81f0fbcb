package contract

import (
	"slices"
	"strings"
)

// expect reads a step's expectations, and the variables they use.
func (r *reader) expect(step Step, parent *node) (*Expect, []use) {
	n := parent.get("expect")
	if !n.isMap() {
		return nil, nil
	}
	expect := &Expect{
		Position: parent.key("expect").Position,
		Result:   r.expected(n.get("result")), Refused: refusal(n.get("refused")), URL: r.url(n.get("url")),
		Shows: n.get("shows").strs(), Hides: n.get("hides").strs(),
	}
	r.requireResult(step, n.get("result"), "result")
	r.requireResult(step, n.get("refused"), "refused")
	var uses []use
	expect.Page, uses = r.fields(n, "page", func(value *node) any { return r.expected(value).Value })
	for _, key := range []string{"result", "refused", "url", "shows", "hides", "sql", "http"} {
		uses = append(uses, r.uses("", n.get(key))...)
	}
	for _, key := range []string{"shows", "hides"} {
		if targets := n.get(key); targets.isList() && len(targets.items) == 0 {
			r.add(targets.Position, "%s is empty, so it does nothing", key)
		}
	}
	for _, check := range n.get("sql").list() {
		expect.SQL = append(expect.SQL, r.query(check))
	}
	for _, check := range n.get("http").list() {
		expect.HTTP = append(expect.HTTP, r.httpCheck(check))
	}
	storage, storageUses := r.storageChecks(n.get("storage"))
	expect.Storage, uses = storage, append(uses, storageUses...)
	for name, fact := range n.get("agree").entries() {
		expect.Agree = append(expect.Agree, r.agreement(step, name, fact))
		uses = slices.Concat(uses, r.uses("", fact.get("page")), r.uses("", fact.get("db")), r.uses("", fact.get("equals")))
	}
	if unchanged := n.get("unchanged"); unchanged != nil {
		expect.Unchanged = new(r.flag(unchanged))
	}
	return expect, uses
}

// refusal is nil for "refused: false", which is what a call expects anyway.
func refusal(n *node) *Value {
	refused, isFlag := n.boolean()
	if isFlag && n.scalar == n.text && n.text == strings.ToUpper(n.text) {
		isFlag = false // NO and OFF are codes
	}
	switch {
	case n == nil || isFlag && !refused:
		return nil
	case isFlag:
		return &Value{Position: n.Position, Value: true}
	}
	return &Value{Position: n.Position, Value: n.value()}
}

func (r *reader) url(n *node) *Value {
	if n.isMap() && len(n.keys) > 0 && !isMatcher(n) {
		r.add(n.Position, "url has to be a path, or a matcher such as {$contains: /trips}")
	}
	r.route(n)
	return r.expected(n)
}

func (r *reader) query(n *node) Query {
	query := Query{Position: n.Position, Query: r.sql(n.get("query"))}
	rows := n.get("rows")
	if rows == nil {
		return query
	}
	wrong := (rows.isMap() || rows.str() != "") && !isMatcher(rows) && !isVariable(rows)
	for _, row := range rows.items {
		wrong = wrong || row.str() != "" && !isVariable(row)
	}
	if wrong {
		r.add(rows.Position, "rows has to be a list of rows such as [{status: draft}], or a matcher")
	}
	query.Rows = r.expected(rows).Value
	return query
}

func (r *reader) sql(n *node) string {
	if n != nil && r.root.get("database") == nil {
		r.add(n.Position, "a SQL check needs a database at the top of the contract")
	}
	return n.str()
}

func (r *reader) agreement(step Step, name, n *node) Agreement {
	if n.isMap() && len(n.keys) < 2 {
		r.add(name.Position, "%s has nothing to agree with: give it two or more of tool, page, db and equals", name.text)
	}
	r.requireResult(step, n.get("tool"), "tool")
	return Agreement{
		Position: name.Position, Name: name.text,
		Tool: r.jsonPath(n.get("tool")), Page: n.get("page").str(), DB: r.sql(n.get("db")), Equals: r.expected(n.get("equals")),
	}
}
