package app

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// ErrCertificate means that the app's certificate cannot be verified.
var ErrCertificate = errors.New("its certificate is not trusted; to accept a self-signed one, set app.insecureTLS: true, or give --insecure to tools, call, audit or init")

const exitDelay = 500 * time.Millisecond

// newClient follows no redirect, which could lead away from the app.
func newClient(insecureTLS bool) *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true,
			TLSClientConfig: &tls.Config{InsecureSkipVerify: insecureTLS}, //nolint:gosec // only by the user's opt-in
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// awaitReady polls the ready path on each base URL and returns the first base
// that is ready. With no path, any answer to / but a server error will do.
func (a *App) awaitReady(ctx context.Context, ready string, bases ...string) (string, error) {
	limit := http.StatusBadRequest
	if ready == "" {
		limit = http.StatusInternalServerError
	}
	path := "/" + strings.TrimPrefix(ready, "/")
	targets := make([]string, len(bases))
	for i, base := range bases {
		var err error
		if targets[i], err = resolve(base, path); err != nil {
			return "", fmt.Errorf("ready is not a path: %w", err)
		}
	}

	seen := "got no answer"
	for pause := 2 * time.Millisecond; ; pause = min(pause+pause/4, 25*time.Millisecond) {
		for i, target := range targets {
			code, _, err := a.status(ctx, target)
			switch {
			case err == nil && code < limit:
				return bases[i], nil
			case errors.Is(err, ErrCertificate):
				return "", err
			case err == nil:
				seen = fmt.Sprintf("answered %d", code)
			case len(targets) == 1 && ctx.Err() == nil:
				seen = "failed: " + err.Error()
			}
		}
		select {
		case <-ctx.Done():
			return "", fmt.Errorf("%w (GET %s %s)", context.Cause(ctx), path, seen)
		case <-time.After(pause):
		}
	}
}

// Ping reports an app that has exited, gives no answer within a limit, is no longer ready, or is
// answered for by a proxy that cannot reach it.
func (a *App) Ping(ctx context.Context, limit time.Duration) error {
	target, err := a.url, a.Err()
	if a.ready != "" && err == nil {
		target, err = resolve(a.url, "/"+strings.TrimPrefix(a.ready, "/"))
	}
	if err != nil {
		return err
	}
	asking, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %s", limit))
	defer cancel()
	code, _, err := a.status(asking, target)
	if (a.ready != "" && code >= http.StatusBadRequest) || (code >= http.StatusBadGateway && code <= http.StatusGatewayTimeout) {
		err = fmt.Errorf("GET %s got status %d", cmp.Or(a.ready, "/"), code)
	}
	if err == nil {
		return nil
	}
	err = fmt.Errorf("the app no longer answers: %w", err)
	if a.process == nil {
		return err
	}
	// A dying process closes its port a moment before it exits.
	select {
	case <-a.process.Done():
		return a.Err()
	case <-time.After(exitDelay):
		return a.withLog(err)
	}
}

func resolve(base, path string) (string, error) {
	address, err := url.Parse(base)
	if err != nil {
		return "", err
	}
	// The dot keeps a path that starts with two slashes from naming a host.
	address.Path, address.RawPath = "/", ""
	if address, err = address.Parse("." + path); err != nil {
		return "", err
	}
	return address.String(), nil
}

func (a *App) status(ctx context.Context, target string) (code int, redirect *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Accept", "text/html,*/*")
	response, err := a.client.Do(request)
	if unverified, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return 0, nil, fmt.Errorf("%w (%w)", ErrCertificate, unverified.Err)
	}
	if err != nil {
		return 0, nil, errors.Unwrap(err) // The wrapper only repeats the URL.
	}
	_ = response.Body.Close()
	redirect, _ = response.Location() // most answers have none
	return response.StatusCode, redirect, nil
}

// adoptOwnName takes up the loopback name that the app redirects to, since its cookies belong there.
func (a *App) adoptOwnName(ctx context.Context) {
	address, err := url.Parse(a.url)
	if err != nil || !IsLoopback(address.Hostname()) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	_, to, _ := a.status(ctx, a.url) // a front page that fails is for the cases to report
	if to != nil && to.Host != address.Host && IsLoopback(to.Hostname()) && to.Scheme == address.Scheme && to.Port() == address.Port() {
		address.Host = to.Host
		a.url = address.String()
	}
}

// IsLoopback judges a host by its name alone. Any other name may lead elsewhere tomorrow.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || (err == nil && address.IsLoopback())
}
