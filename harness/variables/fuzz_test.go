package variables_test

import (
	"net/url"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/variables"
)

func FuzzVariables(f *testing.F) {
	f.Add("/trips/$id?tab=$tab.name#/x/*", "http://localhost/trips/a%2Fb?tab=1#/x/y")
	f.Add("css=a[href='$id'] $today+30d $now-99999999999999999999h $$", "//:")
	f.Fuzz(func(t *testing.T, text, address string) {
		g, vars := NewWithT(t), variables.Set{"id": address, "now": variables.Clock{Zone: time.UTC}}
		for _, expand := range []func(string) (string, error){vars.Text, vars.Path, vars.Target} {
			_, _ = expand(text) // it may refuse, but not panic
			g.Expect(expand(variables.Quote(text))).To(Equal(text))
		}
		if parsed, err := url.Parse(address); err == nil {
			captured, _ := variables.MatchPath(text, parsed)
			for name := range captured {
				g.Expect(variables.Captures(text)).To(ContainElement(name))
			}
		}
	})
}
