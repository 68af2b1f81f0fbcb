package contract

import "strings"

var areas = map[string]Area{
	"local": LocalStorage, "localStorage": LocalStorage, "session": SessionStorage, "sessionStorage": SessionStorage,
	"cookies": Cookies, "indexedDB": IndexedDB,
}

func (r *reader) state(n *node) (state State) {
	for _, path := range n.get("http").list() {
		state.HTTP = append(state.HTTP, r.route(path))
		r.requireKnown(r.uses("", path), builtIns(), "")
	}
	return state
}

func (r *reader) httpCheck(n *node) HTTPCheck {
	check := HTTPCheck{Position: n.Position, Status: r.expected(n.get("status")), JSON: r.expected(n.get("json")), Body: r.expected(n.get("body"))}
	given := 0
	for key, value := range n.entries() {
		switch key.text {
		case "get", "path", "url":
			check.Request, given = r.route(value), given+1
		case "request":
			check.Request, given = r.request(value), given+1
			if strings.HasPrefix(check.Request, "* ") {
				r.add(value.Position, "a request that is sent needs a method, such as GET")
			}
		}
	}
	if n.isMap() && given != 1 {
		r.add(n.Position, "an http check needs exactly one of get and request")
	}
	return check
}

func (r *reader) storageChecks(n *node) (checks []StorageCheck, uses []use) {
	for name, entries := range n.entries() {
		area := areas[name.text]
		for key, value := range entries.entries() {
			if area == IndexedDB && !strings.Contains(key.text, "/") {
				r.add(key.Position, "name a store as DATABASE/STORE")
			}
			checks = append(checks, StorageCheck{Position: key.Position, Area: area, Key: key.text, Value: r.expected(value).Value})
			uses = append(append(uses, r.uses("", key)...), r.uses(name.text+" "+key.text, value)...)
		}
	}
	return checks, uses
}
