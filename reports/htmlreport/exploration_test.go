package htmlreport_test

import (
	"fmt"
	"math"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
)

func explored(exploration *result.Exploration) *result.Report {
	return judged(result.Report{
		Cases:       []result.Case{{ID: "explore/seed 1", Rule: "explore", Profile: "explore", Outcome: result.Pass}},
		Pages:       []result.Page{{Name: "list", Tools: map[string][]string{"clerk": {"search"}}}},
		Exploration: exploration,
	})
}

// threeStates ends each free text in mark.
func threeStates(mark string) *result.Exploration {
	return &result.Exploration{
		Seed: math.MaxUint64, Moves: 9, Walks: 1,
		States: []result.State{
			{Role: "clerk" + mark, Page: "order" + mark, Condition: "unsaved" + mark, Visits: 1},
			{Role: "clerk" + mark, Page: "list" + mark, Visits: 7},
			{Role: "clerk" + mark, Page: "order" + mark, Visits: 2},
		},
		Transitions: []result.Transition{
			{From: 1, To: 2, Move: "create" + mark, Count: 2}, {From: 1, To: 1, Move: "reload" + mark, Count: 5},
			{From: 2, To: 0, Move: "edit" + mark, Count: 1}, {From: 2, To: 1, Move: "back" + mark, Count: 1},
		},
		Sequence: []string{"create" + mark, "edit" + mark}, Replay: "out/replay.yaml" + mark,
	}
}

var _ = Describe("The page of an exploration", func() {
	It("gives the exact seed, the counts and the failing sequence", func() {
		p := open(explored(threeStates("")))
		Expect(p.texts("#exploration dd")).To(HaveExactElements(
			"18446744073709551615", "9 moves in 1 walk · 3 states · 4 transitions", ContainSubstring("create"), "out/replay.yaml"))
		Expect(p.texts("#exploration ol li")).To(Equal([]string{"create", "edit"}))
	})

	It("shows the moves of the state that is chosen, by mouse or keyboard", func() {
		p := open(explored(threeStates("")))
		Expect(p.texts(".ring .group")).To(HaveLen(2))
		Expect(p.texts("#state .to tbody tr > *")).To(Equal([]string{"reload", "this state", "5", "create", "clerk on order", "2"}))
		Expect(p.texts("#state .from tbody tr > *")).To(Equal([]string{"back", "clerk on order", "1"}))

		p.click(".ring circle:nth-of-type(2)")
		Expect(p.texts("#state h3:first-child")).To(ConsistOf("clerk on order 2 visits"))
		Expect(p.texts(".ring .leaving")).To(HaveLen(2))
		Expect(p.texts(".ring .arriving")).To(HaveLen(1))

		p.press("ArrowRight")
		Expect(p.texts("#state h3:first-child")).To(ConsistOf("clerk on order: unsaved 1 visit"))
		Expect(p.texts(".ring .leaving")).To(BeEmpty())
		p.press("Tab", "Tab", "Enter")
		Expect(p.texts("#state:focus h3:first-child")).To(ConsistOf("clerk on order 2 visits"))
		p.press("Shift+Tab", "ArrowLeft", "ArrowLeft")
		Expect(p.texts(".ring circle:nth-of-type(3)[aria-checked=true]:focus")).To(HaveLen(1))
	})

	It("keeps markup and bidi characters as text", func() {
		const markup = `</title></svg></script><img id=planted src=/planted>`
		p := open(explored(threeStates(markup + "\u202e")))
		Expect(p.texts("#planted")).To(BeEmpty())
		Expect(p.texts("#state .from tbody th")).To(ConsistOf("back" + markup + `\u{202e}`))
		Expect(p.texts("#exploration, .ring")).NotTo(ContainElement(ContainSubstring("\u202e")))
	})

	It("lets each of 150 states be clicked, among 1,000 transitions", func() {
		large := &result.Exploration{}
		for i := range 150 {
			large.States = append(large.States, result.State{Role: fmt.Sprint("role", i%3), Page: fmt.Sprint("page", i%5), Condition: fmt.Sprintf("c%03d", i)})
		}
		for i := range 1000 {
			large.Transitions = append(large.Transitions, result.Transition{From: i % 150, To: i * 7 % 149, Move: "move", Count: 1})
		}
		p := open(explored(large))
		Expect(p.texts(".ring circle")).To(HaveLen(150))
		Expect(p.texts(".ring .group")).To(HaveLen(15))
		p.click(".ring circle:nth-of-type(149)")
		Expect(p.texts("#state h3:first-child")).To(ConsistOf("role2 on page4: c134 0 visits"))
		Expect(p.texts("#state .to tbody tr")).To(HaveLen(6))
	})

	DescribeTable("claims nothing about the contract's own cases",
		func(exploration *result.Exploration, sections ...string) {
			p := open(explored(exploration))
			Expect(p.texts("h1")).To(ConsistOf("No failure found"))
			Expect(p.texts("h2")).To(Equal(sections))
		},
		Entry("with states", threeStates(""), "Exploration", "Cases"),
		Entry("with none", &result.Exploration{}, "Exploration", "Cases"),
		Entry("for a replay", nil, "Cases"),
	)
})
