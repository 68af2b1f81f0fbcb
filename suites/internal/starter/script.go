package starter

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// script turns recorded steps into those of a draft.
type script struct {
	*Draft
	signInSteps, steps []harness.Recorded
	// secrets gives the environment variable for each password.
	secrets map[string]string
	// captured gives the id that each variable of a page, such as "trip.id", holds at this point.
	captured map[string]string
}

func newScript(d *Draft, recorded []harness.Recorded) *script {
	s := &script{Draft: d, secrets: map[string]string{}, captured: map[string]string{}}
	taken := yamltext.Names{"APP_PASSWORD": true}
	for i, step := range recorded {
		if step.Secret && continued(step, recorded[i+1:]) {
			continue
		}
		if step.Problem != "" {
			if warning := "Not recorded: " + step.Problem + "."; !slices.Contains(d.warnings, warning) {
				d.warnings = append(d.warnings, warning)
			}
			continue
		}
		if text, _ := step.Value.(string); step.Secret && text != "" && s.secrets[text] == "" {
			s.secrets[text] = taken.Take("USER_PASSWORD", "_")
			d.env = append(d.env, s.secrets[text])
			d.passwords.Add(text)
		}
		s.steps = append(s.steps, step)
	}
	return s
}

// continued reports whether a field was only half typed, as when a person stops to reveal a password.
func continued(step harness.Recorded, later []harness.Recorded) bool {
	next := slices.IndexFunc(later, func(other harness.Recorded) bool { return other.Action != contract.Click })
	if next < 0 || later[next].Action != contract.Fill || later[next].Argument != step.Argument {
		return false
	}
	start, _ := step.Value.(string)
	whole, _ := later[next].Value.(string)
	return whole != start && strings.HasPrefix(whole, start)
}

// takeSignIn moves the first steps to the draft's signIn if they are nothing but a sign-in: a way
// to a short form with one password, after which the page or its tools were different.
func (s *script) takeSignIn() {
	const mostFields, mostClicks = 3, 4
	var fields, clicks, passwords int
	var form *harness.Scene
	for i, step := range s.steps {
		switch {
		case step.Secret:
			passwords++
		case step.Action == contract.Fill:
			fields++
		case step.Action == contract.Click:
			clicks++
		}
		if fields > mostFields || clicks > mostClicks || passwords > 1 {
			return
		}
		if step.Scene == nil {
			continue
		}
		if passwords == 0 || step.Scene.Locked {
			form = step.Scene
		} else if form == nil || differ(form, step.Scene) {
			// The journey begins with a step that only checks where the sign-in ended.
			s.signInSteps, s.steps = s.steps[:i+1], append([]harness.Recorded{{Scene: step.Scene}}, s.steps[i+1:]...)
			s.writeSignIn()
			return
		}
	}
}

func differ(a, b *harness.Scene) bool {
	return a.URL.String() != b.URL.String() || !slices.Equal(a.ToolNames(), b.ToolNames())
}

var variableName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// writeSignIn makes the typed texts the role's variables, so that a second role is one more line.
func (s *script) writeSignIn() {
	taken := yamltext.Names{"env": true, "now": true, "uuid": true, "id": true, "cookies": true, "headers": true}
	for _, step := range s.signInSteps {
		written := s.action(step)
		if text, isText := step.Value.(string); isText {
			name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(step.Argument), "_"), "_")
			if step.Secret {
				name = "password"
			} else if !variableName.MatchString(name) || strings.Contains(step.Argument, "=") {
				name = "user"
			}
			name = taken.Take(name, "_")
			s.pageNames[name] = true
			s.variables = s.variables.With(name, s.value(text))
			written = yamltext.Map{}.With("fill", yamltext.Map{}.With(s.text(step.Argument), "$"+name))
		}
		s.signIn = append(s.signIn, written)
	}
}

// journey writes the steps, with a claim wherever the address or the tools changed or a page loaded.
func (s *script) journey() (steps []yamltext.Map) {
	var last *harness.Scene
	for _, step := range s.steps {
		written := s.action(step)
		loads := step.Action == contract.Visit || step.Action == contract.Reload
		if scene := step.Scene; scene != nil && strings.HasPrefix(scene.URL.Scheme, "http") && (last == nil || loads || differ(last, scene)) {
			r := routeOf(s.home, scene.URL)
			written = s.arriving(written, r, scene.ToolNames(), last == nil || routeOf(s.home, last.URL).exact != r.exact)
			if claim := written[len(written)-1]; claim.Key == "at" {
				for variable, id := range r.ids {
					s.captured[claim.Value.(string)+"."+variable] = id
				}
			}
			last = scene
		}
		if len(written) > 0 {
			steps = append(steps, written)
		}
	}
	return steps
}

func (s *script) action(step harness.Recorded) yamltext.Map {
	var argument any
	switch step.Action {
	case "":
		return nil
	case contract.Visit:
		argument = s.path(step.Argument)
	case contract.Click:
		argument = s.text(step.Argument)
	case contract.Press:
		argument = step.Argument
	case contract.Fill:
		argument = yamltext.Map{}.With(s.text(step.Argument), s.value(step.Value))
	default:
		argument = true
	}
	return yamltext.Map{}.With(string(step.Action), argument)
}

func (s *script) value(value any) any {
	if text, isText := value.(string); isText && s.secrets[text] != "" {
		return "$env." + s.secrets[text]
	}
	return yamltext.Data(value)
}

func (s *script) path(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return s.text(address)
	}
	return s.withVariables(routeOf(s.home, parsed).exact)
}

func (s *script) text(recorded string) string { return s.withVariables(variables.Quote(recorded)) }

// withVariables replaces the passwords and the ids that pages have captured. A short id could be
// any number, so it counts only as a segment of a path.
func (s *script) withVariables(text string) string {
	const shortestSecret, shortestID = 6, 4
	for _, password := range slices.SortedFunc(maps.Keys(s.secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(password) >= shortestSecret {
			for _, form := range []string{variables.Quote(password), url.QueryEscape(password)} {
				text = replaceWord(text, `[^\w$]`, form, "$env."+s.secrets[password])
			}
		}
	}
	for _, variable := range slices.Sorted(maps.Keys(s.captured)) {
		before := `[^\w$-]`
		if len(s.captured[variable]) < shortestID {
			before = `/`
		}
		text = replaceWord(text, before, s.captured[variable], "$"+variable)
	}
	return text
}

func replaceWord(text, before, word, with string) string {
	if before != "/" {
		before += "|^"
	}
	pattern := regexp.MustCompile(`(` + before + `)` + regexp.QuoteMeta(word) + `($|[^\pL\pM\d_.-])`)
	return pattern.ReplaceAllString(text, "${1}"+variables.Quote(with)+"${2}")
}
