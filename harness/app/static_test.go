package app_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/app"
)

var _ = Describe("a static folder", func() {
	const page, asset = "text/html,*/*", "*/*"
	var dir, url string

	BeforeEach(func() {
		files := fstest.MapFS{"secret.txt": {Data: []byte("secret")}}
		for _, name := range []string{"index.html", "about.html", "about/team.html", "docs/index.html", "app.mjs", "café menu.css"} {
			files["my site/"+name] = &fstest.MapFile{Data: []byte(name)}
		}
		dir = GinkgoT().TempDir()
		Expect(os.CopyFS(dir, files)).To(Succeed())
		url = start(app.Config{Dir: dir, Static: "my site"}).URL()
	})

	DescribeTable("serves", func(route, accept, file, contentType, landing string) {
		response := get(url+route, accept)
		Expect(response).To(HaveHTTPBody(file))
		Expect(response).To(HaveHTTPHeaderWithValue("Content-Type", HavePrefix(contentType)))
		Expect(response.Request.URL.RequestURI()).To(Equal(landing))
	},
		Entry("the root", "/", asset, "index.html", "text/html", "/"),
		Entry("index.html in place", "/index.html", page, "index.html", "text/html", "/index.html"),
		Entry("a page without its extension", "/about", page, "about.html", "text/html", "/about"),
		Entry("a folder, at its slash", "/docs?a=1", page, "docs/index.html", "text/html", "/docs/?a=1"),
		Entry("an unknown route", "/trips/1.5", page, "index.html", "text/html", "/trips/1.5"),
		Entry("a module", "/app.mjs", asset, "app.mjs", "text/javascript", "/app.mjs"),
		Entry("an escaped name", "/caf%C3%A9%20menu.css", asset, "café menu.css", "text/css", "/caf%C3%A9%20menu.css"),
	)

	It("has no missing asset and nothing from outside", func() {
		Expect(os.Symlink(filepath.Join(dir, "secret.txt"), filepath.Join(dir, "my site", "link.txt"))).To(Succeed())
		for _, route := range []string{"/missing.js", "/../secret.txt", "/%2e%2e/secret.txt", "/link.txt"} {
			Expect(get(url+route, asset)).To(HaveHTTPStatus(http.StatusNotFound), route)
		}
	})

	It("is named when it is missing", func() {
		Expect(failure(app.Config{Dir: dir, Static: "dist"})).To(ContainSubstring(filepath.Join(dir, "dist")))
	})
})
