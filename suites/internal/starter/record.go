package starter

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
	"github.com/webmcptest/webmcptest/suites/internal/look"
	"github.com/webmcptest/webmcptest/suites/internal/yamltext"
)

// Record opens an address and drafts a contract from what a person does there. The watch function
// is called once the page is open, and follows the recording for as long as it should last.
func Record(ctx context.Context, address *url.URL, options harness.Options, watch func(*harness.Actor, *harness.Recording)) (*Draft, error) {
	// An interrupt is how a person says that they have finished, so the work outlives it.
	ctx = context.WithoutCancel(ctx)
	d := newDraft(address, options)
	place := d.place()
	var recording *harness.Recording
	err := look.Session(ctx, place.Contract, options, func(t *harness.T) {
		d.redact = t.Redact
		actor := t.Actor(contract.Anonymous)
		recording = actor.Record()
		place.Open(t, actor)
		look.Working(t, actor)
		watch(actor, recording)
		for _, step := range recording.Steps {
			if step.Scene != nil {
				// A query is left out, since a form may have put a password there.
				page := *step.Scene.URL
				page.RawQuery = ""
				d.addExamples(t, routeOf(address, &page).exact, step.Scene.Tools)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if recording.OtherWindows {
		d.warnings = append(d.warnings, "Not recorded: what happened in another window.")
	}
	s := newScript(d, recording.Steps)
	if len(s.steps) == 0 {
		return nil, errors.New("nothing was recorded")
	}
	s.takeSignIn()
	options.Browser.Headed = false
	if err := s.surveyPages(ctx, options); err != nil {
		d.warnings = append(d.warnings, fmt.Sprintf("The journey lists its tools in place, because the pages could not be opened again: %v", err))
	}
	d.journeys = append(d.journeys, journey{"recorded", s.journey()})
	return d, nil
}

// surveyPages declares the routes that can be visited with no journey, with the tools that such a
// visit finds. These may differ from the tools at the end of a recorded step.
func (s *script) surveyPages(ctx context.Context, options harness.Options) error {
	c, as := s.place().Contract, contract.Anonymous
	if len(s.signInSteps) > 0 {
		c.Roles, as = []contract.Role{{Name: role}}, role
	}
	for _, step := range s.signInSteps {
		argument := variables.Quote(step.Argument)
		c.SignIn = append(c.SignIn, contract.Step{
			Action: step.Action, Argument: argument, Fields: []contract.Field{{Target: argument, Value: yamltext.Data(step.Value)}},
		})
	}
	return look.Session(ctx, c, options, func(t *harness.T) {
		seen := map[string]bool{}
		for _, step := range s.steps {
			if step.Scene == nil {
				continue
			}
			if r := routeOf(s.home, step.Scene.URL); !seen[r.pattern] {
				seen[r.pattern] = true
				if tools, direct := s.opensDirectly(t, as, r); direct {
					s.addPage(r.name, r.pattern, tools)
				}
			}
		}
	})
}
