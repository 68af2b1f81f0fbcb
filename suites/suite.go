package suites

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
)

// Suite is a contract under Ginkgo. Each Ginkgo process starts a browser, database and app of its
// own when its first spec needs them.
type Suite struct {
	contract *contract.Contract
	config   Config
	plan     *harness.Plan
	// number tells this suite's report entries from those of others in the same package.
	number int

	session *harness.Session
	err     error
	ended   map[string]result.Case
	// current is the case of the Go spec that is running.
	current *harness.T
}

var (
	described []*Suite
	// keepSessions is set by Run, which can stop them after the last spec.
	keepSessions bool
)

func newSuite(c *contract.Contract, config []Config) *Suite {
	s := &Suite{contract: c, number: len(described), ended: map[string]result.Case{}}
	if len(config) > 0 {
		s.config = config[0]
	}
	s.config.Workers = 1
	described = append(described, s)
	return s
}

// Run takes the place of RegisterFailHandler and RunSpecs. It keeps the browser, database and app
// from one spec to the next; under plain RunSpecs each spec starts and stops its own.
func Run(t *testing.T, description string, args ...any) bool {
	keepSessions = true
	defer func() {
		for _, s := range described {
			s.stop()
		}
	}()
	gomega.RegisterFailHandler(ginkgo.Fail)
	return ginkgo.RunSpecs(t, description, args...)
}

// Actor returns a person signed in as a role, for the running spec. With an empty role nobody is signed in.
func (s *Suite) Actor(role string) *harness.Actor {
	ginkgo.GinkgoHelper()
	if s.current == nil {
		t := s.worker().Begin(context.Background(), func(message string) { ginkgo.Fail(message, callerDepth()) })
		s.current = t
		ginkgo.DeferCleanup(func() {
			s.current = nil
			trial, _ := t.End()
			s.record(entry{Cases: trial.Findings})
			if failure := trial.FirstFailure(); failure != nil && !ginkgo.CurrentSpecReport().Failed() {
				ginkgo.Fail(t.Redact(failure.Message))
			}
		})
	}
	return s.current.Actor(role)
}

func (s *Suite) worker() *harness.Worker {
	ginkgo.GinkgoHelper()
	if s.session == nil && s.err == nil {
		if s.session, s.err = harness.Start(context.Background(), s.contract, s.config.Options); s.err == nil {
			run := s.session.Describe()
			s.record(entry{Run: &run})
		}
		if !keepSessions {
			ginkgo.DeferCleanup(s.stop)
		}
	}
	if s.err != nil {
		s.record(entry{Problem: s.err.Error()})
		ginkgo.Fail(s.err.Error())
	}
	return s.session.Workers()[0]
}

func (s *Suite) stop() {
	if s.session != nil {
		if err := s.session.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "Left for the next run to remove:", err)
		}
		s.session = nil
	}
}
