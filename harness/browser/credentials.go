package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// emptyPage stands at an origin while its storage is written. Its icon spares the server a request.
const emptyPage = `<!doctype html><link rel="icon" href="data:,">`

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Credentials are what a Context holds for one origin, and gives to no other.
type Credentials struct {
	// Origin is as the function Origin writes it.
	Origin         string
	Cookies        []Cookie
	Headers, Local map[string]string
}

// Origin is the scheme, host and port of an address, as a browser writes them.
func Origin(address *url.URL) string {
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), ":"+defaultPorts[address.Scheme])
}

// Port is the port of an address, or else its scheme's.
func Port(address *url.URL) int {
	port, _ := strconv.Atoi(cmp.Or(address.Port(), defaultPorts[address.Scheme]))
	return port
}

// HeadersFor gives the headers that the Context adds to a request for an address.
func (c *Context) HeadersFor(address *url.URL) map[string]string {
	if held := c.credentials.Load(); held != nil && held.Origin == Origin(address) {
		return held.Headers
	}
	return nil
}

// HasCredentials reports whether the Context holds any.
func (c *Context) HasCredentials() bool { return c.credentials.Load() != nil }

func (c *Context) addsHeaders() bool {
	held := c.credentials.Load()
	return held != nil && len(held.Headers) > 0
}

// SetCredentials replaces the Context's credentials with others, or with none for nil. Every cookie
// goes, since the server may have traded the earlier ones for a session. To write localStorage, a tab
// that is not at the origin has to leave its page for a blank one.
func (t *Tab) SetCredentials(ctx context.Context, next *Credentials) error {
	c := t.context
	previous, err := c.replaceCredentials(ctx, next)
	if err != nil {
		return err
	}
	origin, entries := "", map[string]*string{}
	if previous != nil {
		for key := range previous.Local {
			origin, entries[key] = previous.Origin, nil
		}
	}
	if next != nil {
		for key, value := range next.Local {
			origin, entries[key] = next.Origin, &value
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return t.writeLocal(ctx, origin, entries)
}

func (c *Context) replaceCredentials(ctx context.Context, next *Credentials) (previous *Credentials, err error) {
	previous = c.credentials.Swap(next)
	if err := c.browser.root.call(ctx, proto.StorageClearCookies{BrowserContextID: c.id}, nil); err != nil {
		return nil, err
	}
	for _, tab := range c.Tabs() {
		// A cached answer was meant for someone else.
		if err := errors.Join(tab.intercept(ctx, func() {}), tab.page.call(ctx, proto.NetworkClearBrowserCache{}, nil)); unlessClosed(err) != nil {
			return nil, err
		}
	}
	if next == nil {
		return previous, nil
	}
	address, err := url.Parse(next.Origin)
	if err != nil {
		return nil, err
	}
	for _, cookie := range next.Cookies {
		cookie.URL, cookie.SourcePort = next.Origin, Port(address)
		set := raw{"Storage.setCookies", map[string]any{"browserContextId": c.id, "cookies": []Cookie{cookie}}}
		if err := c.browser.root.call(ctx, set, nil); err != nil {
			return nil, fmt.Errorf("the browser refused the cookie %s: %w", cookie.Name, err)
		}
	}
	kept, err := c.Cookies(ctx)
	for _, cookie := range next.Cookies {
		if err == nil && !slices.ContainsFunc(kept, func(k Cookie) bool { return k.Name == cookie.Name }) {
			err = fmt.Errorf("the browser refused the cookie %s: check its secure and sameSite", cookie.Name)
		}
	}
	return previous, err
}

// writeLocal sets keys of an origin's localStorage, and removes those that are nil.
func (t *Tab) writeLocal(ctx context.Context, origin string, entries map[string]*string) error {
	if Origin(t.URL()) == origin {
		return t.ask(ctx, t.documents()[0], nil, "writeLocal", entries)
	}
	t.mu.Lock()
	records, unused := len(t.records), len(t.origins) == 0
	t.mu.Unlock()
	if err := t.showOwnPage(ctx, origin+"/", []byte(emptyPage)); err != nil {
		return err
	}
	if err := t.ask(ctx, t.documents()[0], nil, "writeLocal", entries); err != nil {
		return err
	}
	if err := t.leave(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	t.records, t.frames[t.id].record = t.records[:records], nil // they are not the app's
	t.mu.Unlock()
	if !unused {
		return nil
	}
	return t.page.call(ctx, proto.PageResetNavigationHistory{}, nil)
}

// resume lets a paused request go on, with the Context's headers if it is for their origin. The
// browser does not carry them over a redirect.
func (c *Context) resume(e pausedEvent) proto.Request {
	command := proto.FetchContinueRequest{RequestID: e.RequestID}
	address, err := url.Parse(e.Request.URL)
	if err != nil || len(c.HeadersFor(address)) == 0 {
		return command
	}
	if !e.beforeServer() {
		if e.ResponseStatusCode/100 != 3 || e.ResponseStatusCode == http.StatusNotModified || e.ResourceType == "Document" {
			return command
		}
		// A redirect that we deliver starts a new request. One that the browser follows loses its Origin header.
		return proto.FetchFulfillRequest{RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponseHeaders: e.ResponseHeaders, Body: []byte{}}
	}
	headers := map[string]*proto.FetchHeaderEntry{}
	for _, each := range []map[string]string{e.Request.Headers, c.HeadersFor(address)} {
		for name, value := range each {
			headers[strings.ToLower(name)] = &proto.FetchHeaderEntry{Name: name, Value: value}
		}
	}
	delete(headers, "cookie") // the browser adds it afterwards, for each hop
	command.Headers = slices.Collect(maps.Values(headers))
	return command
}
