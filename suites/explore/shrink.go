package explore

import "slices"

// shrinker cuts a failing sequence down until no move, and no two neighbours, can be left out. It
// proposes shorter sequences in batches, which the caller may try side by side.
type shrinker struct {
	best []string
	// size is how many neighbouring moves the current batch leaves out.
	size int
	// refuted holds the sequences that did not fail.
	refuted [][]string
}

func newShrinker(failing []string) *shrinker { return &shrinker{best: failing, size: len(failing)} }

// propose returns sequences to try, the most promising first, or none when best is minimal.
func (s *shrinker) propose() (candidates [][]string) {
	for ; s.size > 0; s.size = smaller(s.size) {
		// The last move raised the alarm, so the search starts from those furthest from it.
		for start := 0; start+s.size < len(s.best); start += stride(s.size) {
			candidate := slices.Delete(slices.Clone(s.best), start, start+s.size)
			if s.isNew(candidate) && !contains(candidates, candidate) {
				candidates = append(candidates, candidate)
			}
		}
		if len(candidates) > 0 {
			return candidates
		}
	}
	return nil
}

// isNew reports whether a sequence has not been refuted.
func (s *shrinker) isNew(candidate []string) bool { return !contains(s.refuted, candidate) }

func contains(sequences [][]string, sequence []string) bool {
	return slices.ContainsFunc(sequences, func(other []string) bool { return slices.Equal(other, sequence) })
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
func (s *shrinker) refute(candidate []string) { s.refuted = append(s.refuted, candidate) }

// accept records a shorter sequence that fails. What could not be left out before may now be.
func (s *shrinker) accept(failing []string) {
	s.best, s.size = failing, max(s.size, 2)
}
