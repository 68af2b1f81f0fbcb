package explore

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
)

func TestShrinkingLeavesOnlyTheMovesThatMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		noise := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "x", "y"}), 0, 8)
		needed := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 4).Draw(t, "needed")
		var sequence []string
		for _, move := range needed {
			sequence = append(append(sequence, noise.Draw(t, "noise")...), move)
		}
		// A sequence fails as soon as it has had the needed moves in order, and ends there.
		failing := func(moves []string) []string {
			left := needed
			for i, move := range moves {
				if move == left[0] {
					if left = left[1:]; len(left) == 0 {
						return moves[:i+1]
					}
				}
			}
			return nil
		}

		s := newShrinker(failing(sequence))
		for batch := s.propose(); batch != nil; batch = s.propose() {
			first := slices.IndexFunc(batch, func(candidate []string) bool { return failing(candidate) != nil })
			if first >= 0 {
				s.accept(failing(batch[first]))
				batch = batch[:first]
			}
			for _, candidate := range batch {
				s.refute(candidate)
			}
		}
		NewWithT(t).Expect(s.best).To(Equal(needed))
	})
}
