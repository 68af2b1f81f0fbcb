package database

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
)

var _ = ginkgo.It("finds no variable and no statement's end inside quotes or comments", func() {
	Expect(flag.Set("rapid.seed", "1")).To(Succeed())
	pieces := rapid.SampledFrom([]string{"'", `"`, ";", "$a", "$$", "--", "\n", `\`, "é", "(", "end", "#", "`"})
	rapid.Check(ginkgo.GinkgoT(), func(t *rapid.T) {
		g := NewWithT(t)
		text := " " + strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		for _, d := range dialects {
			literal, quote := strings.ReplaceAll(text, "'", "''"), `"`
			if d.syntax.mysql {
				literal, quote = strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text), "`"
			}
			query := fmt.Sprintf(`select '%s' as %s /*%s*/`, literal, quote+strings.ReplaceAll(text, quote, quote+quote)+quote, text)
			bound, args, err := bind(query, d.syntax, nil)
			g.Expect(bound, err).To(Equal(query))
			g.Expect(args).To(BeEmpty())
			g.Expect(split(query+";\n"+query, d.syntax)).To(Equal([]statement{
				{text: query + ";", line: 1}, {text: query, line: 2 + strings.Count(query, "\n")},
			}))
		}
	})
})

func FuzzSQLText(f *testing.F) {
	for _, seed := range []string{"delimiter $$\nend$$ # a\n/*! 1--1 */$$", "select $a.b, '$c', $$ /* /* */", "copy t from stdin;\n1\n\\.\n\\restrict", "create trigger t begin [;]; end; E'\\'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range dialects {
			const value = "\x01the value\x01"
			bound, _, _ := bind(text, d.syntax, func(string) (any, error) { return value, nil })
			if strings.Contains(bound, value) && !strings.Contains(text, value) {
				t.Errorf("a value was spliced into %q", bound)
			}
			statements, _ := split(text, d.syntax)
			for _, s := range statements {
				if rest := strings.SplitAfterN(text, "\n", s.line); !strings.Contains(rest[s.line-1], s.text) {
					t.Errorf("%q is not at line %d", s.text, s.line)
				}
			}
		}
	})
}
