package main

import (
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
)

// sites holds the server of each script that has one.
var sites sync.Map

// serve serves a folder until the script ends, and puts its host and port in $SITE.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(server.Close)
	sites.Store(ts, server)
	ts.Setenv("SITE", server.Listener.Addr().String())
}

// unserve stops the script's server early.
func unserve(ts *testscript.TestScript, _ bool, _ []string) {
	server, _ := sites.LoadAndDelete(ts)
	server.(*httptest.Server).Close()
}
