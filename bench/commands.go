package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/app"
)

// largePage has 300 tools, of which the first answers with 5 MB.
const largePage = `<p>Large</p><script>
for (let n = 0; n < 300; n++) document.modelContext.registerTool({
  name: "tool_" + n, description: "Does thing " + n, annotations: {readOnlyHint: true},
  inputSchema: {type: "object", properties: {["p" + n]: {type: "string", description: "A value."}}},
  execute: () => n || {rows: Array.from({length: 50000}, (_, id) => ({id, text: "x".repeat(80)}))},
});</script>`

// commandLines are timed in this order. "ginkgo" stands for the Ginkgo runner.
var commandLines = []string{
	"check 1.yaml", "check 1000.yaml", "rules", "doctor", "import 1.json --url SHOP", "import 1000.json --url SHOP",
	"tools SHOP", "tools LARGE", "call LARGE tool_1", "call LARGE tool_0", "init SHOP --output new.yaml", "init LARGE --output new.yaml", "audit LARGE",
	"run 1.yaml", "ginkgo 1.yaml", "run tools.yaml", "ginkgo tools.yaml", "run result.yaml", "ginkgo result.yaml", "run rows.yaml", "ginkgo rows.yaml",
	"run 100.yaml", "ginkgo 100.yaml", "run 1000.yaml --shard 1/1 --out whole", "merge whole", "explore tools.yaml --steps 50", "demo --database sqlite",
}

// timeCommands times each command on a small and a large input.
func timeCommands(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "webmcptest-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := writeInputs(dir, here); err != nil {
		return err
	}
	var addresses []string
	for name, folder := range map[string]string{"SHOP": filepath.Join(here, "app"), "LARGE": dir} {
		served, err := app.Start(ctx, app.Config{Static: folder})
		if err != nil {
			return err
		}
		defer served.Stop()
		addresses = append(addresses, name, served.URL())
	}

	fmt.Print("| Command | Seconds |\n|---|---|\n")
	for _, line := range commandLines {
		if !strings.Contains(line, *only) {
			continue
		}
		var seconds []float64
		// A long command is steady enough to be run once.
		for len(seconds) == 0 || (len(seconds) < *rounds && seconds[0] < 2) {
			_ = os.Remove(filepath.Join(dir, "new.yaml")) // init never overwrites
			words := strings.Fields(strings.NewReplacer(addresses...).Replace(line))
			cmd := exec.CommandContext(ctx, filepath.Join(here, "../bin/webmcptest"), words...)
			if words[0] == "ginkgo" {
				cmd = exec.CommandContext(ctx, filepath.Join(here, "../bin/ginkgo.test"))
				cmd.Env = append(os.Environ(), "BENCH_CONTRACT="+words[1])
			}
			cmd.Dir = dir
			took, err := timed(cmd)
			if err != nil {
				return fmt.Errorf("%s: %w", line, err)
			}
			seconds = append(seconds, took.Seconds())
		}
		fmt.Printf("| `%s` | %.2f |\n", line, median(seconds))
	}
	return nil
}

func writeInputs(dir, here string) error {
	var names []string
	for n := range 300 {
		names = append(names, fmt.Sprint("tool_", n))
	}
	const large = "app: {static: .}\n"
	files := map[string]string{
		"index.html":  largePage,
		"tools.yaml":  large + "pages: {home: {path: /, tools: [" + strings.Join(names, ", ") + "]}}",
		"result.yaml": large + "journeys: {a: {steps: [{visit: /}, {call: tool_0, expect: {result: {rows: {$type: array}}}}]}}",
		"rows.yaml": large + "database: {engine: sqlite, setup: rows.sql}\njourneys: {a: {steps: [{visit: /}" +
			strings.Repeat(", {call: tool_1, expect: {unchanged: true}}", 10) + "]}}",
		"rows.sql": "create table t (id integer primary key, a text);\n" +
			"insert into t with recursive n(i) as (select 1 union all select i + 1 from n where i < 100000) select i, 'row ' || i from n;",
	}
	for _, count := range []int{1, 100, 1000} {
		contract, err := scenario{app: "shop", journeys: count}.contract()
		if err != nil {
			return err
		}
		files[fmt.Sprint(count, ".yaml")] = strings.Replace(contract, "static: app", fmt.Sprintf("static: %q", filepath.Join(here, "app")), 1)
		const eval = `{"messages": [], "expectedCall": [{"functionName": "search_items", "arguments": {"item": {"$contains": "a"}}}]}`
		files[fmt.Sprint(count, ".json")] = "[" + strings.Join(slices.Repeat([]string{eval}, count), ",") + "]"
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// timed runs a command that must succeed.
func timed(cmd *exec.Cmd) (time.Duration, error) {
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, output)
	}
	return time.Since(started), nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
