package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// everyKindOfFile has accents, an anchor, paths with spaces, and an unquoted date, number and yes.
var everyKindOfFile = map[string]string{
	"mon contrat.yaml": `version: 1
app: {static: le site, disposable: yes}
database: {engine: sqlite, setup: données de base.sql}
roles: {chef: {storageState: état sauvé.json}}
x-order: &order {dish: crème brûlée, day: 2026-11-25, count: 2}
journeys:
  déjeuner:
    as: chef
    steps:
      - {visit: /, expect: {page: {css=p: Zoé}}}
      - call: echo
        with: *order
        expect:
          result: {dish: "crème brûlée", day: "2026-11-25", count: 2}
          sql: {query: select * from orders, rows: [*order]}
          unchanged: yes
`,
	"données de base.sql": "-- Le menu\ncreate table orders (dish text, day date, count int);\ninsert into orders values ('crème brûlée', '2026-11-25', 2);\n",
	"état sauvé.json":     "{\n" + `"cookies": [{"name": "who", "value": "Zo%C3%A9", "domain": "localhost", "path": "/"}]` + "\n}\n",
	"mes evals.json":      "[\n" + `{"name": "thé", "expectedCall": [{"functionName": "echo", "arguments": {"dish": "crème"}, "result": {"dish": "crème"}}]}` + "\n]\n",
}

const echoPage = `<!doctype html><meta charset="utf-8"><p></p><script>
document.querySelector("p").textContent = decodeURIComponent(document.cookie.slice(4));
document.modelContext.registerTool({name: "echo", description: "Repeats its input.", execute: (input) => input});
</script>`

func TestFilesGiveTheSameResultHoweverTheyWereSaved(t *testing.T) {
	for name, way := range map[string]struct {
		encoding encoding.Encoding
		lineEnd  string
	}{
		"clean":      {unicode.UTF8, "\n"},
		"Notepad":    {unicode.UTF8BOM, "\r\n"},
		"PowerShell": {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			g, dir := NewWithT(t), filepath.Join(t.TempDir(), "mes tests à moi")
			g.Expect(os.MkdirAll(filepath.Join(dir, "le site"), 0o755)).To(Succeed())
			g.Expect(os.WriteFile(filepath.Join(dir, "le site", "index.html"), []byte(echoPage), 0o644)).To(Succeed())
			for file, text := range everyKindOfFile {
				saved, err := way.encoding.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", way.lineEnd)))
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(os.WriteFile(filepath.Join(dir, file), saved, 0o644)).To(Succeed())
			}
			output := func(args ...string) string {
				text, err := exec.Command("webmcptest", args...).CombinedOutput()
				g.Expect(err).NotTo(HaveOccurred(), string(text))
				return string(text)
			}
			g.Expect(output("run", filepath.Join(dir, "mon contrat.yaml"), "--rule", "journey", "--out", filepath.Join(dir, "les résultats"))).
				To(MatchRegexp(`PASS +journey/déjeuner/chef`))
			g.Expect(output("import", filepath.Join(dir, "mes evals.json"), "--url", "localhost:3000")).
				To(HaveSuffix(`- {call: echo, with: {dish: "crème"}, expect: {result: {dish: "crème"}}}` + "\n"))
		})
	}
}
