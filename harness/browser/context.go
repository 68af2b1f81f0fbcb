package browser

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-rod/rod/lib/proto"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// Settings apply to every tab of a Context.
type Settings struct {
	Clock    contract.Clock
	Timeouts contract.Timeouts
	// Background picks out requests that settling never waits for.
	Background []RequestFilter
	// OnSecret is told of text that must not be shown, such as what is typed in a password field. It may be nil.
	OnSecret func(...string)
}

// RequestFilter picks out requests.
type RequestFilter func(method string, address *url.URL) bool

// Context is one person's browser state: cookies and storage that no other Context sees.
type Context struct {
	browser  *Browser
	id       proto.BrowserBrowserContextID
	settings Settings
	script   string

	mu   sync.Mutex
	tabs []*Tab
	// lasting names storage that a page has used and that a reset would not clear.
	lasting atomic.Pointer[string]
	// credentials is nil unless a role has some.
	credentials atomic.Pointer[Credentials]
	// opened counts the tabs that there have ever been.
	opened int
	// clockOffset is how far, in milliseconds, the pinned clock is from the real one.
	clockOffset atomic.Int64
}

// NewContext returns an empty Context. A pinned clock starts running now.
func (b *Browser) NewContext(ctx context.Context, settings Settings) (*Context, error) {
	var created proto.TargetCreateBrowserContextResult
	if err := b.root.call(ctx, proto.TargetCreateBrowserContext{DisposeOnDetach: true}, &created); err != nil {
		return nil, err
	}
	c := &Context{browser: b, id: created.BrowserContextID, settings: settings, script: probeScript(settings) + b.extraScript}
	c.startClock()
	b.contexts.Store(string(c.id), c)
	b.root.post(
		proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: c.id},
		// A person's browser allows this unasked, and the headless shell would not.
		proto.BrowserSetPermission{
			Permission: &proto.BrowserPermissionDescriptor{Name: "clipboard-write"}, Setting: proto.BrowserPermissionSettingGranted, BrowserContextID: c.id,
		},
	)
	return c, nil
}

// NewTab opens a blank tab.
func (c *Context) NewTab(ctx context.Context) (*Tab, error) {
	var created proto.TargetCreateTargetResult
	if err := c.browser.root.call(ctx, proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: c.id}, &created); err != nil {
		return nil, err
	}
	// The browser attaches to a new target before it replies.
	for _, tab := range c.Tabs() {
		if tab.id == string(created.TargetID) {
			// A page that loaded before its renderer had taken our commands would go unobserved.
			return tab, tab.ask(ctx, tab.documents()[0], nil, "beginAction")
		}
	}
	return nil, fmt.Errorf("the browser opened a tab without attaching to it: %w", ErrClosed)
}

// Tabs lists the open tabs, popups included, oldest first.
func (c *Context) Tabs() []*Tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tabs = slices.DeleteFunc(c.tabs, func(t *Tab) bool { return t.Err() != nil })
	return slices.Clone(c.tabs)
}

// Close discards the Context with its tabs and whatever requests they hold.
func (c *Context) Close() {
	c.browser.contexts.Delete(string(c.id))
	c.browser.root.post(proto.TargetDisposeBrowserContext{BrowserContextID: c.id})
}

func (c *Context) adopt(e attachedEvent) {
	tab := newTab(c, e)
	c.mu.Lock()
	if i := slices.IndexFunc(c.tabs, func(other *Tab) bool { return other.id == e.TargetInfo.OpenerID }); i >= 0 {
		tab.opener = c.tabs[i]
	}
	c.tabs = append(c.tabs, tab)
	c.opened++
	c.mu.Unlock()
	if tab.opener != nil {
		tab.opener.addPopup(tab)
	}
}

func (c *Context) keepSecret(text string) {
	if c.settings.OnSecret != nil {
		c.settings.OnSecret(text)
	}
}
