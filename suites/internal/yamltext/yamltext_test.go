package yamltext_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/reports"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

var _ = It("writes any text so that it is inert and a contract reads it back", func() {
	awkward := rapid.SampledFrom([]string{"$", "$a", "null", "No", "1.10", "2026-01-01", " ", "#", "##[", ": ", "-", "\n", `\`, `"`, "\u00a0", "a", "=", "<<", "_1", "."})
	texts := rapid.Custom(func(t *rapid.T) (text string) {
		for _, piece := range rapid.SliceOfN(rapid.OneOf(awkward, awkward, rapid.String()), 0, 4).Draw(t, "pieces") {
			text += piece
		}
		return text
	})
	for seed := range 1000 {
		text := texts.Example(seed)
		input := map[string]any{"k" + text: []any{text}, "text": text}
		step := yamltext.Step("      ", yamltext.Map{}.With("call", "tool").With("with", yamltext.Data(input)))
		Expect(reports.Inert(step)).To(Equal(step))
		c, err := contract.Parse("webmcp.yaml", []byte("app: {url: \"http://localhost\"}\njourneys:\n  one:\n    steps:\n"+step))
		Expect(err).NotTo(HaveOccurred(), step)
		Expect(variables.Set{}.Value(c.Journeys[0].Steps[0].With)).To(Equal(input), step)
	}
})
