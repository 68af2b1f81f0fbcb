package match_test

import (
	"encoding/json"
	"math/big"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/internal/match"
)

// Few scalars and keys, so that two drawn values often nearly match.
var scalars = rapid.SampledFrom([]any{
	nil, true, false, "", "yes", "1", "1.0", "01", "[]", "2026-11-25", "2026-11-25T00:00:00Z",
	json.Number("0"), json.Number("1"), json.Number("1.0"),
})

func values(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return scalars
	}
	inner, keys := values(depth-1), rapid.SampledFrom([]string{"a", "b", "$any", "$gt"})
	return rapid.OneOf(scalars, rapid.SliceOfN(inner, 0, 2).AsAny(), rapid.MapOfN(keys, inner, 0, 2).AsAny())
}

var _ = Describe("for any values", func() {
	It("matches a value with itself, and never with one more item", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g, v := NewWithT(t), values(3).Draw(t, "v")
			g.Expect(match.Exactly(match.Literal{Value: v}, v)).To(BeEmpty())
			g.Expect(match.Same(v, v)).To(BeTrue())
			g.Expect(match.ByMeaning([]any{v}, []any{v, v})).NotTo(BeEmpty())
			g.Expect(match.ByMeaning(map[string]any{"key": v}, map[string]any{})).NotTo(BeEmpty())
		})
	})

	It("keeps Same symmetric, and ByMeaning no stricter than Exactly", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g, drawn := NewWithT(t), rapid.SliceOfN(values(1), 10, 10).Draw(t, "values")
			for _, a := range drawn {
				for _, b := range drawn {
					g.Expect(match.Same(a, b)).To(Equal(match.Same(b, a)))
					if len(match.Exactly(a, b)) == 0 {
						g.Expect(match.ByMeaning(a, b)).To(BeEmpty())
					}
				}
			}
		})
	})

	It("tells neighbouring integers apart at any size", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g, digits := NewWithT(t), rapid.StringMatching(`[1-9]\d{15,40}`).Draw(t, "digits")
			n, _ := new(big.Int).SetString(digits, 10)
			next := n.Add(n, big.NewInt(1)).String()
			g.Expect(match.Same(json.Number(digits), next)).To(BeFalse())
			g.Expect(match.ByMeaning(map[string]any{"$gt": json.Number(digits)}, next)).To(BeEmpty())
		})
	})
})
