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
		var walk []string
		for _, move := range needed {
			walk = append(append(walk, noise.Draw(t, "noise")...), move)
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

		NewWithT(t).Expect(shrunk(sequence{"a role", failing(walk)}, failing)).To(Equal(sequence{"a role", needed}))
	})
}

func TestShrinkingDropsNeedlessRolesAndHolds(t *testing.T) {
	failing := func(moves []string) []string {
		if !slices.Contains(moves, "trip: "+heldUpdate) {
			moves = slices.DeleteFunc(slices.Clone(moves), func(move string) bool { return move == release }) // it cannot be made
		}
		if slices.Contains(moves, "trip: "+update) || (slices.Contains(moves, "trip: "+heldUpdate) && slices.Contains(moves, release)) {
			return moves
		}
		return nil
	}
	walk := sequence{"observer", []string{signOut, signInAs + "traveler", "trip: " + heldUpdate, release}}
	NewWithT(t).Expect(shrunk(walk, failing)).To(Equal(sequence{"traveler", []string{"trip: " + update}}))
}

// shrunk drives a shrinker. Failing returns the moves that were made up to an alarm, or nil if there is none.
func shrunk(start sequence, failing func([]string) []string) sequence {
	s := newShrinker(start)
	for batch := s.propose(); batch != nil; batch = s.propose() {
		for _, candidate := range batch {
			if made := failing(candidate.moves); made != nil {
				s.accept(sequence{candidate.role, made})
				break
			}
			s.refute(candidate)
		}
	}
	return s.best
}
