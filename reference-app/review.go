package workbench

import (
	"context"
	"strings"
	"time"
)

// A review judges one revision under one policy. It keeps four facts apart:
// valid, can be submitted, needs review, submitted.
type review struct {
	Revision           int64     `json:"revision"`
	PolicyVersion      string    `json:"policyVersion"`
	Valid              bool      `json:"valid"`
	CanSubmit          bool      `json:"canSubmit"`
	FieldIssues        []finding `json:"fieldIssues"`
	ReviewRequirements []finding `json:"reviewRequirements"`
	Submitted          bool      `json:"submitted"`
	Status             string    `json:"status"`
}

type finding struct {
	Field   string `json:"field,omitempty"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

// review judges a draft under the policy that is in the database now.
func (s service) review(ctx context.Context, q querier, draft record) (review, error) {
	in := inspection{domain: s.domain, values: draft.Fields, now: s.now(), issues: []finding{}, requirements: []finding{}}
	s.inspect(&in)
	result := review{
		Revision:           draft.Revision,
		Valid:              len(in.issues) == 0,
		CanSubmit:          len(in.issues) == 0, // A review requirement does not block submission.
		FieldIssues:        in.issues,
		ReviewRequirements: in.requirements,
		Submitted:          draft.Status == "submitted",
		Status:             draft.Status,
	}
	err := q.QueryRowContext(ctx, `select version from policies where domain = $1`, s.table).Scan(&result.PolicyVersion)
	return result, err
}

// An inspection collects what a domain's rules find in one draft.
type inspection struct {
	domain       *domain
	values       map[string]any
	now          time.Time
	issues       []finding
	requirements []finding
}

func (in *inspection) text(name string) string {
	text, _ := in.values[name].(string)
	return strings.TrimSpace(text)
}

func (in *inspection) issue(name, code, complaint string) {
	f, _ := in.domain.field(name)
	in.issues = append(in.issues, finding{Field: name, Code: code, Message: f.label + " " + complaint + "."})
}

func (in *inspection) needsReview(code, message string) {
	in.requirements = append(in.requirements, finding{Code: code, Message: message})
}

func (in *inspection) require(names ...string) {
	for _, name := range names {
		if in.text(name) == "" {
			in.issue(name, "REQUIRED", "is required")
		}
	}
}

// dateRange compares dates as text, which ISO dates allow.
func (in *inspection) dateRange(first, last string, zone *time.Location) {
	today := in.now.In(zone).Format(time.DateOnly)
	for _, name := range []string{first, last} {
		if day := in.text(name); day != "" && day < today {
			in.issue(name, "PAST_DATE", "is in the past")
		}
	}
	if in.text(last) != "" && in.text(last) < in.text(first) {
		in.issue(last, "DATE_ORDER", "must not be before "+in.text(first))
	}
}
