package harness

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
)

// useCredentials replaces the browser's credentials. A page learns of that only if it is loaded again.
func (a *Actor) useCredentials(description string, credentials *browser.Credentials, reload bool) {
	if credentials == nil && !a.context.HasCredentials() {
		return
	}
	a.act(description, func(ctx context.Context) error {
		address := a.URL()
		switch err := a.tab.SetCredentials(ctx, credentials); {
		case err != nil:
			return unchecked(err)
		case address.Scheme == "about":
			return nil
		case a.URL().Scheme == "about":
			return a.tab.Visit(ctx, address.String())
		case reload:
			return a.tab.Reload(ctx)
		}
		return nil
	})
}

// credentialsOf picks out those of a role's credentials that are the app's, with variables expanded.
func (a *Actor) credentialsOf(role contract.Role) *browser.Credentials {
	written, w := role.Credentials, a.t.worker
	if written == nil {
		return nil
	}
	a.t.KeepSecret(credentialSecrets(role, a.Vars)...)
	c := &browser.Credentials{Origin: browser.Origin(w.base), Headers: map[string]string{}, Local: w.savedLocal(written.Origins)}
	for name, value := range written.Headers {
		c.Headers[name] = strings.TrimSpace(expand(a, a.Vars.Text, value))
		if strings.ContainsAny(c.Headers[name], "\r\n\x00") {
			a.t.Must(unchecked(fmt.Errorf("the header %s of the role %s has a line break in it", name, role.Name)))
		}
	}
	for _, cookie := range written.Cookies {
		if w.coveredBy(expand(a, a.Vars.Text, cookie.Domain)) {
			c.Cookies = append(c.Cookies, browser.Cookie{
				Name: cookie.Name, Value: strings.TrimSpace(expand(a, a.Vars.Text, cookie.Value)), Path: cmp.Or(cookie.Path, "/"),
				HTTPOnly: cookie.HTTPOnly, SameSite: cookie.SameSite,
				Secure: cookie.Secure || strings.HasPrefix(cookie.Name, "__Host-") || strings.HasPrefix(cookie.Name, "__Secure-"),
			})
		}
	}
	if len(c.Cookies)+len(c.Headers)+len(c.Local) == 0 {
		a.t.Must(unchecked(fmt.Errorf("the role %s has no cookie or localStorage for %s, only for other sites", role.Name, c.Origin)))
	}
	return c
}

// coveredBy reports whether a cookie's domain takes in the app. All loopback names stand for one another.
func (w *Worker) coveredBy(domain string) bool {
	host := strings.ToLower(w.base.Hostname())
	name, whole := strings.CutPrefix(strings.ToLower(domain), ".")
	return name == "" || name == host || (whole && strings.HasSuffix(host, "."+name)) || (app.IsLoopback(name) && app.IsLoopback(host))
}

// savedLocal finds the app's localStorage. An app that the run started has a new port each time.
func (w *Worker) savedLocal(origins []contract.OriginStorage) map[string]string {
	var found contract.OriginStorage
	for _, saved := range origins {
		address, err := url.Parse(saved.Origin)
		if err != nil || address.Host == "" || !w.coveredBy(address.Hostname()) {
			continue
		}
		if address.Port() == w.base.Port() || (found.Origin == "" && w.session.contract.App.URL == "") {
			found = saved
		}
	}
	local := map[string]string{}
	for _, entry := range found.LocalStorage {
		local[entry.Name] = entry.Value
	}
	return local
}
