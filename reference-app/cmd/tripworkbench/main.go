// Command tripworkbench serves Trip Workbench on loopback.
// It reads PORT, DATABASE_URL, APP_NOW (RFC 3339), APP_LIST_TOOLS and APP_FAULT from the environment.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	workbench "github.com/webmcptest/webmcptest/reference-app"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tripworkbench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	config := workbench.Config{DatabaseURL: cmp.Or(os.Getenv("DATABASE_URL"), "sqlite:tripworkbench.db")}
	if now := os.Getenv("APP_NOW"); now != "" {
		if config.Now, err = time.Parse(time.RFC3339, now); err != nil {
			return fmt.Errorf("APP_NOW must be a time such as 2026-10-14T19:00:00Z, not %q", now)
		}
	}
	if value := os.Getenv("APP_LIST_TOOLS"); value != "" {
		if config.ListTools, err = strconv.ParseBool(value); err != nil {
			return fmt.Errorf("APP_LIST_TOOLS must be true or false, not %q", value)
		}
	}
	config.Fault = os.Getenv("APP_FAULT")
	if err := workbench.CheckFault(config.Fault); err != nil {
		return fmt.Errorf("APP_FAULT: %w", err)
	}
	app, err := workbench.New(ctx, config)
	if err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	defer func() { err = errors.Join(err, app.Close()) }()

	address := net.JoinHostPort("127.0.0.1", cmp.Or(os.Getenv("PORT"), "8080"))
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("PORT: %w", err)
	}
	fmt.Printf("Trip Workbench is at http://%s\n", listener.Addr())

	server := &http.Server{Handler: app, ReadTimeout: 30 * time.Second}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		// Every write is one transaction, so a request that is cut short leaves nothing half done.
		return server.Close()
	}
}
