package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/snapshot"
	"github.com/webmcptest/webmcptest/internal/match"
)

var toolSnapshot = harness.Rule{
	ID:     "tool-snapshot",
	Holds:  "Descriptions, schemas and annotations equal the saved snapshot, if there is one. Breaking changes are named as such.",
	Why:    "A description or a schema is an interface. Agents that learnt the old one break without any test of behaviour noticing.",
	Fix:    "If the change is intended, run with --update-snapshot and commit the file.",
	Source: "The snapshot beside the contract.",
	Cases: func(c *contract.Contract) []harness.Case {
		if c.Snapshot == nil {
			return []harness.Case{{NotApplicable: "needs a snapshot: --update-snapshot writes one"}}
		}
		return snapshotCases(c, func(place string, check harness.ToolCheck, _ *harness.Trial) []string {
			return compareWithSnapshot(c.Snapshot.Tools[place], check)
		})
	},
}

// snapshotCases looks at the tools wherever exact-tools does, in the same runs.
func snapshotCases(c *contract.Contract, look func(place string, check harness.ToolCheck, trial *harness.Trial) []string) []harness.Case {
	cases := toolCases(c)
	looking := make([]harness.Case, len(cases))
	for i, each := range cases {
		each.Judge = func(trial *harness.Trial) *harness.Failure {
			var lines []string
			for n, check := range trial.ToolChecks {
				place := check.Page + "/" + check.Role
				if check.Page == "" {
					place = fmt.Sprintf("%s/claim %d", each.Name, n+1)
				}
				for _, line := range look(place, check, trial) {
					if line = "  " + line; !slices.Contains(lines, line) {
						lines = append(lines, line)
					}
				}
			}
			if len(lines) == 0 {
				return unreached(trial, each.claims)
			}
			headline := "the tools differ from the snapshot"
			if slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, ": breaking: ") }) {
				headline += ", with a breaking change"
			}
			return &harness.Failure{Message: headline + "\n" + strings.Join(lines, "\n")}
		}
		looking[i] = each.Case
	}
	return looking
}

// compareWithSnapshot judges only declared tools: one that should not be there is exact-tools' finding.
func compareWithSnapshot(saved map[string][]snapshot.Definition, check harness.ToolCheck) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if !slices.Contains(check.Declared, name) {
			lines = append(lines, name+": breaking: the tool is gone")
		}
	}
	for _, tool := range declaredTools(check) {
		closest := []snapshot.Change{{Text: "the tool is new"}}
		for i, known := range saved[tool.Name] {
			if changes := snapshot.Changes(known, define(tool, check)); i == 0 || len(changes) < len(closest) {
				closest = changes
			}
		}
		for _, change := range closest {
			lines = append(lines, tool.Name+": "+change.String())
		}
	}
	return lines
}

func declaredTools(check harness.ToolCheck) []harness.Tool {
	return slices.DeleteFunc(slices.Clone(check.Offered), func(tool harness.Tool) bool { return !slices.Contains(check.Declared, tool.Name) })
}

// define gives a tool's definition, with a record's id put back to the variable that captured it.
func define(tool harness.Tool, check harness.ToolCheck) snapshot.Definition {
	const distinctive = 8 // a shorter id could be any number or word
	description, schema := tool.Description, string(tool.InputSchema)
	for name, value := range check.Captured {
		if len(value) >= distinctive {
			description, schema = strings.ReplaceAll(description, value, "$"+name), strings.ReplaceAll(schema, value, "$"+name)
		}
	}
	definition := snapshot.Definition{Description: description}
	definition.InputSchema, _ = match.Decode([]byte(schema)) // a tool may have none
	hints, _ := json.Marshal(tool.Annotations)
	_ = json.Unmarshal(hints, &definition.Annotations)
	return definition
}

// SnapshotRecorder takes the place of tool-snapshot's comparison, and saves what it sees instead.
type SnapshotRecorder struct {
	contract *contract.Contract
	mu       sync.Mutex
	seen     map[string]map[string][]snapshot.Definition
}

// RecordSnapshot changes tool-snapshot among rules so that it records.
func RecordSnapshot(c *contract.Contract, rules []harness.Rule) *SnapshotRecorder {
	r := &SnapshotRecorder{contract: c, seen: map[string]map[string][]snapshot.Definition{}}
	for i := range rules {
		if rules[i].ID == toolSnapshot.ID {
			rules[i].Cases = func(c *contract.Contract) []harness.Case { return snapshotCases(c, r.record) }
		}
	}
	return r
}

func (r *SnapshotRecorder) record(place string, check harness.ToolCheck, trial *harness.Trial) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	trial.Remark = "recorded"
	for _, tool := range declaredTools(check) {
		if r.seen[place] == nil {
			r.seen[place] = map[string][]snapshot.Definition{}
		}
		definition, known := define(tool, check), r.seen[place][tool.Name]
		if !slices.ContainsFunc(known, func(other snapshot.Definition) bool { return len(snapshot.Changes(other, definition)) == 0 }) {
			known = append(known, definition)
			slices.SortFunc(known, func(a, b snapshot.Definition) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			r.seen[place][tool.Name] = known
		}
	}
	if _, ok := r.seen[place]; !ok {
		r.seen[place] = nil // so that Save drops what the place once had
	}
	return nil
}

// Save writes the snapshot beside the contract, and returns its path. With keep, the places that
// this run did not see stay as they were.
func (r *SnapshotRecorder) Save(keep bool) (string, error) {
	if len(r.seen) == 0 {
		return "", errors.New("the run saw no tools, so the snapshot was not written")
	}
	saved := snapshot.Snapshot{Version: snapshot.Version, Tools: map[string]map[string][]snapshot.Definition{}}
	if keep && r.contract.Snapshot != nil {
		maps.Copy(saved.Tools, r.contract.Snapshot.Tools)
	}
	maps.Copy(saved.Tools, r.seen)
	maps.DeleteFunc(saved.Tools, func(_ string, tools map[string][]snapshot.Definition) bool { return len(tools) == 0 })
	text, err := saved.Encode()
	if err != nil {
		return "", err
	}
	path := snapshot.PathFor(r.contract.Path)
	return path, os.WriteFile(path, text, 0o644)
}
