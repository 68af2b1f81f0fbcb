package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

// fragileApp serves the folder $SITE on $PORT, and can be made to exit or to stop answering. It passes /signal on to $SIGNAL.
func fragileApp() {
	mux := http.NewServeMux()
	var jam sync.RWMutex
	mux.Handle("/", fixturetest.Handler(os.Getenv("SITE")))
	mux.HandleFunc("/exit", func(http.ResponseWriter, *http.Request) { log.Fatal("out of luck") })
	mux.HandleFunc("/jam", func(_ http.ResponseWriter, r *http.Request) {
		jam.Lock()
		<-r.Context().Done()
	})
	mux.HandleFunc("/signal", func(http.ResponseWriter, *http.Request) {
		if response, err := http.Get(os.Getenv("SIGNAL")); err == nil {
			response.Body.Close()
		}
	})
	fmt.Println("serving")
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		jam.RLock()
		jam.RUnlock() //nolint:staticcheck // it only waits
		mux.ServeHTTP(w, r)
	})))
}
