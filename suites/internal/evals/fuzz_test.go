package evals_test

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/evals"
)

func FuzzConvert(f *testing.F) {
	f.Add(oneCall(`"arguments": {"q": {"$pattern": "^a+$"}, "n": {"$gt": 1}}, "result": {"content": [{"text": "{\"ok\": false}"}]}`))
	f.Add(`[{"name": "$a: #", "messages": [{"type": "functioncall", "name": "b"}], "expectedCall": [{"unordered": [{"functionName": "c", "optional": true}, {"ordered": []}]}]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		g, path := NewWithT(t), filepath.Join(t.TempDir(), "evals.json")
		g.Expect(os.WriteFile(path, []byte(text), 0o644)).To(Succeed())
		if converted, err := evals.Convert(path, &url.URL{Scheme: "http", Host: "localhost:3000"}); err == nil {
			g.Expect(contract.Parse("webmcp.yaml", []byte(converted))).Error().NotTo(HaveOccurred(), converted)
		}
	})
}
