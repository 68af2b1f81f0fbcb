package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// probe follows no redirect, which could lead away from the app.
var probe = &http.Client{
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// awaitReady polls the ready path on each base URL and returns the first base
// that is ready. With no path, any answer to / but a server error will do.
func awaitReady(ctx context.Context, ready string, bases ...string) (string, error) {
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
			code, err := status(ctx, target)
			switch {
			case err == nil && code < limit:
				return bases[i], nil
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

func status(ctx context.Context, target string) (int, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Accept", "text/html,*/*")
	response, err := probe.Do(request)
	if err != nil {
		return 0, errors.Unwrap(err) // The wrapper only repeats the URL.
	}
	_ = response.Body.Close()
	return response.StatusCode, nil
}
