package demo

import "slices"

// Fault is a mistake that the reference app can be started with.
type Fault struct {
	Name string
	// Rule is the id of the rule that catches it.
	Rule string
	// Mistake says what the app does wrong.
	Mistake string
	// Also lists the other rules that the mistake breaks.
	Also []string
	// Blocks lists the rules that cannot be checked, because the mistake spoils what they start from.
	Blocks []string
}

// Faults lists the seeded faults, in the order of their rules.
func Faults() []Fault {
	// These rules first prove that an undisturbed prepare shows its review.
	startFromReview := []string{
		"prepare-refuses-dirty", "prepare-refuses-saving", "prepare-refuses-unknown-outcome",
		"prepare-refuses-other-record", "prepare-refuses-stale", "prepare-refuses-submitted",
		"review-clears-on-edit", "review-clears-on-save", "review-clears-on-reopen",
		"late-review-after-edit", "late-review-after-update", "late-review-after-reopen",
		"late-review-after-switch", "late-review-after-sign-out",
	}
	return []Fault{
		{
			Name: "keep-tools-after-unmount", Rule: "exact-tools",
			Mistake: "Leaving an editor does not remove its tools.",
			Also:    []string{"tools-leave-with-sign-out"},
		},
		{
			Name: "offer-update-to-observer", Rule: "exact-tools",
			Mistake: "An observer gets the tools that write.",
			Also:    []string{"tools-leave-with-sign-out"},
		},
		{
			Name: "offer-undeclared-tool", Rule: "exact-tools",
			Mistake: "The event editor has a tool that the contract does not list.",
		},
		{
			Name: "recheck-misses-receipt", Rule: "journey",
			Mistake: "The server finds no receipt for an update that it applied.",
		},
		{
			Name: "keep-tools-after-sign-out", Rule: "tools-leave-with-sign-out",
			Mistake: "Signing out in an editor leaves its tools registered.",
			Also:    []string{"exact-tools"},
		},
		{
			Name: "hide-events-link", Rule: "entry-path",
			Mistake: "No visible control leads to the events.",
			Also:    []string{"journey"},
			Blocks:  []string{"exact-tools", "tools-leave-with-sign-out", "tool-snapshot"},
		},
		{
			Name: "drop-cabin-choice", Rule: "tool-snapshot",
			Mistake: "The update tool's schema loses a value of an enum.",
		},
		{
			Name: "reword-description", Rule: "tool-snapshot",
			Mistake: "Prepare's description no longer says that it submits nothing.",
		},
		{
			Name: "hide-findings-on-page", Rule: "surfaces-agree",
			Mistake: "The review on the page lacks the findings that the agent got.",
			Also:    []string{"journey"},
		},
		{
			Name: "drop-findings-from-result", Rule: "surfaces-agree",
			Mistake: "Prepare's result lacks the findings that the page shows.",
			Also:    []string{"journey"},
		},
		{
			Name: "skip-policy-findings", Rule: "surfaces-agree",
			Mistake: "The server applies no policy, so tool and page agree on a wrong answer.",
			Also:    []string{"journey"},
		},
		{
			Name: "prepare-without-showing", Rule: "prepare-shows-review",
			Mistake: "Prepare answers and shows nothing.",
			Also:    []string{"journey", "surfaces-agree"},
			Blocks:  startFromReview,
		},
		{
			Name: "report-prepared-as-submitted", Rule: "prepare-submits-nothing",
			Mistake: "Prepare answers that the request was submitted.",
			Also:    []string{"journey", "surfaces-agree"},
		},
		{
			Name: "omit-submitted-flag", Rule: "prepare-submits-nothing",
			Mistake: "Prepare does not say whether the request was submitted.",
			Also:    []string{"journey", "surfaces-agree"},
		},
		{
			Name: "prepare-also-submits", Rule: "prepare-submits-nothing",
			Mistake: "Prepare submits a draft that has no field issue.",
			Also:    []string{"journey", "surfaces-agree", "prepare-shows-review", "only-a-person-submits"},
			Blocks:  slices.Concat(startFromReview, []string{"submit-rechecks"}),
		},
		{
			Name: "prepare-ignores-typing", Rule: "prepare-refuses-dirty",
			Mistake: "Prepare reviews the saved draft while the form shows something else.",
			Also:    []string{"journey", "late-review-after-edit"},
		},
		{
			Name: "prepare-discards-typing", Rule: "prepare-refuses-dirty",
			Mistake: "Prepare resets the form to the saved draft.",
			Also:    []string{"journey"},
		},
		{
			Name: "prepare-during-save", Rule: "prepare-refuses-saving",
			Mistake: "The form counts as saved as soon as the save is sent.",
		},
		{
			Name: "prepare-after-lost-update", Rule: "prepare-refuses-unknown-outcome",
			Mistake: "Prepare goes ahead although an update was never answered.",
		},
		{
			Name: "prepare-any-record", Rule: "prepare-refuses-other-record",
			Mistake: "Prepare shows another record's review in the open editor.",
		},
		{
			Name: "prepare-ignores-id", Rule: "prepare-refuses-other-record",
			Mistake: "Prepare reviews the open record, whichever was asked for.",
		},
		{
			Name: "prepare-ignores-revision", Rule: "prepare-refuses-stale",
			Mistake: "Prepare uses the page's revision in place of the agent's.",
		},
		{
			Name: "validate-ignores-revision", Rule: "prepare-refuses-stale",
			Mistake: "Only the page compares revisions, so it misses a save in another tab.",
		},
		{
			Name: "prepare-submitted-request", Rule: "prepare-refuses-submitted",
			Mistake: "A submitted request keeps its prepare tool, and nothing checks its status.",
			Also:    []string{"exact-tools"},
		},
		{
			Name: "keep-review-after-edit", Rule: "review-clears-on-edit",
			Mistake: "Typing leaves the review in place.",
			Also:    []string{"journey"},
		},
		{
			Name: "keep-review-after-save", Rule: "review-clears-on-save",
			Mistake: "A new revision leaves the review in place.",
		},
		{
			Name: "keep-review-after-reopen", Rule: "review-clears-on-reopen",
			Mistake: "The review outlives the visit to the editor.",
		},
		{
			Name: "accept-review-after-edit", Rule: "late-review-after-edit",
			Mistake: "Prepare looks for unsaved edits only before its request.",
		},
		{
			Name: "accept-review-after-update", Rule: "late-review-after-update",
			Mistake: "Prepare looks for a newer write only before its request.",
		},
		{
			Name: "compare-only-record-id", Rule: "late-review-after-reopen",
			Mistake: "After its request, prepare takes a matching id for the same visit.",
		},
		{
			Name: "accept-review-after-switch", Rule: "late-review-after-switch",
			Mistake: "A late review lands in the editor of whichever record is open.",
		},
		{
			Name: "keep-editor-after-sign-out", Rule: "late-review-after-sign-out",
			Mistake: "Signing out leaves the editor's state, and its calls under way, alive.",
		},
		{
			Name: "advance-revision-twice", Rule: "update-advances-revision",
			Mistake: "The server writes each update twice.",
			Also:    []string{"journey", "surfaces-agree"},
		},
		{
			Name: "update-leaves-form-stale", Rule: "update-advances-revision",
			Mistake: "After an agent's update the form shows the new revision and the old values.",
			Also:    []string{"journey", "surfaces-agree"},
		},
		{
			Name: "update-ignores-revision", Rule: "update-refuses-stale",
			Mistake: "The server lets the last write win.",
		},
		{
			Name: "update-ignores-typing", Rule: "update-refuses-dirty",
			Mistake: "Update stores a change under the person's unsaved edits.",
		},
		{
			Name: "update-discards-typing", Rule: "update-refuses-dirty",
			Mistake: "Update throws the person's unsaved edits away.",
		},
		{
			Name: "reapply-repeated-command", Rule: "update-applies-once",
			Mistake: "The server applies a command again although it has its receipt.",
		},
		{
			Name: "resend-lost-update-as-new", Rule: "update-applies-once",
			Mistake: "The page retries an unanswered update with a new command id.",
			Also:    []string{"journey", "prepare-refuses-unknown-outcome"},
		},
		{
			Name: "show-late-update-on-open-record", Rule: "late-update-after-switch",
			Mistake: "An update's answer is shown in the editor of whichever record is open.",
		},
		{
			Name: "send-updates-to-first-record", Rule: "tools-follow-record",
			Mistake: "Updates go to the record that was open when the editor mounted.",
		},
		{
			Name: "update-any-record", Rule: "tools-follow-record",
			Mistake: "Update writes to a record that is no longer open.",
		},
		{
			Name: "let-observer-write", Rule: "server-denies-role",
			Mistake: "Only the page keeps an observer from updating.",
		},
		{
			Name: "let-anonymous-write", Rule: "server-denies-role",
			Mistake: "An update with no cookie runs as a default user.",
		},
		{
			Name: "submit-ignores-revision", Rule: "submit-rechecks",
			Mistake: "The server submits a newer revision than the one reviewed.",
		},
		{
			Name: "submit-ignores-policy", Rule: "submit-rechecks",
			Mistake: "The server submits under a newer policy than the one reviewed.",
		},
		{
			Name: "offer-submit-tool", Rule: "only-a-person-submits",
			Mistake: "A tool with no consequentialHint submits the request.",
			Also:    []string{"exact-tools", "tools-leave-with-sign-out"},
		},
	}
}
