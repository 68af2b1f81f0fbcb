// Command bench times the same journeys in webmcptest, Playwright Test and Puppeteer. Run it with "make bench".
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
)

var (
	rounds   = flag.Int("rounds", 5, "how many times each driver runs")
	commands = flag.Bool("commands", false, "time each command on small and large inputs instead")
	only     = flag.String("only", "", "time only the scenarios whose name contains this")
)

type scenario struct {
	app      string
	journeys int
	workers  []int
}

func (s scenario) String() string { return fmt.Sprintf("%s × %d", s.app, s.journeys) }

var (
	scenarios = []scenario{{"shop", 40, []int{2, 4}}, {"shop", 1, []int{1}}, {"workbench", 40, []int{2, 4}}}
	drivers   = []string{"webmcptest", "Playwright Test", "Puppeteer"}
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	if *commands {
		return timeCommands(ctx)
	}
	b, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		return err
	}
	b.Close()
	fmt.Printf("%s, medians of %d interleaved runs, whole process, each at its best number of workers\n\n", b.Version, *rounds)
	fmt.Printf("| Journeys | %s |\n|---|---|---|---|\n", strings.Join(drivers, " | "))
	for _, s := range scenarios {
		if !strings.Contains(s.String(), *only) {
			continue
		}
		best, err := s.measure(ctx, b.Path)
		if err != nil {
			return fmt.Errorf("%s: %w", s, err)
		}
		fmt.Printf("| %s | %.2f s | %.2f s (%.1fx) | %.2f s (%.1fx) |\n", s, best[0], best[1], best[1]/best[0], best[2], best[2]/best[0])
	}
	return nil
}

// measure returns each driver's median, in seconds, at the number of workers that suits it best.
func (s scenario) measure(ctx context.Context, browserPath string) ([]float64, error) {
	type setting struct{ driver, workers int }
	times := map[setting][]float64{}
	for range *rounds {
		for _, workers := range s.workers {
			for driver := range drivers {
				took, err := s.time(ctx, driver, workers, browserPath)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", drivers[driver], err)
				}
				times[setting{driver, workers}] = append(times[setting{driver, workers}], took.Seconds())
			}
		}
	}
	best := make([]float64, len(drivers))
	for each, seconds := range times {
		if middle := median(seconds); best[each.driver] == 0 || middle < best[each.driver] {
			best[each.driver] = middle
		}
	}
	return best, nil
}

// time runs one driver once. webmcptest starts its own app and database within its time; the
// others get theirs beforehand, for free.
func (s scenario) time(ctx context.Context, driver, workers int, browserPath string) (time.Duration, error) {
	scratch, err := os.MkdirTemp("", "webmcptest-bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)

	var cmd *exec.Cmd
	count := strconv.Itoa(workers)
	if driver == 0 {
		const contract = "generated.yaml" // beside the apps that it names
		text, err := s.contract()
		if err == nil {
			err = os.WriteFile(contract, []byte(text), 0o644)
		}
		if err != nil {
			return 0, err
		}
		defer os.Remove(contract)
		cmd = exec.CommandContext(ctx, "../bin/webmcptest", "run", contract, "--workers", count, "--browser", browserPath, "--out", scratch)
	} else {
		database := filepath.Join(scratch, "app.db")
		served, err := app.Start(ctx, s.appConfig(database))
		if err != nil {
			return 0, err
		}
		defer served.Stop()
		cmd = exec.CommandContext(ctx, "node", "puppeteer.js", s.app, count)
		if driver == 1 {
			cmd = exec.CommandContext(ctx, "node", "node_modules/@playwright/test/cli.js", "test", "--config", "playwright", "--workers", count, s.app+".spec")
		}
		cmd.Env = append(os.Environ(), "BENCH_URL="+served.URL(), "BENCH_BROWSER="+browserPath, "BENCH_DATABASE="+database,
			"BENCH_JOURNEYS="+strconv.Itoa(s.journeys), "BENCH_OUT="+filepath.Join(scratch, "out"))
	}
	return timed(cmd)
}

func (s scenario) appConfig(database string) app.Config {
	if s.app == "shop" {
		return app.Config{Static: "app"}
	}
	return app.Config{Start: "../bin/tripworkbench", Ready: "/healthz", Env: func(int) ([]string, error) {
		return []string{"DATABASE_URL=sqlite:" + database, "APP_NOW=2026-10-14T19:00:00Z"}, nil
	}}
}

func (s scenario) contract() (string, error) {
	text, err := os.ReadFile(s.app + ".yaml")
	for n := 2; n <= s.journeys; n++ {
		text = fmt.Appendf(text, "  journey %d: *journey\n", n)
	}
	return string(text), err
}
