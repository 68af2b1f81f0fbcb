package look_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/suites/internal/look"
)

var _ = DescribeTable("ParseURL", func(typed, want string) {
	address, err := look.ParseURL(typed)
	if want == "" {
		Expect(err).To(MatchError(ContainSubstring("must be a web address")))
		return
	}
	Expect(err).NotTo(HaveOccurred())
	Expect(address.String()).To(Equal(want))
},
	Entry(nil, "localhost:3000", "http://localhost:3000"),
	Entry(nil, "127.0.0.1/a?next=http://b", "http://127.0.0.1/a?next=http://b"),
	Entry(nil, "[::1]:80/#/a", "http://[::1]:80/#/a"),
	Entry(nil, "shop.localhost", "http://shop.localhost"),
	Entry(nil, " shop.example.test/a ", "https://shop.example.test/a"),
	Entry(nil, "HTTPS://shop.example.test", "https://shop.example.test"),
	Entry(nil, "", ""),
	Entry(nil, "./index.html", ""),
	Entry(nil, "file:///index.html", ""),
	Entry(nil, "javascript:alert(1)", ""),
	Entry(nil, "not a url", ""),
)
