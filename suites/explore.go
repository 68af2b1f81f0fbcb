package suites

import (
	"context"

	"github.com/onsi/ginkgo/v2"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/suites/explore"
)

// Explore searches the suite's app for a sequence of moves that breaks the contract, and fails the
// running spec with the shortest that it finds. It starts a browser and app of its own.
func (s *Suite) Explore(config explore.Config) *result.Exploration {
	ginkgo.GinkgoHelper()
	if s.contract == nil {
		ginkgo.Fail(s.err.Error())
	}
	options := s.config.Options
	options.Workers = 0
	report, err := explore.Run(context.Background(), s.contract, config, options)
	switch {
	case err != nil:
		ginkgo.Fail(err.Error())
	case report.Problem != "":
		ginkgo.Fail(report.Problem)
	}
	for _, c := range report.Cases {
		if c.Outcome != result.Pass {
			ginkgo.Fail(explain(c))
		}
	}
	return report.Exploration
}
