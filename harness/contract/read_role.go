package contract

import (
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/textfile"
)

var (
	credentialKeys = []string{"cookies", "headers", "storageState"}
	headerName     = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
)

func (r *reader) role(name, n *node) Role {
	role := Role{Position: name.Position, Name: name.text, Variables: map[string]any{}, SignIn: r.steps(n.get("signIn"))}
	if role.Name == Anonymous {
		r.add(name.Position, "%q always means someone who is not signed in: give this role another name", Anonymous)
	}
	known := builtIns()
	for key, value := range n.entries() {
		if key.text != "signIn" && !slices.Contains(credentialKeys, key.text) {
			role.Variables[r.variableName(key)], known[key.text] = value.value(), true
			r.requireKnown(r.uses(key.text, value), builtIns(), "")
		}
	}
	if hasCredentials(n) {
		role.Credentials = r.credentials(n)
		r.requireKnown(slices.Concat(r.uses("cookies", n.get("cookies")), r.uses("headers", n.get("headers"))), known, "")
	} else if n.get("signIn") == nil && r.root.get("signIn") == nil {
		r.add(name.Position, "roles need a signIn list, or cookies, headers or storageState: without one, %s is not signed in", role.Name)
	}
	return role
}

func hasCredentials(role *node) bool {
	return slices.ContainsFunc(credentialKeys, func(key string) bool { return role.get(key) != nil })
}

// canSignOut reports whether a signOut step has anything to do.
func (r *reader) canSignOut() bool {
	for _, role := range r.root.get("roles").entries() {
		if hasCredentials(role) {
			return true
		}
	}
	return r.root.get("signOut") != nil
}

func (r *reader) credentials(role *node) *Credentials {
	c := r.storageState(role.get("storageState"))
	cookies := role.get("cookies")
	for name, value := range cookies.entries() {
		c.Cookies = append(c.Cookies, Cookie{Name: name.text, Value: value.str()})
	}
	if cookies.isList() {
		for _, item := range cookies.items {
			c.Cookies = append(c.Cookies, r.cookie(item))
		}
	}
	c.Headers = map[string]string{}
	for name, value := range role.get("headers").entries() {
		switch lower := strings.ToLower(name.text); {
		case !headerName.MatchString(name.text):
			r.add(name.Position, "this is not the name of a header")
		case lower == "cookie":
			r.add(name.Position, "a browser writes the Cookie header itself: give the role cookies")
		case lower == "host" || lower == "content-length":
			r.add(name.Position, "a browser writes the %s header itself", name.text)
		}
		c.Headers[name.text] = value.str()
	}
	return c
}

func (r *reader) cookie(n *node) Cookie {
	cookie := Cookie{
		Name: n.get("name").str(), Value: n.get("value").str(), Domain: n.get("domain").str(), Path: n.get("path").str(),
		SameSite: n.get("sameSite").str(), HTTPOnly: r.flag(n.get("httpOnly")), Secure: r.flag(n.get("secure")),
	}
	if written := n.get("url"); written != nil {
		if address, err := url.Parse(written.str()); err == nil && address.Host != "" {
			cookie.Domain = address.Hostname()
		} else {
			r.add(written.Position, "a cookie's url has to be an address such as http://localhost:3000; leave it out for the app's own")
		}
	}
	return cookie
}

// storageState reads the file that Playwright saves. No message quotes from it.
func (r *reader) storageState(n *node) *Credentials {
	c := &Credentials{}
	before := len(r.problems)
	name := r.file(n, false)
	if name == "" || len(r.problems) > before {
		return c
	}
	text, err := textfile.Read(r.beside(name), textfile.MaxJSON)
	if err != nil {
		r.add(n.Position, "%v", err)
		return c
	}
	saved := struct {
		Cookies *[]Cookie
		Origins *[]OriginStorage
	}{&c.Cookies, &c.Origins}
	err = json.Unmarshal([]byte(text), &saved)
	switch syntax, notJSON := errors.AsType[*json.SyntaxError](err); {
	case notJSON:
		r.add(n.Position, "%q is not JSON: see its line %d", name, 1+strings.Count(text[:syntax.Offset], "\n"))
	case err != nil || slices.ContainsFunc(c.Cookies, func(each Cookie) bool { return each.Name+each.Value == "" }):
		r.add(n.Position, `%q is not a Playwright storage state, which is {"cookies": [{name, value, …}], "origins": [{origin, localStorage}]}`, name)
	case len(c.Cookies) == 0 && !slices.ContainsFunc(c.Origins, func(o OriginStorage) bool { return len(o.LocalStorage) > 0 }):
		r.add(n.Position, "%q holds no cookies and no localStorage, so it signs nobody in", name)
	}
	for i := range c.Cookies {
		c.Cookies[i].Value, c.Cookies[i].Saved = variables.Quote(c.Cookies[i].Value), true
	}
	return c
}
