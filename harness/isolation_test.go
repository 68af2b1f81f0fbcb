package harness_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

var _ = Describe("one case after another on one worker", Ordered, ContinueOnFailure, func() {
	var worker *harness.Worker
	BeforeAll(func() {
		options := fixturetest.Options("isolation")
		options.Workers = 1
		session, err := harness.Start(context.Background(), fixturetest.Parse("isolation", "pages: {home: {path: /, tools: []}}"), options)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(session.Close)
		worker = session.Workers()[0]
	})

	inCase := func(steps func(*harness.Actor)) {
		t := worker.Begin(context.Background(), func(message string) { Fail(message) })
		defer t.End()
		actor := t.Actor("")
		actor.Visit("/")
		steps(actor)
	}

	for _, place := range []string{
		"cookie", "http-only cookie", "localStorage", "sessionStorage", "indexedDB", "cache storage", "http cache", "memory cache",
		"service worker", "private files", "window.name", "history", "another origin", "a worker's storage",
		"storage on unloading", "a cookie on unloading", "a name on unloading", "a beacon on unloading", "a request on unloading",
	} {
		It("passes nothing on through "+place, func() {
			look := func(actor *harness.Actor) any { return actor.Call("look", harness.Input{"place": place}).Result }
			leave := func(actor *harness.Actor) {
				Expect(actor.Call("leave", harness.Input{"place": place}).Result).To(Equal("left"))
			}

			inCase(func(actor *harness.Actor) {
				leave(actor)
				actor.Visit("/?again")
				Expect(look(actor)).To(HaveKeyWithValue("found", true), "within one case the mark must be there to find")
			})
			inCase(leave)
			inCase(func(actor *harness.Actor) { Expect(look(actor)).To(HaveKeyWithValue("found", false)) })
		})
	}
})
