package harness

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/harness/secret"
	"github.com/webmcptest/webmcptest/harness/variables"
)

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

// redact masks secrets in all of a case that came from the contract or the app. Ids and outcomes stay.
func redact(secrets *secret.Set, c result.Case) result.Case {
	c.Message = secrets.Redact(c.Message)
	if c.Source != nil {
		c.Source.Text = secrets.Redact(c.Source.Text)
	}
	c.Evidence = c.MapText(secrets.Redact)
	return c
}

// keepCookiesSecret makes sure that no evidence shows a session's cookie.
func (t *T) keepCookiesSecret() {
	const sessionLength = 12 // shorter values are preferences, such as "dark"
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
}
