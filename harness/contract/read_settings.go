package contract

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // Windows and slim containers have no time zone files.

	"github.com/webmcptest/webmcptest/harness/variables"
)

func (r *reader) app(n *node) App {
	if !n.isMap() {
		return App{}
	}
	r.exactlyOne("app", "url", "start", "static")
	app := App{
		Position: r.root.key("app").Position,
		URL:      r.address(n.get("url")), Start: n.get("start").str(), Static: r.file(n.get("static"), true),
		Ready: r.route(n.get("ready")), Disposable: r.flag(n.get("disposable")), Env: map[string]string{},
		InsecureTLS: r.flag(n.get("insecureTLS")),
	}
	known := builtIns()
	known["port"] = true
	known["database"] = r.root.get("database") != nil
	for name, value := range n.get("env").entries() {
		app.Env[name.text] = value.str()
		r.requireKnown(r.uses(name.text, value), known, "")
	}
	for _, request := range n.get("background").list() {
		app.Background = append(app.Background, r.request(request))
	}
	return app
}

func (r *reader) address(n *node) string {
	text := r.fromEnv("url", n)
	if text == "" || len(variables.Names(text)) > 0 {
		return text
	}
	if u, err := url.Parse(text); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		r.add(n.Position, "url has to be an address such as http://localhost:3000")
	}
	return text
}

// fromEnv reads a setting that is needed before a run starts, when only $env.NAME has a value.
func (r *reader) fromEnv(key string, n *node) string {
	r.requireKnown(r.uses(key, n), scope{}, "")
	return n.str()
}

func (r *reader) database(n *node) *Database {
	if !n.isMap() {
		return nil
	}
	r.exactlyOne("database", "engine", "url")
	database := &Database{
		Position: r.root.key("database").Position,
		Engine:   n.get("engine").str(), Image: r.fromEnv("image", n.get("image")), URL: r.fromEnv("url", n.get("url")),
		Ignore: n.get("ignore").strs(),
	}
	for _, file := range n.get("setup").list() {
		database.Setup = append(database.Setup, r.file(file, false))
	}
	if n.get("engine") != nil && r.root.get("app").get("url") != nil {
		r.add(n.key("engine").Position, "an app that is already running cannot use a database launched for the run: give its own database's url, or let app.start start it")
	}
	for _, key := range []string{"setup", "image"} {
		if n.get("url") != nil && n.get(key) != nil {
			r.add(n.key(key).Position, "%s is for a database that is launched with engine; one given by url is only ever read", key)
		}
	}
	return database
}

func (r *reader) exactlyOne(section string, keys ...string) {
	count := 0
	for _, key := range keys {
		if r.root.get(section).get(key) != nil {
			count++
		}
	}
	if count != 1 {
		r.add(r.root.key(section).Position, "%s needs exactly one of %s", section, strings.Join(keys, ", "))
	}
}

// file reads the path of a file or folder that has to exist.
func (r *reader) file(n *node, folder bool) string {
	name, what := n.str(), map[bool]string{false: "file", true: "folder"}[folder]
	if name == "" {
		return ""
	}
	switch info, err := os.Stat(r.beside(name)); {
	case errors.Is(err, fs.ErrNotExist):
		r.add(n.Position, "the %s %q does not exist (paths are relative to the contract)", what, name)
	case err != nil:
		r.add(n.Position, "%v", err)
	case info.IsDir() != folder:
		r.add(n.Position, "%q is not a %s", name, what)
	}
	return name
}

func (r *reader) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.contract.Dir, path)
}

func (r *reader) clock(n *node) Clock {
	now, zone := n.get("now"), n.get("timeZone")
	clock := Clock{TimeZone: zone.str()}
	location, err := time.LoadLocation(clock.TimeZone)
	if err != nil || location == time.Local {
		r.add(zone.Position, "unknown time zone %q: use an IANA name such as America/Los_Angeles", clock.TimeZone)
		location = time.UTC
	}
	if now.str() == "" {
		return clock
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if clock.Now, err = time.ParseInLocation(layout, strings.Replace(now.text, " ", "T", 1), location); err == nil {
			return clock
		}
	}
	r.add(now.Position, "%q is not a date or time such as 2026-10-14T19:00:00Z", now.text)
	return clock
}

func (r *reader) timeouts(n *node) Timeouts {
	t := DefaultTimeouts()
	for key, limit := range map[string]*time.Duration{
		"step": &t.Step, "call": &t.Call, "timer": &t.Timer, "request": &t.Request, "load": &t.Load, "start": &t.Start,
	} {
		if value := n.get(key); value != nil {
			*limit = r.duration(value)
		}
	}
	return t
}
