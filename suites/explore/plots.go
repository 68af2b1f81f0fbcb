package explore

import (
	"math/rand/v2"
	"slices"
)

// A plot is a short run of a workflow's moves, by kind: something that the page must remember, what
// happens behind its back, and how it ends. Chance alone seldom makes these in the right order.
type plot []string

// A beat is one part of a plot. Its ways are the different moves that come to the same thing.
type beat struct {
	// depth is how far it takes a plot from the plainest one.
	depth int
	ways  []plot
}

var (
	// heldOpenings leave a response held, which an ending then lets go.
	heldOpenings = []beat{
		{0, []plot{{heldUpdate}, {edit, heldSave}}},
		{0, []plot{{heldPrepare}}},
	}
	// otherOpenings count as deeper, since they also come about within and between other plots.
	otherOpenings = []beat{
		{1, []plot{{prepare}}},
		{1, []plot{{edit}}},
		{1, []plot{{heldUpdate, drop}, {edit, heldSave, drop}}},
	}
	interludes = []beat{
		{1, []plot{{update}, {edit, save}}},
		{1, []plot{{edit}}},
		{1, []plot{{prepare}}},
		{1, []plot{{leave, reopen}, {leave, back}}},
		{1, []plot{{switchRecord}}},
		{1, []plot{{heldUpdate}, {heldPrepare}, {heldPrepare, releaseNewest}}},
		{2, []plot{{back, forward}}},
		{2, []plot{{reload}}},
		{2, []plot{{signOut, signInAsOwner, reopen}}},
		{2, []plot{{reconcile}}},
		{2, []plot{{submit}}},
	}
	endings = []beat{
		{0, []plot{{release}}},
		{1, []plot{{drop}}},
		{1, []plot{{leave, release, reopen}, {leave, release, back}}},
		{2, []plot{{leave, drop, reopen}, {leave, drop, back}}},
		{2, []plot{{signOut, release, signInAsOwner}, {signOut, signInAsOther, release}}},
	}
)

// ways lists every way to play some beats in turn.
func ways(beats []beat) []plot {
	all := []plot{nil}
	for _, b := range beats {
		var longer []plot
		for _, start := range all {
			for _, way := range b.ways {
				longer = append(longer, slices.Concat(start, way))
			}
		}
		all = longer
	}
	for i, p := range all {
		if p.count(switchRecord)%2 == 1 {
			all[i] = append(p, switchRecord) // to see what has become of the first record
		}
	}
	return slices.DeleteFunc(all, plot.editsInVain)
}

func (p plot) count(kind string) (n int) {
	for _, each := range p {
		if each == kind {
			n++
		}
	}
	return n
}

// editsInVain reports whether a plot types the workflow's one edit where it already stands.
func (p plot) editsInVain() bool {
	stands := false
	for _, kind := range p {
		if kind == edit && stands {
			return true
		}
		stands = kind == edit || (stands && kind != switchRecord)
	}
	return false
}

// outlines lists every opening, interludes and ending whose depths add up to exactly depth.
func outlines(depth int) (all [][]beat) {
	var extend func(outline []beat, left int, endings []beat)
	extend = func(outline []beat, left int, endings []beat) {
		for _, ending := range endings {
			if ending.depth == left {
				all = append(all, append(slices.Clone(outline), ending))
			}
		}
		for _, interlude := range interludes {
			if interlude.depth <= left {
				extend(append(slices.Clone(outline), interlude), left-interlude.depth, endings)
			}
		}
	}
	for _, opening := range heldOpenings {
		extend([]beat{opening}, depth-opening.depth, endings)
	}
	for _, opening := range otherOpenings {
		extend([]beat{opening}, depth-opening.depth, []beat{{ways: []plot{nil}}})
	}
	return all
}

// deck deals plots without end, the plainest first, and each outline once before any comes again.
type deck struct {
	random *rand.Rand
	// playable says whether some workflow has the moves of a plot.
	playable func(plot) bool
	queue    []plot
	passes   int
}

// deal takes the next plots that fit, or fewer at the end of a pass.
func (d *deck) deal(count int, fits func(plot) bool) (hand []plot) {
	if len(d.queue) == 0 {
		d.refill()
	}
	d.queue = slices.DeleteFunc(d.queue, func(p plot) bool {
		taken := len(hand) < count && fits(p)
		if taken {
			hand = append(hand, p)
		}
		return taken
	})
	return hand
}

// refill begins a pass. The first has every way to play depth 1, then one way to play each outline of
// depth 2. Later ones draw the ways anew, and add as many deeper plots again.
func (d *deck) refill() {
	var shallow []plot
	for _, outline := range outlines(1) {
		shallow = append(shallow, d.waysOf(outline)...)
	}
	pass := slices.Concat(d.shuffled(shallow), d.oneWayEach(outlines(2)))
	if d.passes++; d.passes > 1 {
		for _, depth := range []int{3, 4} {
			deeper := d.oneWayEach(outlines(depth))
			pass = append(pass, deeper[:min(len(deeper), len(pass)/2)]...)
		}
		pass = d.shuffled(pass)
	}
	d.queue = pass
}

func (d *deck) waysOf(outline []beat) []plot {
	return slices.DeleteFunc(ways(outline), func(p plot) bool { return !d.playable(p) })
}

func (d *deck) oneWayEach(outlines [][]beat) (plots []plot) {
	for _, outline := range outlines {
		if ways := d.waysOf(outline); len(ways) > 0 {
			plots = append(plots, ways[d.random.IntN(len(ways))])
		}
	}
	return d.shuffled(plots)
}

func (d *deck) shuffled(plots []plot) []plot {
	d.random.Shuffle(len(plots), func(i, j int) { plots[i], plots[j] = plots[j], plots[i] })
	return plots
}
