package result

import "slices"

// Verdict is the judgement on a run or on one of its profiles.
type Verdict string

// The verdicts.
const (
	Conforms Verdict = "pass"
	Fails    Verdict = "fail"
	// Partial means that nothing failed, but not everything was checked.
	Partial Verdict = "partial"
	// Broken means that the environment failed, so the run says nothing about the app.
	Broken Verdict = "error"
)

// Judge applies the known failures, and sets the report's verdicts and coverage from its cases.
func (r *Report) Judge() {
	r.applyKnown()
	r.Coverage = r.cover()
	byProfile := map[string][]Case{}
	for _, c := range r.Cases {
		if c.Outcome != NotApplicable {
			byProfile[c.Profile] = append(byProfile[c.Profile], c)
		}
	}
	r.Profiles = map[string]Verdict{}
	for profile, cases := range byProfile {
		r.Profiles[profile] = r.judge(cases)
		if r.Problem != "" && r.Profiles[profile] == Fails && !slices.ContainsFunc(cases, func(c Case) bool { return c.Outcome == Fail }) {
			r.Profiles[profile] = Broken // its errors may all be the environment's
		}
	}
	r.Verdict = r.judge(r.Cases)
	if r.Problem != "" {
		r.Verdict = Broken
	}
}

// Fails reports whether the outcome makes a run fail.
func (o Outcome) Fails(strict bool) bool {
	return o == Fail || o == Error || (o == Warn && strict)
}

func (r *Report) judge(cases []Case) Verdict {
	verdict, checked := Conforms, false
	for _, c := range cases {
		switch {
		case c.Outcome.Fails(r.Run.Strict):
			return Fails
		case c.Outcome == Skipped:
			verdict = Partial
		case c.Outcome != NotApplicable:
			checked = true
		}
	}
	if !checked || r.Run.Interrupted || (r.Run.Shard != nil && r.Run.Shard.Count > 1) {
		return Partial
	}
	return verdict
}
