package harness

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/secret"
	"github.com/webmcptest/webmcptest/internal/toolresult"
)

// sessionLength is the least that a session's token has. Shorter values are preferences, such as "dark".
const sessionLength = 12

// secretsOf lists what a contract shows to be secret before anything has run.
func secretsOf(c *contract.Contract) []string {
	var secrets []string
	add := func(value any) {
		if expanded, err := (variables.Set{}).Value(value); err == nil {
			secrets = append(secrets, fmt.Sprint(expanded))
		}
	}
	public := variables.Names(c.App.URL)
	for _, name := range c.EnvNames() {
		if !slices.Contains(public, "env."+name) {
			secrets = append(secrets, os.Getenv(name))
		}
	}
	for _, role := range c.Roles {
		secrets = append(secrets, credentialSecrets(role, variables.Set{})...)
		for name, value := range role.Variables {
			if secret.IsCredential(name) {
				add(value)
			}
		}
	}
	for name, value := range c.App.Env {
		if secret.IsCredential(name) {
			add(value)
		}
	}
	addresses := []string{c.App.URL}
	if c.Database != nil {
		addresses = append(addresses, c.Database.URL)
	}
	for _, written := range addresses {
		expanded, _ := variables.Set{}.Text(written)
		if address, err := url.Parse(expanded); err == nil {
			password, _ := address.User.Password()
			secrets = append(secrets, password)
		}
	}
	return secrets
}

// credentialSecrets lists the values of a role's credentials, as far as their variables are known.
func credentialSecrets(role contract.Role, vars variables.Set) (secrets []string) {
	if role.Credentials == nil {
		return nil
	}
	for _, written := range role.Credentials.Headers {
		value, _ := vars.Text(written)
		_, afterScheme, _ := strings.Cut(value, " ")
		secrets = append(secrets, value, afterScheme)
	}
	for _, cookie := range role.Credentials.Cookies {
		value, _ := vars.Text(cookie.Value)
		if !cookie.Saved || cookie.HTTPOnly || len(value) >= sessionLength || secret.IsCredential(cookie.Name) {
			unescaped, _ := url.PathUnescape(value)
			secrets = append(secrets, value, unescaped)
		}
	}
	for _, origin := range role.Credentials.Origins {
		for _, entry := range origin.LocalStorage {
			if len(entry.Value) >= sessionLength || secret.IsCredential(entry.Name) {
				inner, _ := toolresult.Unwrap(entry.Value)
				secrets = append(append(secrets, entry.Value), secretsIn("", inner)...)
			}
		}
	}
	return slices.DeleteFunc(secrets, func(value string) bool { return value == role.Name }) // every report names the role
}

// secretsIn lists the texts in a JSON value that stand under a name such as "token".
func secretsIn(name string, value any) (secrets []string) {
	switch v := value.(type) {
	case string:
		if secret.IsCredential(name) {
			return []string{v}
		}
	case []any:
		for _, item := range v {
			secrets = append(secrets, secretsIn(name, item)...)
		}
	case map[string]any:
		for key, item := range v {
			secrets = append(secrets, secretsIn(key, item)...)
		}
	}
	return secrets
}

// redact masks secrets in all of a case that came from the contract or the app. Ids and outcomes stay.
func redact(secrets *secret.Set, c result.Case) result.Case {
	c.Message, c.Rerun = secrets.Redact(c.Message), secrets.Redact(c.Rerun)
	if c.Source != nil {
		c.Source.Text = secrets.Redact(c.Source.Text)
	}
	c.Evidence = c.MapText(secrets.Redact)
	return c
}

// learnSecrets makes sure that no evidence shows a credential that the case has come by: a session's
// cookie, a header's token, or a value under a credential's name in a call or an address.
func (t *T) learnSecrets() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), evidenceTimeout)
	defer cancel()
	for _, used := range t.contexts {
		cookies, _ := used.Cookies(ctx) // a browser that is gone has no cookies to give
		for _, cookie := range cookies {
			if cookie.HTTPOnly || len(cookie.Value) >= sessionLength {
				t.KeepSecret(cookie.Value)
			}
		}
	}
	for _, a := range t.actors {
		exchanges, _ := a.tab.Traffic(0)
		for _, exchange := range exchanges {
			for name, value := range exchange.Header {
				if secret.IsCredential(name) {
					t.KeepSecret(value[strings.LastIndexByte(value, ' ')+1:]) // without a scheme such as Bearer
				}
			}
		}
	}
	secrets := &t.worker.session.secrets
	for _, call := range t.evidence.Calls {
		secrets.Learn(call.Input + call.Output)
	}
	for _, step := range t.evidence.Steps {
		secrets.Learn(step.URL)
	}
}

// showsSecret reports whether a picture of the page could give a secret away.
func (a *Actor) showsSecret(ctx context.Context) bool {
	elements, err := a.tab.Find(ctx, "css=body, textarea, input:not([type=password])")
	return err != nil || slices.ContainsFunc(elements, func(e browser.Element) bool {
		text := fmt.Sprint(e.Value)
		return a.Redact(text) != text
	})
}
