package suites

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/onsi/ginkgo/v2"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports"
)

// entry is what a spec passes on to the process that writes the reports.
type entry struct {
	Run     *result.Run
	Cases   []result.Case
	Problem string
}

func (s *Suite) entryName() string { return fmt.Sprint("webmcptest ", s.number) }

func (s *Suite) record(e entry) {
	encoded, err := json.Marshal(e)
	if err != nil {
		ginkgo.Fail(err.Error())
	}
	ginkgo.AddReportEntry(s.entryName(), string(encoded), ginkgo.ReportEntryVisibilityNever)
}

// writeReports gathers the entries of every process, and writes what the program would.
func (s *Suite) writeReports(specs ginkgo.Report) {
	run, problem := result.Run{Contract: s.contract.Path, Strict: s.config.Strict}, ""
	var ended []result.Case
	for _, spec := range specs.SpecReports {
		for _, recorded := range spec.ReportEntries {
			var e entry
			if recorded.Name != s.entryName() || json.Unmarshal([]byte(recorded.StringRepresentation()), &e) != nil {
				continue
			}
			problem = cmp.Or(problem, e.Problem)
			if e.Run != nil {
				run = *e.Run
			}
			ended = append(ended, e.Cases...)
		}
	}
	if len(ended) == 0 && problem == "" {
		return // Ginkgo ran none of this contract's cases
	}
	run.Workers = specs.SuiteConfig.ParallelTotal
	report := s.plan.Report(run, ended, problem)
	report.Started, report.Seconds = specs.StartTime, specs.RunTime.Seconds()
	fmt.Println()
	if err := reports.Announce(os.Stdout, report); err != nil {
		ginkgo.Fail(err.Error())
	}
	reports.NewTerminal(os.Stdout).Summary(report)

	out := cmp.Or(s.config.Out, "webmcp-results")
	if s.config.Out == "" && s.number > 0 {
		out = fmt.Sprintf("%s-%d", out, s.number+1)
	}
	if err := reports.WriteFiles(out, report); err != nil {
		ginkgo.Fail(err.Error())
	}
	// A finding of a watching rule, or a stale known failure, belongs to no spec, so it fails the suite here.
	for _, c := range report.Cases {
		if (c.Watch != nil || c.Rule == result.StaleKnown) && c.Outcome.Fails(s.config.Strict) {
			ginkgo.Fail(reports.Inert(c.ID) + ": " + explain(c))
		}
	}
}
