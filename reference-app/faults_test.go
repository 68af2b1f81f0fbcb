package workbench_test

import (
	"net/http"
	"net/http/httptest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	workbench "github.com/webmcptest/webmcptest/reference-app"
)

var _ = Describe("seeded faults", func() {
	const fault = "keep-tools-after-unmount"

	It("reach the browser only when the app is started with one", func(ctx SpecContext) {
		s := &site{}
		get := func(path string) *httptest.ResponseRecorder {
			answer := httptest.NewRecorder()
			s.app.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
			return answer
		}
		s.startOnSQLite()
		Expect(get("/static/app.js").Body.String()).To(And(ContainSubstring("registerTool"), Not(ContainSubstring(fault))))
		Expect(get("/static/faulty.js").Code).To(Equal(http.StatusNotFound))

		s.config.Fault = fault
		s.restart()
		Expect(get("/static/app.js").Body.String()).To(ContainSubstring(fault))
	})

	It("are listed when the name is unknown", func(ctx SpecContext) {
		_, err := workbench.New(ctx, workbench.Config{Fault: "keep-tools"})
		Expect(err).To(MatchError(And(ContainSubstring(`unknown fault "keep-tools"`), ContainSubstring(fault))))
	})
})
