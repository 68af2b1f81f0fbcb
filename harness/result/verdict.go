package result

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

// Judge sets the report's verdicts from its cases.
func (r *Report) Judge() {
	byProfile := map[string][]Case{}
	for _, c := range r.Cases {
		if c.Outcome != NotApplicable {
			byProfile[c.Profile] = append(byProfile[c.Profile], c)
		}
	}
	r.Profiles = map[string]Verdict{}
	for profile, cases := range byProfile {
		r.Profiles[profile] = judge(cases, r.Run.Strict)
	}
	r.Verdict = judge(r.Cases, r.Run.Strict)
	if r.Problem != "" {
		r.Verdict = Broken
	}
}

// Fails reports whether the outcome makes a run fail.
func (o Outcome) Fails(strict bool) bool {
	return o == Fail || o == Error || (o == Warn && strict)
}

func judge(cases []Case, strict bool) Verdict {
	verdict, checked := Conforms, false
	for _, c := range cases {
		switch {
		case c.Outcome.Fails(strict):
			return Fails
		case c.Outcome == Skipped:
			verdict = Partial
		case c.Outcome != NotApplicable:
			checked = true
		}
	}
	if !checked {
		return Partial
	}
	return verdict
}
