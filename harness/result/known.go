package result

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// StaleKnown is the rule of the cases that report an entry under "known" which no longer holds.
const StaleKnown = "known"

// KnownFailure is an entry under the contract's "known".
type KnownFailure struct {
	// Case is a pattern of ids.
	Case   string  `json:"case"`
	Reason string  `json:"reason"`
	Source *Source `json:"source,omitempty"`
}

// Pattern matches a case's id, or its leading parts. A star stands for any text.
func Pattern(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(strings.TrimSuffix(pattern, "/"), "?"))
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(quoted, `\*`, `.*`) + `(/|$)`)
}

// Excuse marks the cases that fail as an entry says, and those that such a failure kept from being
// reached. An error or a flaky case is never excused.
func Excuse(cases []Case, entries []KnownFailure) {
	reasons := map[string]string{}
	for _, entry := range entries {
		pattern := Pattern(entry.Case)
		for i, c := range cases {
			if (c.Outcome == Fail || c.Outcome == Warn) && !c.Flaky && c.Rule != StaleKnown && pattern.MatchString(c.ID) {
				cases[i].Outcome, cases[i].Reason, reasons[c.ID] = Known, entry.Reason, entry.Reason
			}
		}
	}
	for i, c := range cases {
		if reason, excused := reasons[c.BlockedBy]; excused && c.Outcome == Skipped {
			cases[i].Outcome, cases[i].Reason = Known, reason
		}
	}
}

// applyKnown excuses the listed failures, and adds a failing case for each entry that has gone stale.
func (r *Report) applyKnown() {
	r.Cases = slices.DeleteFunc(r.Cases, func(c Case) bool { return c.Rule == StaleKnown })
	Excuse(r.Cases, r.Known)
	// What is not in a part of a run may be in the rest.
	whole := r.Run.Selection == "" && (r.Run.Shard == nil || r.Run.Shard.Count == 1) && !r.Run.Interrupted && r.Problem == "" &&
		!slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Outcome == Skipped })
	var stale []Case
	for _, entry := range r.Known {
		pattern, matched, message := Pattern(entry.Case), false, ""
		for _, c := range r.Cases {
			if c.Outcome == NotApplicable || !pattern.MatchString(c.ID) {
				continue
			}
			// An entry that covered a passing case would excuse its next failure unseen.
			if matched = true; c.Outcome == Pass && (c.Watch == nil || whole) && message == "" {
				message = fmt.Sprintf("%s is listed as a known failure, and passes", c.ID)
			}
		}
		if !matched && whole {
			message = fmt.Sprintf("the known failure %q matches no case", entry.Case)
		}
		if message != "" {
			stale = append(stale, Case{
				ID: StaleKnown + "/" + entry.Case, Rule: StaleKnown, Profile: "contract", Outcome: Fail, Message: message,
				Source: entry.Source, Fix: "Remove the entry, or narrow it to the cases that still fail.",
			})
		}
	}
	r.Cases = append(r.Cases, stale...)
}
