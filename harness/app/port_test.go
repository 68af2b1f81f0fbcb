package app

import (
	"net"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("claims no port that is reserved or that has a server", func() {
	port, release, err := reservePort()
	Expect(err).NotTo(HaveOccurred())
	Expect(claim(port)).Error().To(HaveOccurred())

	listener, err := net.Listen("tcp", loopbackAddresses(port)[0])
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	release()
	Expect(claim(port)).Error().To(MatchError(HaveSuffix("is in use")))
})
