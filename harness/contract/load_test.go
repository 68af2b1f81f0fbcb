package contract_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/webmcptest/webmcptest/harness/contract"
)

const fullPath = "testdata/full.yaml"

var _ = Describe("a full contract", func() {
	var c *contract.Contract
	var steps []contract.Step

	BeforeEach(func() {
		var err error
		c, err = contract.Load(fullPath)
		Expect(err).NotTo(HaveOccurred())
		steps = c.Journeys[0].Steps
	})

	It("reads the settings", func() {
		Expect(c.App.Start).To(Equal("npm run serve -- --port $PORT"))
		Expect(c.App.Env).To(HaveKeyWithValue("LEVEL", "007"))
		Expect(c.App.Background).To(Equal([]string{"GET /api/poll"}))
		Expect(c.Clock.Now).To(BeTemporally("==", time.Date(2026, 10, 14, 19, 0, 0, 0, time.UTC)))
		Expect(c.Timeouts).To(And(HaveField("Call", 6*time.Second), HaveField("Step", 5*time.Second)))
		Expect(c.Database).To(And(HaveField("Image", "postgres:17"), HaveField("Setup", []string{"my schema.sql"})))
		Expect(c.Results.Refusal).To(Equal("$.error.code"))
	})

	It("tells no tools from no claim", func() {
		page, _ := c.Page("trip")
		tools, claimed := page.ToolsFor("observer")
		Expect(tools).To(BeEmpty())
		Expect(claimed).To(BeTrue())
		_, claimed = page.ToolsFor(contract.Anonymous)
		Expect(claimed).To(BeFalse())
		Expect(steps[7].Tools).To(BeNil())
		Expect(steps[8].Tools).To(Equal([]string{}))
	})

	It("reads journeys in order, with their places", func() {
		Expect(c.Journeys).To(HaveExactElements(
			And(HaveField("Name", "préparer"), HaveField("As", []string{"traveler", "observer"}), HaveField("Show", true)),
			HaveField("As", []string{contract.Anonymous}),
		))
		var actions []string
		for _, step := range steps {
			actions = append(actions, string(step.Action))
		}
		Expect(strings.Join(actions, " ")).To(Equal("use fill call hold call release await back reload signOut"))
		Expect(c.Line(steps[0].Line)).To(Equal("      - use: new trip"))
		Expect(steps[0].Column).To(Equal(9))
	})

	It("keeps what was typed", func() {
		var typed []any
		for _, field := range steps[1].Fields {
			typed = append(typed, field.Value)
		}
		Expect(typed).To(Equal([]any{"007", "1.10", "2026-11-25", "yes", true, []any{"1", "b"}}))
		role, _ := c.Role("traveler")
		Expect(role.Variables).To(Equal(map[string]any{"email": "zoé@example.test", "password": json.Number("1.10")}))
	})

	It("merges anchors under a step's own keys", func() {
		Expect(steps[2].Argument).To(Equal("get_trip_draft"))
		Expect(steps[2].With).To(Equal(map[string]any{"draftId": "$trip.id", "share": json.Number("0.5")}))
	})

	It("reads expectations", func() {
		expect := steps[2].Expect
		Expect(expect.Result.Value).To(HaveKeyWithValue("day", "2026-11-25"))
		Expect(expect.Shows).To(Equal([]string{"Review"}))
		Expect(expect.SQL).To(ConsistOf(HaveField("Query", "select status from trips\nwhere id = $id\n")))
		Expect(expect.Agree[0].Equals).To(HaveField("Value", BeNil()))
		Expect(expect.Unchanged).To(HaveValue(BeTrue()))
		Expect(expect.Refused).To(BeNil())
		Expect(steps[6].Expect).To(And(HaveField("Refused.Value", true), HaveField("Result.Value", BeNil())))
	})

	It("checks the environment only when asked", func() {
		Expect(c.EnvNames()).To(Equal([]string{"APP_KEY", "OBSERVER_PASSWORD"}))
		GinkgoT().Setenv("APP_KEY", "")
		Expect(c.CheckEnv()).To(ConsistOf(And(HaveField("Line", 24), HaveField("Message", ContainSubstring("OBSERVER_PASSWORD")))))
		GinkgoT().Setenv("OBSERVER_PASSWORD", "x")
		Expect(c.CheckEnv()).To(Succeed())
	})

	It("is the same however it was saved", func() {
		windows := strings.ReplaceAll(c.Source, "\n", "\r\n")
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		Expect(err).NotTo(HaveOccurred())
		for _, saved := range []string{"\ufeff" + c.Source, windows, wide} {
			Expect(contract.Parse(fullPath, []byte(saved))).To(Equal(c))
		}
	})
})

func FuzzParse(f *testing.F) {
	full, err := os.ReadFile(fullPath)
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	f.Add(string(full))
	f.Add("app: &a {url: !!str , ? b: *a}\n<<: [*a]\n---\n- |\n\t#x")
	f.Add(journey("{call: a, expect: {page: {a: {$gt: $b}}, sql: [{rows: 1}], agree: {a: }}}"))
	f.Fuzz(func(t *testing.T, text string) {
		c, err := contract.Parse(fullPath, []byte(text))
		problems, _ := errors.AsType[contract.Problems](err)
		NewWithT(t).Expect(c == nil).To(Equal(len(problems) > 0), "want a contract or problems, got %v", err)
	})
}

func BenchmarkParse(b *testing.B) {
	for _, journeys := range []int{1, 100, 1000} {
		source := []byte(header + "journeys:\n")
		for i := range journeys {
			source = fmt.Appendf(source, "  j%d:\n    steps:\n      - {visit: /trips/1, at: trip}\n"+
				"      - call: get\n        with: {id: $id}\n        expect: {result: {n: {$gte: 1}}}\n", i)
		}
		b.Run(fmt.Sprint(journeys, " journeys"), func(b *testing.B) {
			for b.Loop() {
				if _, err := contract.Parse("webmcp.yaml", source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
