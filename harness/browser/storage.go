package browser

import (
	"context"
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

// Storage is what one origin keeps in the browser.
type Storage struct {
	Origin         string
	Local, Session map[string]string
	// IndexedDB maps "database/store" to the store's records, as JSON.
	IndexedDB map[string]string
}

// Storage reads the storage of each origin that the tab shows, the top frame's first.
func (t *Tab) Storage(ctx context.Context) ([]Storage, error) {
	// Asking for databases starts a service of the browser, which most pages have no need of.
	_, replies, err := askAll[Storage](ctx, t, "stored", t.context.lasting.Load() != nil)
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(replies, func(s Storage) bool {
		defer func() { seen[s.Origin] = true }()
		return seen[s.Origin]
	}), err
}

// Cookie is a cookie as the browser keeps it.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url,omitempty"`
	Domain   string  `json:"domain,omitempty"`
	Path     string  `json:"path,omitempty"`
	Expires  float64 `json:"expires,omitempty"`
	HTTPOnly bool    `json:"httpOnly,omitempty"`
	Secure   bool    `json:"secure,omitempty"`
	SameSite string  `json:"sameSite,omitempty"`
	// SourcePort is the port that set the cookie.
	SourcePort int `json:"sourcePort,omitempty"`
}

// Cookies lists the Context's cookies for every site.
func (c *Context) Cookies(ctx context.Context) ([]Cookie, error) {
	var got struct{ Cookies []Cookie }
	err := c.browser.root.call(ctx, proto.StorageGetCookies{BrowserContextID: c.id}, &got)
	return got.Cookies, err
}
