package starter_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/starter"
)

type gesture = func(*harness.Actor)

func click(target string) gesture { return func(a *harness.Actor) { a.Click(target) } }
func press(key string) gesture    { return func(a *harness.Actor) { a.Press(key) } }
func fill(target string, value any) gesture {
	return func(a *harness.Actor) { a.Fill(target, value) }
}

// hastily makes several gestures before the recorder can look at the page.
func hastily(gestures ...gesture) gesture {
	return func(a *harness.Actor) {
		for _, each := range gestures {
			each(a)
		}
	}
}

// record makes gestures with trusted input, and returns the contract without its examples.
func record(ctx context.Context, path string, gestures ...gesture) string {
	GinkgoHelper()
	address, err := look.ParseURL(serve(fixturetest.Handler(fixturetest.Dir("notebook"))) + path)
	Expect(err).NotTo(HaveOccurred())
	ended, end := context.WithCancel(ctx)
	end()
	draft, err := starter.Record(ctx, address, harness.Options{}, func(actor *harness.Actor, recording *harness.Recording) {
		recording.Follow(ended)
		for _, each := range gestures {
			each(actor)
			recording.Follow(ended)
		}
	})
	Expect(err).NotTo(HaveOccurred())
	text := save(draft)
	Expect(text + strings.Join(draft.Notes(), "\n")).NotTo(ContainSubstring("sw0rd"))
	text, _, _ = strings.Cut(text, "\n# Calls made")
	return text
}

var _ = Describe("Record", func() {
	BeforeEach(func() { GinkgoT().Setenv("USER_PASSWORD", "pa$sw0rd #1") })
	signIn := hastily(fill("Email", "ann@example.test"), fill("Key", "pa$$sw0rd #1"), press("Enter"))

	It("turns a sign-in, typing, choices and routes into a contract that replays", func(ctx SpecContext) {
		text := record(ctx, "/",
			click("Email"), fill("Email", "ann@example.tes"), press("t"),
			fill("Key", "pa$$sw0rd #1"), press("Enter"),
			click("New note"), fill("Title", "$$cost"), fill("Colour", "b"), click("text=Pinned"), click("Title"), press("Enter"),
			click("css=p button + button:not([onclick])"), click("Archive"),
			(*harness.Actor).Back, (*harness.Actor).Forward, (*harness.Actor).Reload, click("Done"),
			click("About"), (*harness.Actor).Back,
		)
		Expect(text).To(ContainSubstring(`
signIn:
  - visit: /
  - fill: {Email: $email}
  - fill: {Key: $password}
  - press: Enter
roles:
  user: {email: "ann@example.test", password: $env.USER_PASSWORD}
`))
		Expect(text).To(ContainSubstring(`path: "/#/notes/$id"`))
		Expect(text).To(HaveSuffix(`
    as: user
    steps:
      - at: notes
      - {click: New note, at: notes_item}
      - fill: {Title: $$cost}
      - fill: {Colour: Blue}
      - fill: {Pinned: true}
      - click: Title
      - {press: Enter, tools: [read_note, saved_b_true_5]}
      - {click: "css=body > main > p > button:nth-of-type(2)", tools: [read_note, saved_b_true_5, second_tag]}
      - {click: Archive, tools: [read_note, restore_note, saved_b_true_5, second_tag]}
      - {back: true, at: notes}
      - {forward: true, at: notes_item}
      - {reload: true, at: notes_item}
      - {click: Done, at: notes}
      - {click: About, at: about}
      - {back: true, at: notes}
`))
		expectToPass(ctx, text)
	})

	It("keeps a password secret after the page has revealed it", func(ctx SpecContext) {
		text := record(ctx, "/", fill("Key", "pa$$sw"), click("Reveal"), fill("Key", "pa$$sw0rd #1"), fill("Email", "ann"), press("Enter"))
		Expect(text).To(ContainSubstring("user: {password: $env.USER_PASSWORD, email: ann}"))
		expectToPass(ctx, text)
	})

	It("records controls that are used from the keyboard", func(ctx SpecContext) {
		text := record(ctx, "/", signIn, click("Notes"), press("Tab"), press("Enter"), click("Title"), press("Tab"), press("Tab"), press("Space"))
		Expect(text).To(HaveSuffix(`
      - {click: New note, at: notes_item}
      - click: Title
      - fill: {Pinned: true}
`))
	})

	It("visits a record by the id that its page captured", func(ctx SpecContext) {
		var note string
		text := record(ctx, "/", signIn, click("New note"),
			func(a *harness.Actor) { note = a.URL().String(); a.Visit("/about.html") },
			func(a *harness.Actor) { a.Visit(note) },
		)
		Expect(text).To(ContainSubstring(`{visit: "/#/notes/$notes_item.id", at: notes_item}`))
		expectToPass(ctx, text)
	})

	It("tells frames apart, leaves out the page's own reload, and claims nothing of a page that it missed", func(ctx SpecContext) {
		text := record(ctx, "/about.html", click("Refresh"), hastily(click("css=#outer-help"), click("testid=inner-help")))
		Expect(text).To(HaveSuffix(`
      - {visit: /about.html, at: about}
      - click: Refresh
      - click: "css=#outer-help"
      - {click: testid=inner-help, tools: [ask_support]}
`))
		expectToPass(ctx, text)
	})
})
