package rules

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/internal/match"
)

// The ids of rules for which an audit makes cases or findings of its own.
const (
	BadInputRefused = "bad-input-refused"
	PageSurvives    = "page-survives"
	SuccessHonest   = "success-honest"
)

const needsCall = "a call: use a journey, or audit --probe"

var callRules = []harness.Rule{
	{
		ID:     "call-answers",
		Holds:  "A call answers within the deadline, unless it is a form waiting for a person.",
		Why:    "An agent that gets no answer hangs, or tries again and does the work twice.",
		Fix:    "Settle the tool's promise on every path, and answer before leaving the page.",
		Source: spec + "ModelContextTool dictionary: execute.",
		Needs:  needsCall,
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			waits := call.Tool.Form && !call.Tool.Annotations.Autosubmit
			silent := call.Status == browser.TimedOut || (call.Status == browser.Abandoned && call.Alone)
			return problemIf(silent, "%s, given %s", call.Answer, match.Show(call.Input)), !waits && !call.Held && !call.Crashed
		}),
	},
	{
		ID:     PageSurvives,
		Holds:  "A call does not crash or blank the page, and neither does WebMCP's being there.",
		Why:    "The agent is told of success while the person looks at an empty page.",
		Fix:    "Validate input before it reaches the app's state, and put an error boundary around what renders it.",
		Source: humanInTheLoop,
		Needs:  needsCall,
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			if call.Crashed {
				return "crashed the page, given " + match.Show(call.Input), true
			}
			return problemIf(call.Blanked, "left the page blank, given %s; it %s", match.Show(call.Input), call.Answer), call.Alone
		}),
	},
	{
		ID:     "read-only-honest",
		Holds:  "A `readOnlyHint` tool changes nothing stored. It is judged by state, since a read may well use POST.",
		Why:    "Agents call such a tool without asking the person.",
		Fix:    "Remove the write or the hint. List what is only a log or a cache under `database.ignore` or `ignore.storage`.",
		Source: spec + "ToolAnnotations: readOnlyHint.",
		Needs:  "a call of a read-only tool",
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			return listed("is marked read-only, and changed what is stored", slices.Clone(call.Changes)), call.Alone && call.Tool.Annotations.ReadOnly
		}),
	},
	{
		ID:     "refusal-changes-nothing",
		Holds:  "A refused call changes nothing stored. A lost response or a cancellation is not a refusal.",
		Why:    "The agent believes that nothing happened, and tries again.",
		Fix:    "Check everything before the first write, or make the writes one transaction.",
		Source: "This project's own rule. " + bestPractices + " expect an agent to retry after an error.",
		Needs:  "a call that is refused",
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			lost := slices.ContainsFunc(call.Traffic, func(x browser.Exchange) bool { return x.Failed && x.IsWrite() })
			return listed(call.String()+", and changed what is stored", slices.Clone(call.Changes)), call.Alone && call.Refused && !lost
		}),
	},
	{
		ID:     BadInputRefused,
		Holds:  "With probes on, input that breaks the tool's own schema is refused: missing, mistyped, out of range or outside an enum. Where the answer is prose and nothing changed, or valid input gets the same refusal, it only warns.",
		Why:    "The browser does not validate input. Whatever the model makes up reaches the handler.",
		Fix:    "Validate at the top of the handler, and return an error that says what is wrong.",
		Source: bestPractices + ", on validating strictly in code.",
	},
	{
		ID:     SuccessHonest,
		Level:  harness.Should,
		Holds:  "A tool whose write the server failed does not report success.",
		Why:    "The agent tells the person that it is done, and nothing was saved.",
		Fix:    "Check `response.ok`, and return the failure instead of catching it silently.",
		Source: "Fetch Standard: an HTTP error status does not reject the promise.",
		Needs:  "a call that sends a write",
		Watch:  eachCall(swallowedFailure),
	},
	{
		ID:     "errors-readable",
		Level:  harness.Should,
		Holds:  "Refusals are returned, not thrown.",
		Why:    "An agent in the page sees a throw only as UnknownError, so it cannot correct its input.",
		Fix:    "Catch the error, and return its reason as the result.",
		Source: bestPractices + " ask for descriptive errors. That a throw loses its text is Chromium's observed behaviour.",
		Needs:  needsCall,
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			return problemIf(call.Status == browser.Threw, "%s, given %s", call.Answer, match.Show(call.Input)), !call.Tool.Form
		}),
	},
	{
		ID:     "cancel-honest",
		Level:  harness.Should,
		Holds:  "A call that is cancelled before its request has left does not write later.",
		Why:    "The person pressed stop, and the change lands all the same.",
		Fix:    "Pass the `signal` of execute's second argument to fetch, and check it after every await.",
		Source: spec + "ModelContextTool dictionary: execute's signal.",
		Needs:  "a call that is cancelled",
		Watch: eachCall(func(_ *harness.Observed, call harness.ObservedCall) (string, bool) {
			return listed("went on after it was cancelled", slices.Clone(call.AfterCancel)), call.Status == browser.Canceled
		}),
	},
	{
		ID:     "untrusted-marked",
		Level:  harness.Should,
		Holds:  "A tool that returns another user's text carries `untrustedContentHint`.",
		Why:    "Anyone who can write a review or a comment can otherwise give orders to the reader's agent.",
		Fix:    "Add `annotations: {untrustedContentHint: true}`.",
		Source: toolSecurity + ", on annotation hints.",
		Needs:  "a tool",
		Watch:  anyOf(eachTool(offersOthersText), eachCall(returnedOthersText)),
	},
}

var errorWords = regexp.MustCompile(`(?i)\b(error|errors|invalid|fail(s|ed|ure)?|unable|cannot|can't|couldn't|could not|not (found|valid|allowed|available|recogni[sz]ed|supported|a|an)|no such|unknown|unsupported|missing|required|must|expected|rejected|refused|denied|unavailable|sorry|please)\b|"(valid|found|applied|accepted|saved|updated|added)":\s*false`)

var noErrors = regexp.MustCompile(`"errors?":\s*(null|false|\[\]|\{\}|"")`)

// SoundsRefused reports whether an answer that is no refusal by its form may be one in words.
func SoundsRefused(answer *harness.Answer) bool {
	text := noErrors.ReplaceAllString(resultText(answer), "")
	return text == "false" || errorWords.MatchString(text)
}

func swallowedFailure(o *harness.Observed, call harness.ObservedCall) (string, bool) {
	writes := slices.DeleteFunc(slices.Clone(call.Traffic), func(x browser.Exchange) bool { return !x.IsWrite() || o.Short(x.URL) == x.URL })
	if len(writes) == 0 || !call.Alone || call.Tool.Annotations.ReadOnly {
		return "", false
	}
	allFailed := !slices.ContainsFunc(writes, func(x browser.Exchange) bool { return x.Status < http.StatusBadRequest })
	return problemIf(allFailed && call.Status == browser.Completed && !call.Refused && !SoundsRefused(call.Answer),
		"%s, although %s %s was answered with %d", call.Answer, writes[0].Method, o.Short(writes[0].URL), writes[0].Status), true
}

var (
	readsOthers = regexp.MustCompile(`(?i)^(get|list|read|search|fetch)[_.-]?\w*(reviews|comments|replies|inbox)$`)
	saysOthers  = regexp.MustCompile(`(?i)^(gets?|lists?|reads?|returns?|search(es)?|fetch(es)?)\b[^.]*\b(user[- ](generated|submitted)|(written|posted|submitted|left) by (other )?(users|customers|visitors|people|members))`)
	authorKey   = regexp.MustCompile(`(?i)^(author|reviewer|commenter|sender|poster|postedBy)(_?name)?$`)
	proseKey    = regexp.MustCompile(`(?i)^(text|body|comment|message|review)$`)
)

func offersOthersText(tool harness.Tool) string {
	return problemIf(!tool.Annotations.UntrustedContent && (readsOthers.MatchString(tool.Name) || saysOthers.MatchString(tool.Description)),
		"seems to return other people's text, and has no untrustedContentHint")
}

func returnedOthersText(o *harness.Observed, call harness.ObservedCall) (string, bool) {
	const distinctive = 12 // a shorter text could be the app's own
	if call.Tool.Annotations.UntrustedContent || !call.Succeeded() {
		return "", true
	}
	for _, written := range o.Written {
		if written.Role != call.Role && len(written.Text) >= distinctive && strings.Contains(written.Text, " ") &&
			!slices.Contains(o.Written, harness.Written{Role: call.Role, Text: written.Text}) && strings.Contains(resultText(call.Answer), written.Text) {
			return fmt.Sprintf("gave %s the text that %s wrote, and has no untrustedContentHint", call.Role, written.Role), true
		}
	}
	return problemIf(hasAuthoredText(call.Result), "returns texts with their authors, and has no untrustedContentHint"), true
}

func hasAuthoredText(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, hasAuthoredText)
	case map[string]any:
		var author, prose bool
		for key, field := range v {
			_, isText := field.(string)
			author, prose = author || authorKey.MatchString(key), prose || (isText && proseKey.MatchString(key))
			if hasAuthoredText(field) {
				return true
			}
		}
		return author && prose
	}
	return false
}
