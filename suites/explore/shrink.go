package explore

import (
	"slices"
	"strings"
)

// sequence is a role and the moves that it makes, by name.
type sequence struct {
	role  string
	moves []string
}

func (s sequence) equals(other sequence) bool {
	return s.role == other.role && slices.Equal(s.moves, other.moves)
}

// shrinker cuts a failing sequence down until no move, nor two or three neighbours, can be left out. It
// proposes simpler sequences in batches, which the caller may try side by side.
type shrinker struct {
	best sequence
	// size is how many neighbouring moves the current batch leaves out.
	size int
	// refuted holds the sequences that did not fail.
	refuted []sequence
}

func newShrinker(failing sequence) *shrinker {
	return &shrinker{best: failing, size: len(failing.moves)}
}

// propose returns sequences to try, the most promising first, or none when best is minimal.
func (s *shrinker) propose() []sequence {
	if candidates := s.untried(s.laterStarts()); len(candidates) > 0 {
		return candidates
	}
	for ; s.size > 0; s.size = smaller(s.size) {
		if candidates := s.untried(s.cuts()); len(candidates) > 0 {
			return candidates
		}
	}
	return s.untried(s.withoutHolding())
}

// laterStarts leave out all before a sign-in, by starting as that role. The latest comes first.
func (s *shrinker) laterStarts() (candidates []sequence) {
	for i, name := range slices.Backward(s.best.moves) {
		if role, signsIn := strings.CutPrefix(name, signInAs); signsIn {
			candidates = append(candidates, sequence{role, s.best.moves[i+1:]})
		}
	}
	return candidates
}

// cuts start furthest from the last move, since that raised the alarm.
func (s *shrinker) cuts() (candidates []sequence) {
	for start := 0; start+s.size < len(s.best.moves); start += stride(s.size) {
		candidates = append(candidates, sequence{s.best.role, slices.Delete(slices.Clone(s.best.moves), start, start+s.size)})
	}
	return candidates
}

// withoutHolding lets one response through at once, which makes its release needless.
func (s *shrinker) withoutHolding() (candidates []sequence) {
	for i, name := range s.best.moves {
		if plain, held := strings.CutSuffix(name, holding); held {
			candidates = append(candidates, sequence{s.best.role, slices.Replace(slices.Clone(s.best.moves), i, i+1, plain)})
		}
	}
	return candidates
}

func (s *shrinker) untried(candidates []sequence) (untried []sequence) {
	for _, candidate := range candidates {
		if !slices.ContainsFunc(s.refuted, candidate.equals) && !slices.ContainsFunc(untried, candidate.equals) {
			untried = append(untried, candidate)
		}
	}
	return untried
}

func smaller(size int) int {
	if size > 3 {
		return (size + 1) / 2
	}
	return size - 1
}

// stride has short cuts tried at every place, and long ones side by side.
func stride(size int) int {
	if size <= 3 {
		return 1
	}
	return size
}

// refute records a sequence that did not fail.
func (s *shrinker) refute(candidate sequence) { s.refuted = append(s.refuted, candidate) }

// accept records a simpler sequence that fails. What could not be left out before may now be.
func (s *shrinker) accept(failing sequence) {
	s.best, s.size = failing, max(s.size, 3)
}
