package variables_test

import (
	"encoding/json"
	"net/url"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/internal/match"
)

var set = variables.Set{
	"id": "7a", "n": json.Number("1.10"), "trip.id": "t1", "odd": `a/b?c "d"`, "link": "/trips/1?x=2",
	"none": nil, "dots": "..", "prénom": "Zoé", "nested": "$id",
	"change": map[string]any{"cabin": "business", "stops": []any{"SFO"}},
}

var _ = BeforeEach(func() { GinkgoT().Setenv("VARIABLES_SITE", "http://localhost:3000") })

var _ = DescribeTable("expanding",
	func(expand func(string) (string, error), text, want string) { Expect(expand(text)).To(Equal(want)) },
	EntryDescription("%[2]s"),
	Entry(nil, set.Text, "$trip.id and $change.cabin from $change.stops.0.", "t1 and business from SFO."),
	Entry(nil, set.Text, "$id.json $n $prénom", "7a.json 1.10 Zoé"),
	Entry(nil, set.Text, "$$id $5 $.a $ $$$id$", "$id $5 $.a $ $7a$"),
	Entry(nil, set.Text, "$nested", "$id"),
	Entry(nil, set.Path, "/a/$odd?q=$odd", "/a/a%2Fb%3Fc%20%22d%22?q=a%2Fb%3Fc%20%22d%22"),
	Entry(nil, set.Path, "$link", "/trips/1?x=2"),
	Entry(nil, set.Path, "$env.VARIABLES_SITE/$id", "http://localhost:3000/7a"),
	Entry(nil, set.Target, "text=$odd", `text=a/b?c "d"`),
	Entry(nil, set.Target, `css=a[title="$odd"]`, `css=a[title="a\/b\?c\ \"d\""]`),
	Entry(nil, set.Target, "css=#$id #row-$id", `css=#\000037 a #row-7a`),
)

var _ = DescribeTable("refusing",
	func(text, message string) { Expect(set.Path(text)).Error().To(MatchError(ContainSubstring(message))) },
	Entry(nil, "$lnik", "did you mean $link?"),
	Entry(nil, "$change.cabn", "did you mean cabin?"),
	Entry(nil, "$change.stops.1", "has no 1"),
	Entry(nil, "$env.VARIABLES_UNSET", "VARIABLES_UNSET is not set"),
	Entry(nil, "/a/$none", "is null"),
	Entry(nil, "/a/$dots", "cannot be a segment"),
)

var _ = Describe("values", func() {
	It("keeps the type of a whole value, and leaves keys alone", func() {
		Expect(set.Value(map[string]any{"$id": []any{"$n", "v$n", "$none"}})).
			To(Equal(map[string]any{"$id": []any{json.Number("1.10"), "v1.10", nil}}))
	})

	It("copies what a variable holds", func() {
		copied, err := set.Value("$change")
		Expect(err).NotTo(HaveOccurred())
		copied.(map[string]any)["cabin"] = "economy"
		Expect(set.Lookup("change.cabin")).To(Equal("business"))
	})

	It("never reads a saved value as a matcher", func() {
		expected, err := variables.Set{"saved": map[string]any{"$any": true}}.Expected("$saved")
		Expect(err).NotTo(HaveOccurred())
		Expect(match.Exactly(expected, "anything")).NotTo(BeEmpty())
	})

	It("makes a new uuid each time", func() {
		first, err := set.Lookup("uuid")
		Expect(first, err).To(HaveLen(36))
		Expect(set.Lookup("uuid")).NotTo(Equal(first))
	})

	It("does not look inside a string", func() {
		Expect(set.Lookup("id.json")).Error().To(MatchError(ContainSubstring("$id is not an object")))
	})

	It("lists names and captures", func() {
		Expect(variables.Names("$a $$b $c.d.")).To(Equal([]string{"a", "c.d"}))
		Expect(variables.Captures("/$env.X/$trip.id/$name.json")).To(Equal([]string{"trip.id", "name"}))
	})
})

type captured = map[string]string

var _ = DescribeTable("MatchPath",
	func(pattern, address string, want captured) {
		u, err := url.Parse("http://localhost:3000" + address)
		Expect(err).NotTo(HaveOccurred())
		got, ok := variables.MatchPath(pattern, u)
		Expect(ok).To(Equal(want != nil))
		Expect(got).To(Equal(want))
	},
	EntryDescription("%s at %s: %v"),
	Entry(nil, "/", "", captured{}),
	Entry(nil, "/", "/index.html", captured{}),
	Entry(nil, "/index.html", "/", captured{}),
	Entry(nil, "/", "/trips", nil),
	Entry(nil, "/trips/", "/trips?x=1#top", captured{}),
	Entry(nil, "/trips/$id", "/trips/a%2Fb%20c/", captured{"id": "a/b c"}),
	Entry(nil, "/trips/$id", "/trips/", nil),
	Entry(nil, "/trips/$id", "/trips/1/review", nil),
	Entry(nil, "/files/v$name.json", "/files/v1.2.json", captured{"name": "1.2"}),
	Entry(nil, "/files/$name.json", "/files/a.txt", nil),
	Entry(nil, "/$a/$a", "/1/2", nil),
	Entry(nil, "/api/*/validate", "/api/trips/1/validate", captured{}),
	Entry(nil, "/api/*", "/apis", nil),
	Entry(nil, "/café", "/caf%C3%A9", captured{}),
	Entry(nil, "/caf%c3%a9", "/café", captured{}),
	Entry(nil, "/s?b=$b&a=x y", "/s?a=x+y&c=3&b=%2F%25", captured{"b": "/%"}),
	Entry(nil, "/s?a=1", "/s?a=12", nil),
	Entry(nil, "/s?a=1", "/s", nil),
	Entry(nil, "/#/trips/$id?tab=a", "/#/trips/4?z=1&tab=a", captured{"id": "4"}),
	Entry(nil, "/#/", "/", captured{}),
	Entry(nil, "/#/trips", "/", nil),
	Entry(nil, "/", "/#/", captured{}),
	Entry(nil, "/", "/#/trips", nil),
	Entry(nil, "/", "/#!/trips", nil),
	Entry(nil, "/#top", "/#end", nil),
	Entry(nil, "http://LOCALHOST:3000/a", "/a", captured{}),
	Entry(nil, "http://localhost/a", "/a", nil),
	Entry(nil, "https://localhost:3000/a", "/a", nil),
	Entry(nil, "$env.VARIABLES_SITE/$id", "/a", captured{"id": "a"}),
)

var _ = Describe("for any text", func() {
	texts := rapid.OneOf(rapid.StringN(1, -1, -1), rapid.StringMatching(`[-a$%2F/?#&=+*. \\\[\]]{1,8}`))

	It("expands quoted text to itself", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			text := texts.Draw(t, "text")
			NewWithT(t).Expect(set.Text(variables.Quote(text))).To(Equal(text))
		})
	})

	It("captures from a path what was put into it", func() {
		const pattern = "/a/x$v?q=$v#/b/x$v?r=$v"
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g, text := NewWithT(t), texts.Draw(t, "text")
			path, err := variables.Set{"v": text}.Path(pattern)
			g.Expect(err).NotTo(HaveOccurred())
			u, err := url.Parse(path)
			g.Expect(err).NotTo(HaveOccurred())
			got, _ := variables.MatchPath(pattern, u)
			g.Expect(got).To(Equal(captured{"v": text}))
		})
	})

	It("keeps a value literal inside a pattern", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g, text := NewWithT(t), texts.Draw(t, "text")
			expected, err := variables.Set{"v": text}.Expected(map[string]any{"$pattern": "^$v$"})
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(match.Exactly(expected, text)).To(BeEmpty())
			g.Expect(match.Exactly(expected, text+"x")).NotTo(BeEmpty())
		})
	})
})
