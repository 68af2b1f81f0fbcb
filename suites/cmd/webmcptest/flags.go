package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports"
)

var (
	// choosingFlags say which cases run, how often, and where the reports go.
	choosingFlags = []string{"rule", "case", "failed", "shard", "repeat", "out", "workers", "update-snapshot"}
	// machineFlags may differ from one machine to the next. A browser's URL may also hold a token.
	machineFlags = []string{"browser", "browser-url", "headed", "database-image"}
)

// runFlags are the flags of every command that runs cases.
type runFlags struct {
	options      harness.Options
	out, shard   string
	rules, cases []string
	repeat       int
	failed       bool
}

func (f *runFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	registerBrowser(cmd, &f.options.Browser)
	registerOut(cmd, &f.out)
	flags.IntVar(&f.options.Workers, "workers", 0, "how many cases run at once (default: 1 against a running app, else by the number of cores)")
	flags.StringSliceVar(&f.rules, "rule", nil, "report only this rule (`id`; may be repeated)")
	flags.StringArrayVar(&f.cases, "case", nil, "report only the cases that match a `pattern`, in which * is any text (may be repeated)")
	flags.BoolVar(&f.failed, "failed", false, "run only the cases that failed in the report in --out")
	flags.StringVar(&f.shard, "shard", "", "run part `I/N` of the cases, for merge to join")
	flags.IntVar(&f.repeat, "repeat", 1, "run each case this many times; one that both passes and fails is flaky, and fails")
	flags.BoolVar(&f.options.Strict, "strict", false, "fail on warnings too")
	cmd.MarkFlagsMutuallyExclusive("failed", "case")
	cmd.MarkFlagsMutuallyExclusive("failed", "shard")
}

func registerOut(cmd *cobra.Command, out *string) {
	cmd.Flags().StringVar(out, "out", "webmcp-results", "the `folder` for the reports")
}

func registerBrowser(cmd *cobra.Command, options *browser.Options) {
	cmd.Flags().StringVar(&options.Path, "browser", "", "the browser's `path` (default: $WEBMCPTEST_BROWSER, or the fastest installed one with WebMCP)")
	cmd.Flags().StringVar(&options.URL, "browser-url", "", "use a browser that is already running, at this http or ws `address`")
	cmd.Flags().BoolVar(&options.Headed, "headed", false, "show the browser's window")
	cmd.MarkFlagsMutuallyExclusive("browser", "browser-url")
}

// selects reports whether the flags leave out some of the cases.
func (f *runFlags) selects() bool { return len(f.rules)+len(f.cases) > 0 || f.failed || f.shard != "" }

// narrow cuts a plan down to what the flags choose.
func (f *runFlags) narrow(cmd *cobra.Command, plan *harness.Plan) error {
	if f.options.Workers < 0 || f.repeat < 1 {
		return errors.New("--workers and --repeat must be 1 or more")
	}
	plan.Repeat = f.repeat
	patterns := f.cases
	if f.failed {
		earlier, err := reports.Read(f.out)
		if err != nil {
			return fmt.Errorf("--failed needs an earlier run in the same --out: %w", err)
		}
		if patterns = plan.Failed(earlier); len(patterns) == 0 {
			return fmt.Errorf("--failed selects nothing: %s has no failed case that can be run again (a stale entry under known is none)", f.out)
		}
	}
	if err := plan.Select(f.rules, patterns); err != nil || f.shard == "" {
		return err
	}
	first, second, _ := strings.Cut(f.shard, "/")
	index, _ := strconv.Atoi(first)
	count, _ := strconv.Atoi(second)
	if index < 1 || index > count {
		return fmt.Errorf("--shard must be I/N with I from 1 to N, such as 2/3, and not %q", f.shard)
	}
	return plan.Shard(index, count, commandLine(cmd, nil, slices.Concat(choosingFlags, machineFlags)))
}

// run runs a plan as the flags say, reports it, and turns its verdict into an exit code.
func (f *runFlags) run(cmd *cobra.Command, args []string, plan *harness.Plan) error {
	if err := f.narrow(cmd, plan); err != nil {
		return err
	}
	f.options.Command = commandLine(cmd, args, append([]string{"browser-url"}, choosingFlags...))
	if err := markUnderWay(f.out, plan.Contract.Path); err != nil {
		return err
	}
	terminal := reports.NewTerminal(cmd.OutOrStdout())
	terminal.Expect(plan.Reported())
	report := harness.Run(cmd.Context(), plan, f.options, terminal.Case)
	for _, c := range report.Cases {
		if c.Watch != nil && c.Outcome != result.Skipped {
			terminal.Case(c) // these are known only at the end, and the summary counts the skipped
		}
	}
	return publish(cmd, terminal, report, f.out)
}

// markUnderWay keeps an earlier report from standing for this run, should it be killed. It also
// finds out at once whether the folder can be written.
func markUnderWay(out, contract string) error {
	report := &result.Report{Run: result.Run{Contract: contract, Interrupted: true}}
	report.Judge()
	return environmentError(reports.WriteFiles(out, report))
}

// publish prints and writes a report, and turns its verdict into an exit code.
func publish(cmd *cobra.Command, terminal *reports.Terminal, report *result.Report, out string) error {
	announced := reports.Announce(cmd.OutOrStdout(), report)
	terminal.Summary(report)
	if err := errors.Join(reports.WriteFiles(out, report), announced); err != nil {
		return environmentError(err)
	}
	skipped := slices.ContainsFunc(report.Cases, func(c result.Case) bool { return c.Outcome == result.Skipped })
	switch {
	case report.Verdict == result.Broken || report.Run.Interrupted:
		return exitError{code: exitEnvironment}
	case report.Verdict == result.Conforms:
		return nil
	case report.Verdict == result.Partial && report.Run.Shard != nil && report.Run.Shard.Count > 1 && !skipped:
		return nil // the shard has done its part, and merge gives the verdict
	}
	return exitError{code: exitNonconforming}
}

// commandLine is the command as typed, without some of its flags.
func commandLine(cmd *cobra.Command, args, without []string) string {
	words := []string{cmd.CommandPath()}
	for _, arg := range args {
		words = append(words, harness.ShellQuote(arg))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case slices.Contains(without, flag.Name):
		case flag.Value.Type() != "bool":
			words = append(words, "--"+flag.Name, harness.ShellQuote(flag.Value.String()))
		case flag.Value.String() == "true":
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}
