package starter

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/internal/secret"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// Draft is a contract that has yet to be saved.
type Draft struct {
	home   *url.URL
	redact func(string) string
	// insecureTLS says that the app was seen with any certificate accepted.
	insecureTLS bool
	// locked says that a page asked for a sign-in which the draft does not have.
	locked bool

	// signIn, when there is one, signs in the one role, with its variables.
	signIn    []yamltext.Map
	variables yamltext.Map
	pages     []claimedPage
	journeys  []journey
	// examples are journeys that are written as comments.
	examples []journey
	// env lists the environment variables that the contract reads.
	env []string
	// passwords holds what was typed in secret fields.
	passwords secret.Set
	// warnings say what the draft could not express.
	warnings []string

	pageNames, journeyNames yamltext.Names
}

// role is the name of the person whose sign-in was recorded.
const role = "user"

type claimedPage struct {
	name, path string
	tools      []string
}

type journey struct {
	name  string
	steps []yamltext.Map
}

func newDraft(home *url.URL, options harness.Options) *Draft {
	d := &Draft{home: home, pageNames: yamltext.Names{"env": true, "now": true, "uuid": true}, journeyNames: yamltext.Names{}}
	d.insecureTLS = options.Browser.InsecureTLS
	if _, name := look.AppURL(home); name != "" {
		d.env = append(d.env, name)
	}
	return d
}

// place is the first page, in an app whose paths start at the origin, as those of the draft do.
func (d *Draft) place() look.Place {
	place := look.At(&url.URL{Scheme: d.home.Scheme, User: d.home.User, Host: d.home.Host})
	place.Path = look.At(d.home).Path
	return place
}

func (d *Draft) page(path string) (claimedPage, bool) {
	i := slices.IndexFunc(d.pages, func(p claimedPage) bool { return p.path == path })
	if i < 0 {
		return claimedPage{}, false
	}
	return d.pages[i], true
}

// addPage declares a page, unless one has that path already.
func (d *Draft) addPage(name, path string, tools []string) {
	if _, known := d.page(path); !known {
		d.pages = append(d.pages, claimedPage{d.pageNames.Take(name, "_"), path, tools})
	}
}

// addExamples drafts a call of each tool that has none yet, with input made from its schema.
func (d *Draft) addExamples(t *harness.T, path string, tools []harness.Tool) {
	for _, tool := range tools {
		name := "calling " + tool.Name
		if d.journeyNames[name] {
			continue
		}
		call := yamltext.Map{}.With("call", tool.Name)
		if input := t.Schema(tool).Valid(); len(input) > 0 {
			call = call.With("with", yamltext.Data(input))
		}
		steps := []yamltext.Map{yamltext.Map{}.With("visit", path), call}
		if look.WaitsForPerson(tool) {
			steps[1] = call.With("pending", true)
			submit := fmt.Sprintf("css=form[toolname=%q] :is(button:not([type]), [type=submit])", tool.Name)
			steps = append(steps, yamltext.Map{}.With("click", yamltext.Data(submit)), yamltext.Map{}.With("await", tool.Name))
		}
		d.examples = append(d.examples, journey{d.journeyNames.Take(name, " "), steps})
	}
}

const signInExample = `# The app asked for a sign-in, so the claims below are about a signed-out visitor. To get behind it,
# adapt these lines, then list each page's tools by role: tools: {anonymous: [], user: [...]}
# signIn:
#   - visit: /login
#   - fill: {Email: $email, Password: $password}
#   - click: Sign in
# roles:
#   user: {email: user@example.test, password: $env.USER_PASSWORD}
`

const examplesIntroduction = `# Calls made from the tools' schemas. None has been tried. To use one, remove its "# ", give it real
# input, and say what must follow, as in: expect: {result: {count: 1}, shows: Saved}
`

// text writes the contract.
func (d *Draft) text() string {
	var out strings.Builder
	address, _ := look.AppURL(d.home)
	app := yamltext.Map{}.With("url", address)
	if d.insecureTLS {
		app = app.With("insecureTLS", true)
	}
	fmt.Fprintf(&out, "# yaml-language-server: $schema=./%s\n", schemaFile)
	out.WriteString("# What the app did when this file was made. Correct what should be otherwise, then: webmcptest run\n")
	fmt.Fprintf(&out, "version: 1\n\n# To have the app started for you, replace url with start: COMMAND, or static: FOLDER.\napp: %s\n", yamltext.Flow(app))
	if d.locked {
		out.WriteString("\n" + signInExample)
	}
	if len(d.signIn) > 0 {
		out.WriteString("\nsignIn:\n")
		for _, step := range d.signIn {
			out.WriteString(yamltext.Step("  ", step))
		}
		fmt.Fprintf(&out, "roles:\n  %s: %s\n", role, yamltext.Flow(d.variables))
	}
	if len(d.pages) > 0 {
		out.WriteString("\n# The exact tools of each page: one too many fails, as does one too few.\npages:\n")
	}
	for _, p := range d.pages {
		fmt.Fprintf(&out, "  %s:\n    path: %s\n    tools: %s\n", yamltext.Flow(p.name), yamltext.Flow(p.path), yamltext.Flow(p.tools))
	}
	examples := d.journeysText(d.examples)
	if len(d.journeys) > 0 {
		out.WriteString("\njourneys:\n" + d.journeysText(d.journeys))
	} else if examples != "" {
		examples = "journeys:\n" + examples
	}
	if examples != "" {
		out.WriteString("\n" + examplesIntroduction)
	}
	for line := range strings.Lines(examples) {
		out.WriteString("# " + d.passwords.Redact(d.redact(line)))
	}
	return out.String()
}

func (d *Draft) journeysText(journeys []journey) string {
	var out strings.Builder
	for _, j := range journeys {
		fmt.Fprintf(&out, "  %s:\n", yamltext.Flow(j.name))
		if len(d.signIn) > 0 {
			fmt.Fprintf(&out, "    as: %s\n", role)
		}
		out.WriteString("    steps:\n")
		for _, step := range j.steps {
			out.WriteString(yamltext.Step("      ", step))
		}
	}
	return out.String()
}
