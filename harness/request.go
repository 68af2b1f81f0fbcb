package harness

import (
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
)

// maxResponse is the most of a response that is read.
const maxResponse = 64 << 20

// Response is a server's answer to Actor.Send.
type Response struct {
	Status int
	Body   string
}

// Send makes a request from outside the page, with the actor's cookies and headers. It follows no redirect.
func (a *Actor) Send(request browser.Request) Response {
	response, err := a.send(request)
	a.t.evidence.Steps = append(a.t.evidence.Steps, result.Step{
		Role: a.role, Action: "send " + request.Method + " " + a.t.worker.shorten(request.URL), Line: a.t.position.Line,
	})
	a.t.Must(err)
	return response
}

func (a *Actor) send(request browser.Request) (Response, error) {
	ctx, cancel := context.WithTimeout(a.t.ctx, a.t.Contract.Timeouts.Load)
	defer cancel()
	outgoing, err := http.NewRequestWithContext(ctx, request.Method, request.URL, strings.NewReader(request.Body))
	if err != nil {
		return Response{}, unchecked(err)
	}
	for name, value := range request.Header {
		outgoing.Header.Set(name, value)
	}
	for name, value := range a.context.HeadersFor(outgoing.URL) {
		outgoing.Header.Set(name, value)
	}
	outgoing.Header.Del("Cookie")
	outgoing.Header.Del("Accept-Encoding") // the client then asks for what it can decode
	client := a.t.worker.app.Client()
	if client.Jar, err = a.cookieJar(ctx, outgoing.URL); err != nil {
		return Response{}, unchecked(err)
	}
	response, err := client.Do(outgoing)
	if err != nil {
		return Response{}, unchecked(err)
	}
	defer response.Body.Close()
	a.t.doubt = a.t.doubt || response.StatusCode >= http.StatusInternalServerError
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	return Response{Status: response.StatusCode, Body: string(body)}, unchecked(err)
}

// cookieJar holds the cookies that the browser could send to an address.
func (a *Actor) cookieJar(ctx context.Context, address *url.URL) (http.CookieJar, error) {
	cookies, err := a.context.Cookies(ctx)
	jar, _ := cookiejar.New(nil) // it has no way to fail
	for _, c := range cookies {
		host, wholeDomain := strings.CutPrefix(c.Domain, ".")
		if a.t.worker.session.options.Browser.PortBoundCookies && !wholeDomain && c.SourcePort != browser.Port(address) {
			continue
		}
		// Browsers send secure cookies to loopback over plain HTTP too.
		cookie := &http.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure && !app.IsLoopback(host)}
		if wholeDomain {
			cookie.Domain = host
		}
		jar.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{cookie})
	}
	return jar, err
}

// Traffic returns the page's requests after the first n, and how many there have been in all.
func (a *Actor) Traffic(n int) ([]browser.Exchange, int) { return a.tab.Traffic(n) }

// Holdings returns every text through which the app can have given this person a token, by a name
// that is the same for every person: cookies, storage, the headers that the page has sent and the
// responses that it has had.
func (a *Actor) Holdings() map[string]string {
	holdings := map[string]string{}
	cookies, err := a.context.Cookies(a.t.ctx)
	a.t.Must(err)
	for _, cookie := range cookies {
		holdings["cookie "+cookie.Name] = cookie.Value
		if unescaped, err := url.PathUnescape(cookie.Value); err == nil {
			holdings["cookie "+cookie.Name+", unescaped"] = unescaped
		}
	}
	for _, storage := range a.Stored().browser {
		for area, entries := range map[string]map[string]string{"localStorage ": storage.Local, "sessionStorage ": storage.Session, "IndexedDB ": storage.IndexedDB} {
			for key, value := range entries {
				holdings[area+key] = value
			}
		}
	}
	exchanges, _ := a.tab.Traffic(0)
	for _, exchange := range exchanges {
		for name, value := range exchange.Header {
			holdings["header "+strings.ToLower(name)] = value
		}
		if body := exchange.Body(a.t.ctx); body != "" {
			address, _, _ := strings.Cut(exchange.URL, "?")
			holdings["response "+address] = body
		}
	}
	holdings["page"], err = a.tab.HTML(a.t.ctx)
	a.t.Must(err)
	return holdings
}

// KeepSecret keeps values, such as tokens, out of all output.
func (t *T) KeepSecret(values ...string) { t.worker.session.secrets.Add(values...) }
