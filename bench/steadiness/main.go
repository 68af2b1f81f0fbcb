// Command steadiness runs the reference contract again and again, on each installed browser, with
// the cores idle and busy. It fails unless every run gives every case the same outcome and exits with 0.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/browser/installed"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/process"
	"github.com/webmcptest/webmcptest/reports"
)

var (
	program = flag.String("program", "bin/webmcptest", "the program to run")
	runs    = flag.Int("runs", 25, "runs for each browser and load")
	loads   = flag.String("loads", "idle,busy", "the states of the cores")
	out     = flag.String("out", "webmcp-results/steadiness", "the folder that keeps the report of each run that differs")
)

// first holds the outcomes of the first run, by case.
var first map[string]result.Outcome

func main() {
	flag.Parse()
	differing := 0
	fmt.Println("| Browser | Cores | Runs | Runs that differ | Median | Longest |\n|---|---|---|---|---|---|")
	for load := range strings.SplitSeq(*loads, ",") {
		for _, browser := range installed.Browsers() {
			differing += series(browser, load)
		}
	}
	fmt.Printf("\nEach run has %d cases.\n", len(first))
	if differing > 0 || len(first) == 0 {
		os.Exit(1)
	}
}

func series(browser, load string) (differing int) {
	for i := 0; load == "busy" && i < runtime.NumCPU(); i++ {
		spinner, err := process.Start(process.Shell("while :; do :; done"))
		if err != nil {
			log.Fatal(err)
		}
		defer spinner.Kill()
	}
	var seconds []float64
	for run := range *runs {
		folder, start := filepath.Join(*out, fmt.Sprint(filepath.Base(browser), "-", load, "-", run+1)), time.Now()
		err := check(browser, folder)
		seconds = append(seconds, time.Since(start).Seconds())
		if err != nil {
			differing++
			log.Printf("%s: %v", folder, err)
		} else if err := os.RemoveAll(folder); err != nil {
			log.Fatal(err)
		}
	}
	slices.Sort(seconds)
	fmt.Printf("| %s | %s | %d | %d | %.1f s | %.1f s |\n", filepath.Base(browser), load, *runs, differing, seconds[len(seconds)/2], slices.Max(seconds))
	return differing
}

func check(browser, folder string) error {
	if err := exec.Command(*program, "demo", "--database", "sqlite", "--browser", browser, "--out", folder).Run(); err != nil {
		return err
	}
	report, err := reports.Read(folder)
	if err != nil {
		return err
	}
	outcomes := map[string]result.Outcome{}
	for _, c := range report.Cases {
		outcomes[c.ID] = c.Outcome
	}
	if first == nil {
		first = outcomes
	}
	if !maps.Equal(first, outcomes) {
		return fmt.Errorf("the outcomes are not those of the first run")
	}
	return nil
}
