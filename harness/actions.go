package harness

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/secret"
)

// Visit goes to a path of the app, or to a whole URL.
func (a *Actor) Visit(path string) {
	path = expand(a, a.Vars.Path, path)
	a.act("visit "+path, func(ctx context.Context) error {
		address, err := a.t.worker.resolve(path)
		if err != nil {
			return unchecked(err)
		}
		err = a.tab.Visit(ctx, address.String())
		if load, ok := errors.AsType[*browser.LoadError](err); ok && load.Reason == "net::ERR_CONNECTION_REFUSED" && address.Host == a.t.worker.base.Host {
			return &Failure{Kind: Environment, Message: "the app no longer answers: " + load.Error()}
		}
		if load, ok := errors.AsType[*browser.LoadError](err); ok && strings.HasPrefix(load.Reason, "net::ERR_CERT_") {
			return &Failure{Kind: Environment, Message: load.Error() + ": " + app.ErrCertificate.Error()}
		}
		return err
	})
}

// resolve turns a path into an address. An app that lives under a folder keeps its paths there.
func (w *Worker) resolve(path string) (*url.URL, error) {
	reference, err := url.Parse(w.inApp(path))
	if err != nil {
		return nil, err
	}
	return w.base.ResolveReference(reference), nil
}

// inApp puts a path under the folder of the app's URL, unless it is there already.
func (w *Worker) inApp(path string) string {
	folder := w.base.EscapedPath()
	if last := strings.LastIndexByte(folder, '/'); strings.Contains(folder[last+1:], ".") {
		folder = folder[:last] // the URL names a file
	}
	folder = strings.TrimSuffix(folder, "/")
	rest, inside := strings.CutPrefix(path, folder)
	if !strings.HasPrefix(path, "/") || (inside && (rest == "" || strings.ContainsAny(rest[:1], "/?#"))) {
		return path
	}
	return folder + path
}

// matchURL reports whether the tab is at a path pattern of the app, and what the pattern captures.
func (a *Actor) matchURL(pattern string) (map[string]string, bool) {
	return variables.MatchPath(a.t.worker.inApp(pattern), a.URL())
}

// Click clicks the one visible element that matches a target.
func (a *Actor) Click(target string) {
	target = expand(a, a.Vars.Target, target)
	a.act("click "+target, func(ctx context.Context) error {
		return a.onceFound(func() error { return a.tab.Click(ctx, target) })
	})
}

// Fill gives a field a value: text, a select's option (or a list of them), or a bool for a checkbox.
func (a *Actor) Fill(target string, value any) {
	target = expand(a, a.Vars.Target, target)
	value, err := match.Normalize(value)
	a.t.Must(unchecked(err))
	if value = expand(a, a.Vars.Value, value); value == nil {
		value = ""
	}
	if text, ok := value.(string); ok && secret.IsCredential(target) {
		a.t.worker.session.secrets.Add(text)
	}
	a.noteWritten(value)
	a.act("fill "+target, func(ctx context.Context) error {
		return a.onceFound(func() error { return a.tab.Fill(ctx, target, value) })
	})
}

// onceFound tries an action again only while it has found nothing to act on, so it acts at most once.
func (a *Actor) onceFound(action func() error) error {
	return a.tab.Eventually(a.t.ctx, a.t.stepTimeout(), func() (bool, error) {
		err := a.guarded(action)
		_, notFound := errors.AsType[*browser.TargetError](err)
		return notFound, err
	})
}

// Press presses a key, such as "Enter" or "Control+K".
func (a *Actor) Press(key string) {
	key = expand(a, a.Vars.Text, key)
	a.act("press "+key, func(ctx context.Context) error {
		return a.guarded(func() error { return a.tab.Press(ctx, key) })
	})
}

// Back goes back in the tab's history.
func (a *Actor) Back() {
	a.act("back", func(ctx context.Context) error { return a.tab.Traverse(ctx, -1) })
}

// Forward goes forward in the tab's history.
func (a *Actor) Forward() {
	a.act("forward", func(ctx context.Context) error { return a.tab.Traverse(ctx, 1) })
}

// Reload loads the page again.
func (a *Actor) Reload() {
	a.act("reload", func(ctx context.Context) error { return a.tab.Reload(ctx) })
}

// Links lists the links that the actor could follow.
func (a *Actor) Links() []browser.Link {
	links, err := a.tab.Links(a.t.ctx)
	a.t.Must(err)
	return links
}

// Follow clicks one of the page's links.
func (a *Actor) Follow(link browser.Link) {
	a.act("follow "+a.t.worker.shorten(link.URL), func(ctx context.Context) error { return a.tab.Follow(ctx, link) })
}

// CanUse reports whether a person could click or fill a target now.
func (a *Actor) CanUse(target string) bool {
	return a.tab.CanUse(a.t.ctx, expand(a, a.Vars.Target, target))
}
