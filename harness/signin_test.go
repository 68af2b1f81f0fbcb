package harness_test

import (
	"context"
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

var _ = It("does not check a role's claims on someone whose sign-in was turned down", func() {
	// The form stays on the page either way, and the answer is 200 either way.
	form := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("password") == "the-right-one" {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "1"})
		}
		fmt.Fprint(w, `<!doctype html><form method="post"><label>Password <input type="password" name="password"></label><button>Go</button></form>`)
	})
	report := harness.Run(context.Background(), planOf("answers", `
signIn: [{visit: /}, {fill: {Password: $password}}, {click: Go}]
roles: {member: {password: the-right-one}, forgetful: {password: a-wrong-one}}
pages: {home: {path: /, tools: []}}`), harness.Options{Serve: func(context.Context, string) (http.Handler, error) { return form, nil }}, nil)

	Expect(fixturetest.Case(report, "exact-tools/home/member").Outcome).To(Equal(result.Pass))
	Expect(fixturetest.Case(report, "exact-tools/home/forgetful")).To(And(
		HaveField("Outcome", result.Error), HaveField("Message", ContainSubstring("signing in as forgetful did not work"))))
})
