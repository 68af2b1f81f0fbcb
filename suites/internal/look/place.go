// Package look opens one page of an app with no claims about it, to list or call its tools.
package look

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// Place is a page of an app, and who looks at it.
type Place struct {
	Contract *contract.Contract
	// Role is a role of the contract, or contract.Anonymous.
	Role string
	// Path is a path or a whole URL, as Actor.Visit takes it.
	Path string
}

// ParseURL reads a web address as a person types it. With no scheme, a local name, an IP address
// or a host with a port gets http, and any other https.
func ParseURL(typed string) (*url.URL, error) {
	typed = strings.TrimSpace(typed)
	scheme, _, found := strings.Cut(typed, "://")
	bare := !found || strings.ContainsAny(scheme, "/?#")
	if bare {
		typed = "http://" + typed
	}
	address, err := url.Parse(typed)
	// The message leaves the address out, since it may hold a password.
	if err != nil || address.Hostname() == "" || strings.HasPrefix(address.Host, ".") || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, errors.New("the URL must be a web address, such as http://localhost:3000")
	}
	host := address.Hostname()
	if bare && address.Port() == "" && strings.Contains(host, ".") && !strings.HasSuffix(host, ".localhost") && net.ParseIP(host) == nil {
		address.Scheme = "https"
	}
	return address, nil
}

// At is the page at an address, for someone who is not signed in.
func At(address *url.URL) Place {
	written := variables.Quote(address.String())
	c := &contract.Contract{App: contract.App{URL: written}, Timeouts: contract.DefaultTimeouts()}
	return Place{Contract: c, Role: contract.Anonymous, Path: written}
}

// In is a page of a contract's app, named by a path or a URL. An empty role is nobody.
func In(c *contract.Contract, role, typed string) (Place, error) {
	if role == "" {
		role = contract.Anonymous
	}
	if _, known := c.Role(role); !known && role != contract.Anonymous {
		names := []string{contract.Anonymous}
		for _, each := range c.Roles {
			names = append(names, each.Name)
		}
		return Place{}, fmt.Errorf("%s has no role %q; it has %s", c.Path, role, strings.Join(names, ", "))
	}
	if !IsPath(typed) {
		address, err := ParseURL(typed)
		if err != nil {
			return Place{}, err
		}
		typed = address.String()
	}
	return Place{Contract: c, Role: role, Path: variables.Quote(typed)}, nil
}

// IsPath tells a path within an app from a URL.
func IsPath(typed string) bool { return strings.HasPrefix(typed, "/") }

// unwound ends a visit that has failed.
type unwound struct{}

// Visit starts the browser and the app, opens the page, and hands it to use. Its error is a
// *harness.Failure with no secret in it.
func (p Place) Visit(ctx context.Context, options harness.Options, use func(*harness.T, *harness.Actor)) error {
	return Session(ctx, p.Contract, options, func(t *harness.T) {
		actor := t.Actor(p.Role)
		p.Open(t, actor)
		use(t, actor)
	})
}

// Open takes an actor to the page. One that does not load is a failure of the environment.
func (p Place) Open(t *harness.T, actor *harness.Actor) {
	if failure := t.Attempt(func() { actor.Visit(p.Path) }); failure != nil {
		failure.Kind = harness.Environment
		t.Must(failure)
	}
}

// Session starts the browser and a contract's app, and plays one case. Its error is as for Visit.
func Session(ctx context.Context, c *contract.Contract, options harness.Options, play func(*harness.T)) (err error) {
	options.Workers = 1
	session, err := harness.Start(ctx, c, options)
	if err != nil {
		return &harness.Failure{Kind: harness.Environment, Message: err.Error()}
	}
	defer session.Close()
	t := session.Workers()[0].Begin(ctx, func(string) { panic(unwound{}) })
	defer func() {
		switch cause := recover(); cause {
		case nil: // End would only clean tabs for a next case
		case unwound{}:
			trial, _ := t.End()
			trial.Stopped.Message = t.Redact(trial.Stopped.Message)
			err = trial.Stopped
		default:
			panic(cause)
		}
	}()
	play(t)
	return nil
}

// AppURL is an address's origin as a contract's app.url. A password in it is replaced by the
// environment variable whose name is returned.
func AppURL(address *url.URL) (written, variable string) {
	credentials := ""
	if address.User != nil {
		credentials = variables.Quote(url.User(address.User.Username()).String())
		if _, has := address.User.Password(); has {
			variable = "APP_PASSWORD"
			credentials += ":$env." + variable
		}
		credentials += "@"
	}
	return address.Scheme + "://" + credentials + variables.Quote(address.Host), variable
}
