package suggest_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/internal/suggest"
)

func TestSuggest(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Suggest")
}

var _ = DescribeTable("Closest",
	func(word, want string) {
		Expect(suggest.Closest(word, []string{"trips", "trip", "signIn", "click"})).To(Equal(want))
	},
	Entry("a swap", "clcik", "click"),
	Entry("another case", "SIGNIN", "signIn"),
	Entry("the nearer of two", "tripss", "trips"),
	Entry("a tie, whatever the order", "tripz", "trip"),
	Entry("nothing near", "database", ""),
)
