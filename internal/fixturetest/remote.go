package fixturetest

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/app"
)

// ServeByName serves on loopback under this machine's name, which the harness takes for a remote
// host, and returns the URL. Its certificate is self-signed: WebMCP needs a secure context.
func ServeByName(handler http.Handler) string {
	ginkgo.GinkgoHelper()
	name, err := os.Hostname()
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	addresses, err := net.LookupHost(name)
	if err != nil || app.IsLoopback(name) || slices.ContainsFunc(addresses, func(address string) bool { return !app.IsLoopback(address) }) {
		ginkgo.Skip("this machine's name is not another name for loopback")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(addresses[0], "0"))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}}
	server.StartTLS()
	ginkgo.DeferCleanup(server.Close)
	return "https://" + net.JoinHostPort(name, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}
