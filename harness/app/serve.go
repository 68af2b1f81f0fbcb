package app

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"
)

func (a *App) serve(ctx context.Context, handler http.Handler, ready string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("serve the app: %w", err)
	}
	server := &http.Server{Handler: handler, ErrorLog: log.New(&a.log, "", 0), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	a.onStop(func() {
		_ = server.Close()
		_ = listener.Close() // Serve may not have taken it over yet.
	})
	a.url = "http://" + listener.Addr().String()
	if ready == "" {
		return nil
	}
	if _, err := a.awaitReady(ctx, ready, a.url); err != nil {
		return fmt.Errorf("the app is being served, but %w", err)
	}
	return nil
}

func (a *App) serveFolder(ctx context.Context, cfg Config) error {
	root, err := os.OpenRoot(cfg.staticFolder())
	if err != nil {
		return fmt.Errorf("the app's static folder: %w", err)
	}
	a.onStop(func() { _ = root.Close() })
	return a.serve(ctx, staticSite{root}, cfg.Ready)
}
