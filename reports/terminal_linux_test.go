package reports

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("On a real terminal",
	func(name, value string, colour, live bool) {
		for name, value := range map[string]string{"TERM": "xterm", "NO_COLOR": "", "CI": ""} {
			GinkgoT().Setenv(name, value)
		}
		GinkgoT().Setenv(name, value)
		pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
		Expect(err).NotTo(HaveOccurred())
		defer pty.Close()
		terminal := NewTerminal(pty)
		Expect(terminal.colour).To(Equal(colour))
		Expect(terminal.columns != nil).To(Equal(live))
	},
	Entry("output is live and in colour", "TERM", "xterm", true, true),
	Entry("NO_COLOR turns colour off", "NO_COLOR", "1", false, true),
	Entry("CI turns redrawing off", "CI", "true", true, false),
	Entry("a dumb one gets neither", "TERM", "dumb", false, false),
)
