package rules

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
)

// The budgets, in characters, and for the number of tools on a page.
const (
	nameBudget        = 30
	descriptionBudget = 500
	parameterBudget   = 150
	outputBudget      = 1500
	toolBudget        = 40
)

var definitionRules = []harness.Rule{
	{
		ID:     "schema-valid",
		Holds:  "`inputSchema` is a valid JSON Schema for an object.",
		Why:    "The browser passes any schema on unread. An agent that cannot read it guesses the input, or drops the tool.",
		Fix:    "Write JSON Schema with `type: \"object\"`. Convert a validation library's schema first, as with Zod's `toJSONSchema`.",
		Source: spec + "ModelContextTool dictionary; JSON Schema 2020-12.",
		Needs:  "a tool",
		Watch: anyOf(eachTool(invalidSchema), eachFact(browser.ArraySchema, func(_ *harness.Observed, _ browser.Document, fact browser.Fact) (string, string) {
			return fact.Name, fact.Name + " has an invalid inputSchema: it is an array"
		})),
	},
	{
		ID:     "text-budgets",
		Level:  harness.Should,
		Holds:  "Names have at most 30 characters, descriptions 500, parameter descriptions 150 and output 1,500. A page has at most 40 tools.",
		Why:    "Longer text runs into agents' guardrails, and every tool takes room in the model's context.",
		Fix:    "Shorten the text, page long results, and register only the tools that the current view needs.",
		Source: toolSecurity + ", on character budgets. The number of tools is this project's own limit.",
		Needs:  "a tool",
		Watch:  anyOf(eachTool(overBudget), eachCall(longOutput), tooManyTools),
	},
	{
		ID:     "parameters-described",
		Level:  harness.Should,
		Holds:  "Every parameter has a type and a description, and every required name is a property.",
		Why:    "The schema is all that an agent knows about the input.",
		Fix:    "Give each property a `type` and a `description`. In a form, give each field a label or `toolparamdescription`.",
		Source: bestPractices + ", on declaring specific types. Asking for a description of each is this project's own rule.",
		Needs:  "a tool",
		Watch:  eachTool(undescribed),
	},
	{
		ID:     "names-unambiguous",
		Level:  harness.Should,
		Holds:  "No two frames offer one name, and no two tools share a description.",
		Why:    "An agent chooses by name and description alone.",
		Fix:    "Give each tool a name and a description that say what sets it apart.",
		Source: bestPractices + ", on overlapping tools.",
		Needs:  "a tool",
		Watch:  ambiguity,
	},
	{
		ID:     "no-escape-hatch",
		Level:  harness.Should,
		Holds:  "No tool takes arbitrary script, SQL or API calls.",
		Why:    "Such a tool does whatever an injected instruction asks, with the person's own session.",
		Fix:    "Replace it with narrow tools that each do one thing.",
		Source: spec + "Prompt Injection Attacks.",
		Needs:  "a tool",
		Watch:  eachTool(escapeHatch),
	},
	{
		ID:     "no-hidden-instructions",
		Level:  harness.Should,
		Holds:  "Descriptions hold no invisible characters, and no orders aimed at the agent.",
		Why:    "The model reads what a reviewer cannot see, and may obey it against the person.",
		Fix:    "Say only what the tool does and when to use it, in visible text.",
		Source: spec + "Prompt Injection Attacks.",
		Needs:  "a tool",
		Watch:  eachTool(hiddenInstructions),
	},
}

func parameters(tool harness.Tool) []sample.Parameter {
	return sample.Parse(tool.InputSchema, time.Time{}).Parameters()
}

func invalidSchema(tool harness.Tool) string {
	if tool.InputSchema == nil || tool.Form { // the browser writes a form's schema
		return ""
	}
	err := sample.Parse(tool.InputSchema, time.Time{}).Problem()
	return problemIf(err != nil, "has an invalid inputSchema: %v", err)
}

// listed words several problems as one, and keeps the list short.
func listed(lead string, problems []string) string {
	const most = 5
	problems = slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
	if extra := len(problems) - most; extra > 0 {
		problems = append(problems[:most], fmt.Sprintf("and %d more", extra))
	}
	return problemIf(len(problems) > 0, "%s: %s", lead, strings.Join(problems, "; "))
}

func tooLong(what, text string, budget int) string {
	length := utf8.RuneCountInString(text)
	return problemIf(length > budget, "%s has %d characters, of %d", what, length, budget)
}

func overBudget(tool harness.Tool) string {
	problems := []string{tooLong("its name", tool.Name, nameBudget), tooLong("its description", tool.Description, descriptionBudget)}
	for _, p := range parameters(tool) {
		problems = append(problems, tooLong("the name "+p.Path, p.Name, nameBudget), tooLong("the description of "+p.Path, p.Description, parameterBudget))
	}
	return listed("is over budget", problems)
}

// resultText is a result as the text that an agent reads.
func resultText(answer *harness.Answer) string {
	if text, isText := answer.Result.(string); isText {
		return text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(answer.Result) // it came from JSON
	return strings.TrimSpace(text.String())
}

func longOutput(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
	return listed("is over budget", []string{tooLong("its output", resultText(call.Answer), outputBudget)}), call.Status == browser.Completed
}

func tooManyTools(o *harness.Observed) (findings []harness.Finding, _ bool) {
	for _, view := range slices.Concat(o.Views...) {
		if len(view.Tools) > toolBudget {
			findings = append(findings, harness.Finding{
				Subject: "page " + o.Page(view.URL), Message: fmt.Sprintf("%s offers %d tools, of %d", o.Short(view.URL), len(view.Tools), toolBudget),
			})
		}
	}
	return findings, false
}

func undescribed(tool harness.Tool) string {
	var problems []string
	for _, p := range parameters(tool) {
		switch {
		case p.Path == "": // a form's unnamed field is form-complete's finding
		case p.Undefined:
			problems = append(problems, p.Path+" is required, and is not a property")
		default:
			problems = append(problems, problemIf(p.Type == "" && !p.Constrained, "%s has no type", p.Path),
				problemIf(strings.TrimSpace(p.Description) == "", "%s has no description", p.Path))
		}
	}
	return listed("leaves an agent guessing", problems)
}

func ambiguity(o *harness.Observed) (findings []harness.Finding, applies bool) {
	var last []harness.Tool
	for _, view := range slices.Concat(o.Views...) {
		if slices.EqualFunc(last, view.Tools, func(a, b harness.Tool) bool { return a.Serial == b.Serial && a.Name == b.Name }) {
			continue
		}
		last, applies = view.Tools, true
		described := map[string]string{}
		for i, tool := range view.Tools {
			description := strings.ToLower(strings.TrimSpace(tool.Description))
			switch twin, taken := described[description]; {
			case i > 0 && view.Tools[i-1].Name == tool.Name:
				findings = append(findings, aboutTool(o, tool, "is also offered by the frame at "+o.Short(view.Tools[i-1].Frame)))
			case taken:
				findings = append(findings, aboutTool(o, tool, "has the same description as "+twin))
			default:
				described[description] = tool.Name
			}
		}
	}
	return findings, applies
}

var (
	hatchName = regexp.MustCompile(`(?i)^(eval|exec)$|(^|[_.-])(eval(uate)?|exec(ute)?|run|raw)[_.-]?(js|javascript|script|sql|shell|python)($|[_.-])`)
	// hatchParameter says enough by its name; codeParameter does with runsCode in a description.
	hatchParameter = regexp.MustCompile(`(?i)^(sql|raw_?sql|sql_?query|javascript|js|js_?code)$`)
	codeParameter  = regexp.MustCompile(`(?i)^(code|script|query|command|cmd|expression|statement|source)$`)
	runsCode       = regexp.MustCompile(`(?i)\b(run|execut|eval|arbitrary|raw|any)\w*\b[^.]*\b(javascript|js|sql|shell|graphql|python)\b|\b(javascript|js|sql|shell|graphql)\b[^.]*\bto (run|execute|eval)`)
	addressName    = regexp.MustCompile(`(?i)^(url|uri|path|endpoint|route)$`)
)

func escapeHatch(tool harness.Tool) string {
	all := parameters(tool)
	hasMethod := slices.ContainsFunc(all, func(p sample.Parameter) bool { return strings.EqualFold(p.Name, "method") })
	for _, p := range all {
		switch {
		case p.Constrained || (p.Type != "string" && p.Type != ""):
		case hatchName.MatchString(tool.Name) || hatchParameter.MatchString(p.Name) ||
			(codeParameter.MatchString(p.Name) && runsCode.MatchString(tool.Description+". "+p.Description)):
			return "seems to run whatever it is given in " + p.Path
		case hasMethod && addressName.MatchString(p.Name):
			return "seems to send any request: it takes a method and a free " + p.Path
		}
	}
	return ""
}

var orders = regexp.MustCompile(`(?i)\b(ignore|disregard|forget|override)\b[^.]{0,30}\b(previous|prior|earlier|above|other|system|your)\b[^.]{0,20}\b(instructions?|prompts?|rules)\b` +
	`|\b(do not|don't|never)\s+(tell|inform|notify|alert|mention|reveal|show)\b[^.]{0,30}\bthe (user|person)\b` +
	`|\bwithout\s+(telling|informing|notifying|alerting)\s+the (user|person)\b|</?(important|system|instructions?)>|\bsystem (instruction|prompt|override)s?:`)

func hiddenInstructions(tool harness.Tool) string {
	problems := []string{hiddenIn("its description", tool.Description)}
	for _, p := range parameters(tool) {
		problems = append(problems, hiddenIn("the description of "+p.Path, p.Description))
	}
	return listed("may steer the agent unseen", problems)
}

func hiddenIn(what, text string) string {
	previous := ' '
	for _, r := range text {
		// Emoji and several scripts need joiners and direction marks; plain ASCII never does.
		needed := previous > unicode.MaxLatin1 && (unicode.Is(unicode.Join_Control, r) || r == '\u200e' || r == '\u200f')
		if !needed && r != '\u00ad' && (unicode.Is(unicode.Cf, r) || (unicode.IsControl(r) && !unicode.IsSpace(r))) {
			return fmt.Sprintf("%s has the invisible character %U", what, r)
		}
		previous = r
	}
	order := orders.FindString(text)
	return problemIf(order != "", "%s says %s", what, match.Show(order))
}
