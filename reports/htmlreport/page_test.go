package htmlreport_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/htmlreport"
)

func passing(id string) result.Case {
	return result.Case{ID: id, Rule: "journey", Profile: "contract", Outcome: result.Pass}
}

func failing(id, message string) result.Case {
	return result.Case{ID: id, Rule: "journey", Profile: "contract", Outcome: result.Fail, Message: message}
}

// everything is a failed run with every kind of evidence. Each free text ends in mark.
func everything(mark string) *result.Report {
	var picture bytes.Buffer
	_ = jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30)), nil)
	role, read, save, book := "editor"+mark, "read"+mark, "save"+mark, "book"+mark
	c := failing("journey/leaving"+mark, "wrong tools"+mark)
	c.Source, c.Fix, c.Rerun = &result.Source{File: "webmcp.yaml" + mark, Line: 41, Text: "- click" + mark}, "abort it"+mark, "run again"+mark
	c.Evidence = result.Evidence{
		Steps: []result.Step{
			{Role: role, Action: "visit" + mark, URL: "/edit" + mark, Tools: []string{read, save}},
			{Role: role, Action: "fill" + mark, URL: "/edit" + mark},
			{Role: role, Action: "click" + mark, URL: "/list" + mark, Tools: []string{save}, Failed: true},
			{Role: role, Action: "reload" + mark, URL: "/list" + mark, Tools: []string{}},
		},
		Contexts: []result.Context{{Role: role, Page: "list" + mark, URL: "/list" + mark, Tools: []string{save}, Missing: []string{book}, Unexpected: []string{save}}},
		Checks: []result.CrossCheck{{Title: "after saving" + mark, Facts: []result.Fact{{Name: "id" + mark, Readings: []result.Reading{
			{Surface: "tool" + mark, Value: json.Number("9007199254740993"), Odd: true}, {Surface: "page", Value: "7" + mark}, {Surface: "database", Missing: true},
		}}}}},
		Calls:   []result.Call{{Tool: read, Input: "{}" + mark, Output: "the answer" + mark, Status: "completed"}},
		Held:    []result.Held{{Request: "PUT /draft" + mark, Fate: "dropped"}},
		Console: []string{"console line" + mark}, AppLog: "log line" + mark, Screenshot: picture.Bytes(),
	}
	return judged(result.Report{
		Run:   result.Run{Browser: "Chrome/156" + mark, Database: "SQLite" + mark, Command: "webmcptest run" + mark, Notes: []string{"note" + mark}},
		Cases: []result.Case{c},
		Rules: map[string]result.Rule{"journey": {Level: "must", Holds: "Each step holds." + mark}},
		Pages: []result.Page{{Name: "list" + mark, Path: "/list" + mark, Tools: map[string][]string{role: {book}, "__proto__": nil}}},
	})
}

func thousands() *result.Report {
	var r result.Report
	for i := range 5000 {
		c := passing(fmt.Sprintf("journey/number %04d", i))
		if i%10 == 9 {
			c = failing(c.ID, fmt.Sprintf("fault %c", 'a'+i/10%26))
		}
		c.Steps = []result.Step{{Action: "visit /", Tools: []string{"read"}}}
		r.Cases = append(r.Cases, c)
	}
	return judged(r)
}

var _ = Describe("The page", func() {
	It("shows a failure with all its evidence", func() {
		p := open(everything(""))
		Expect(p.texts("#run dd")).To(ContainElements("Chrome/156", "SQLite", ContainSubstring("webmcptest run")))
		Expect(p.texts("#failures pre")).To(Equal([]string{"webmcp.yaml:41   - click", "wrong tools", "console line", "log line"}))
		Expect(p.texts("#failures td, #failures th, #failures dd")).To(ContainElements("abort it", "the answer", "PUT /draft", "dropped"))
		Expect(p.texts("#failures img")).To(HaveLen(1))
		Expect(p.texts("#tools td .chip, #tools td .badge")).To(HaveExactElements(MatchRegexp("(?i)not visited"), "+ save unexpected", "− book missing"))
		Expect(p.texts("#cross-checks td div")).To(Equal([]string{"9007199254740993 differs", `"7"`, "no value"}))
		Expect(p.texts("#coverage .chip")).To(Equal([]string{"save", "__proto__ on list"}))
	})

	It("reproduces a run with its selection", func() {
		p := open(judged(result.Report{Run: result.Run{Command: "webmcptest run shop.yaml", Selection: "--case 'journey/a b'"}}))
		Expect(p.texts("#run .command code")).To(ConsistOf("webmcptest run shop.yaml --case 'journey/a b'"))
	})

	It("draws tools appearing, staying and leaving along a journey", func() {
		p := open(everything(""))
		for i, marks := range [][]string{
			{"read appears", "save appears"}, {"read stays", "save stays"}, {"read leaves", "save is unexpected", "book is missing"}, {"save leaves"},
		} {
			row := fmt.Sprintf("#journeys tbody tr:nth-child(%d) .mark", i+1)
			Expect(p.texts(row)).To(HaveLen(len(marks)))
			for _, mark := range marks {
				Expect(p.texts(fmt.Sprintf("%s[aria-label=%q]", row, mark))).To(HaveLen(1), mark)
			}
		}
	})

	It("does not mark a step whose tools only later became wrong", func() {
		c := failing("journey/submitting", "1 tool too many")
		c.Steps = []result.Step{{Action: "visit", URL: "/edit", Tools: []string{"save"}}, {Action: "click Submit", URL: "/edit", Failed: true}}
		c.Contexts = []result.Context{{URL: "/edit", Tools: []string{"save"}, Unexpected: []string{"save"}}}
		Expect(open(judged(result.Report{Cases: []result.Case{c}})).texts("#journeys .mark")).To(Equal([]string{"+", "!"}))
	})

	It("keeps markup, controls and bidi characters as text", func() {
		const markup = `</script><!--<script><img id=planted src=/planted>"'{{data}}{{tone}}%s`
		r := everything(markup + "\x1b\x00\u202e\u2028")
		r.Problem = markup
		p := open(r)
		p.click("#cases .row")
		Expect(p.texts("#planted")).To(BeEmpty())
		Expect(p.texts("dialog h2")).To(ConsistOf("journey/leaving" + markup + `\u{1b}\u{0}\u{202e}\u{2028}`))
		Expect(strings.Join(p.texts("main, dialog"), "")).NotTo(MatchRegexp(`[\x00\x1b\x{202e}\x{2028}]`))
	})

	It("shows one root cause once, and keeps other causes apart", func() {
		stale := func(id, tool string) result.Case {
			c := failing(id, "1 tool too many")
			c.Rule, c.Contexts = "exact-tools", []result.Context{{Unexpected: []string{tool}}}
			return c
		}
		blocked := result.Case{ID: "f", Outcome: result.Skipped, BlockedBy: "b"}
		p := open(judged(result.Report{Cases: []result.Case{
			failing("a", "no button on /trips/7f3a"), failing("b", "no button on /trips/91c2"), stale("c", "save"), stale("d", "read"), stale("e", "save"), blocked,
		}}))
		Expect(p.texts("#failures summary .muted")).To(Equal([]string{"a and 1 more · 1 not reached", "c and 1 more", "d"}))
	})

	It("gives a watching rule's finding the evidence of the case that saw it", func() {
		seen, finding := passing("journey/a"), failing("no-errors/x", "uncaught")
		seen.Steps, finding.Watch = []result.Step{{Action: "click Save"}}, &result.Watch{SeenIn: seen.ID}
		p := open(judged(result.Report{Cases: []result.Case{seen, finding}}))
		Expect(p.texts("#failures tbody th")).To(ConsistOf(ContainSubstring("click Save")))
		p.click("#failures .link")
		Expect(p.texts("dialog h2")).To(ConsistOf("journey/a"))
	})

	It("searches, filters and pages 5,000 cases", func() {
		p := open(thousands())
		Expect(p.texts("#cases .row")).To(HaveLen(100))
		Expect(p.texts("#failures summary, #journeys summary")).To(HaveLen(40))
		p.click("#cases .more")
		Expect(p.texts("#cases .row")).To(HaveLen(200))
		p.did(p.Fill(ctx, "Search cases", "NUMBER 499"))
		Expect(p.texts("[role=status]")).To(ConsistOf("15 of 5000 cases"))
		p.did(p.Fill(ctx, "Filter by outcome", "pass"))
		Expect(p.texts("#cases .row")).To(HaveLen(9))
	})

	It("works by keyboard", func() {
		p := open(judged(result.Report{Cases: []result.Case{passing("a"), passing("z")}}))
		p.press("Tab", "Tab", "Enter")
		Expect(p.texts("[data-theme=dark] nav [aria-pressed=true]")).To(HaveLen(1))
		p.press("/", "z", "Tab", "Tab", "Tab", "Tab", "Enter")
		Expect(p.texts("dialog h2")).To(ConsistOf("z"))
		p.press("Escape")
		Expect(p.texts("dialog")).To(BeEmpty())
		Expect(p.texts(".row:focus")).To(HaveLen(1))
	})

	fine := []result.Case{passing("a")}
	DescribeTable("shows a pass only for a whole run that passed",
		func(r result.Report, headline string) {
			p := open(judged(r))
			Expect(p.texts("h1")).To(ConsistOf(headline))
			if green := p.texts("header.good, header .good"); headline == "Conforms" {
				Expect(green).To(HaveLen(2))
			} else {
				Expect(green).To(BeEmpty())
			}
		},
		Entry("whole", result.Report{Cases: fine}, "Conforms"),
		Entry("empty", result.Report{}, "Incomplete"),
		Entry("interrupted", result.Report{Cases: fine, Run: result.Run{Interrupted: true}}, "Incomplete"),
		Entry("a shard", result.Report{Cases: fine, Run: result.Run{Shard: &result.Shard{Index: 1, Count: 3}}}, "Incomplete"),
		Entry("skipped", result.Report{Cases: []result.Case{passing("a"), {ID: "b", Profile: "contract", Outcome: result.Skipped}}}, "Incomplete"),
		Entry("a selection", result.Report{Cases: fine, Run: result.Run{Selection: "--rule journey"}}, "No failure in this part"),
		Entry("broken", result.Report{Cases: fine, Problem: "the browser has gone away"}, "Broken run"),
		Entry("a strict warning", result.Report{Cases: []result.Case{{ID: "a", Outcome: result.Warn}}, Run: result.Run{Strict: true}}, "Does not conform"),
	)
})

var _ = Describe("Render", func() {
	It("leaves the report as it was", func() {
		r := everything("")
		render(r)
		Expect(r).To(Equal(everything("")))
	})

	It("puts the verdict and a policy that allows only its own script in the markup", func() {
		Expect(render(everything(""))).To(And(
			ContainSubstring("<h1>Does not conform</h1>"), ContainSubstring("default-src 'none'"), MatchRegexp(`script-src 'sha256-[^']+';`),
		))
	})
})

func BenchmarkRender(b *testing.B) {
	for name, r := range map[string]*result.Report{"small": everything(""), "5000": thousands()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := htmlreport.Render(io.Discard, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
