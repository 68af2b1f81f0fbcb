// Package workbench is Trip Workbench, a small app in which an agent can read,
// update and prepare a request through WebMCP, and only a person submits it.
// All of its data is synthetic: it books nothing and invites nobody.
package workbench

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// Config says where the app keeps its data and what time it is.
type Config struct {
	// DatabaseURL is postgres://… or sqlite:PATH.
	DatabaseURL string
	// Now pins the clock. The zero value means the real clock.
	Now time.Time
	// ListTools gives each list tools that list, open and create drafts, for
	// clients that can only call tools. By default navigation is the way in.
	ListTools bool
	// Fault is one of [FaultNames]: a mistake for tests to catch. Without it the app is correct.
	Fault string
}

// App serves the client and its API.
type App struct {
	db        *sql.DB
	now       func() time.Time
	listTools bool
	guards    guards
	handler   http.Handler
}

// New opens the database and creates whatever tables and seed rows are absent.
func New(ctx context.Context, config Config) (*App, error) {
	if err := CheckFault(config.Fault); err != nil {
		return nil, err
	}
	db, err := openDatabase(config.DatabaseURL)
	if err != nil {
		return nil, err
	}
	if err := setUp(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("set up the database: %w", err), db.Close())
	}
	app := &App{db: db, now: time.Now, listTools: config.ListTools, guards: standardGuards()}
	if !config.Now.IsZero() {
		app.now = func() time.Time { return config.Now }
	}
	routes := app.withFault(config.Fault, app.routes())
	// Signing in has no CSRF token yet, so it relies on this check of the origin.
	app.handler = http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(routes, maxBodyBytes))
	return app, nil
}

// ServeHTTP implements http.Handler.
func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	a.handler.ServeHTTP(w, r)
}

// Close closes the database.
func (a *App) Close() error {
	return a.db.Close()
}

func (a *App) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", endpoint(a.health))
	mux.Handle("GET /api/session", endpoint(a.showSession))
	mux.Handle("POST /api/session", endpoint(a.signIn))
	mux.Handle("DELETE /api/session", endpoint(a.signOut))

	page := staticFile("index.html")
	mux.Handle("GET /{$}", page)
	mux.Handle("GET /login", page)
	for _, name := range []string{"app.js", "app.css", "icon.svg"} {
		mux.Handle("GET /static/"+name, staticFile(name))
	}

	for _, d := range domains {
		s := service{App: a, domain: d}
		base := "/api/" + d.table
		mux.Handle("GET "+base, a.signedIn(s.list))
		mux.Handle("POST "+base, a.signedIn(s.create))
		mux.Handle("GET "+base+"/{id}", a.signedIn(s.get))
		mux.Handle("PATCH "+base+"/{id}", a.signedIn(s.update))
		mux.Handle("POST "+base+"/{id}/validate", a.signedIn(s.validate))
		mux.Handle("POST "+base+"/{id}/submit", a.signedIn(s.submit))
		mux.Handle("GET "+base+"/{id}/receipts/{commandId}", a.signedIn(s.showReceipt))

		mux.Handle("GET /"+d.table, page)
		mux.Handle("GET /"+d.table+"/{id}", page)
		mux.Handle("GET /"+d.table+"/{id}/review", page)
	}
	return mux
}

func (a *App) health(_ http.ResponseWriter, r *http.Request) (any, error) {
	return map[string]string{"status": "ok"}, a.db.PingContext(r.Context())
}
