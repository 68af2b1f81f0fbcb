package explore

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
)

func anyPlot(plot) bool { return true }

func newDeck(seed uint64, playable func(plot) bool) *deck {
	return &deck{random: rand.New(rand.NewPCG(seed, 0)), playable: playable}
}

func has(plots []plot, wanted plot) bool {
	return slices.ContainsFunc(plots, func(p plot) bool { return slices.Equal(p, wanted) })
}

func TestTheFirstPassPlaysEveryShallowOutline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, d := NewWithT(t), newDeck(rapid.Uint64().Draw(t, "seed"), anyPlot)
		d.refill()
		for _, outline := range outlines(1) {
			for _, way := range ways(outline) {
				g.Expect(has(d.queue, way)).To(BeTrue(), "%q", way)
			}
		}
		for _, outline := range outlines(2) {
			if ways := ways(outline); len(ways) > 0 {
				g.Expect(slices.ContainsFunc(ways, func(way plot) bool { return has(d.queue, way) })).To(BeTrue(), "%q", ways)
			}
		}
	})
}

func TestAPlotThatOneWorkflowCannotPlayWaitsForAnother(t *testing.T) {
	g, d := NewWithT(t), newDeck(1, anyPlot)
	switches := func(p plot) bool { return slices.Contains(p, switchRecord) }
	g.Expect(d.deal(60, func(p plot) bool { return !switches(p) })).To(And(HaveLen(60), HaveEach(Not(ContainElement(switchRecord)))))
	g.Expect(d.deal(1, anyPlot)).To(ConsistOf(ContainElement(switchRecord)))
}

func TestADeckWithNothingPlayableDealsNothing(t *testing.T) {
	NewWithT(t).Expect(newDeck(1, func(plot) bool { return false }).deal(8, anyPlot)).To(BeEmpty())
}

func TestAWorkflowThatCanPlayNothingDoesNotGrowTheDeck(t *testing.T) {
	d := newDeck(1, anyPlot)
	d.deal(8, anyPlot)
	size := len(d.queue)
	d.deal(8, func(plot) bool { return false })
	NewWithT(t).Expect(d.queue).To(HaveLen(size))
}
