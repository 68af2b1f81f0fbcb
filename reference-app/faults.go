package workbench

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// FaultNames lists, sorted, the seeded faults that [Config.Fault] accepts.
func FaultNames() []string {
	names := slices.AppendSeq(clientFaults(), maps.Keys(serverFaults))
	slices.Sort(names)
	return slices.Compact(names)
}

// CheckFault accepts the name of a seeded fault, or none. Its error lists the names.
func CheckFault(name string) error {
	if names := FaultNames(); name != "" && !slices.Contains(names, name) {
		return fmt.Errorf("unknown fault %q; the faults are:\n  %s", name, strings.Join(names, "\n  "))
	}
	return nil
}

// clientFaults reads the names that the client's build found in client/src/faults.
func clientFaults() (names []string) {
	if err := json.Unmarshal(embedded("faults.json"), &names); err != nil {
		panic(err) // The file is fixed when the program is compiled.
	}
	return names
}

// withFault puts a fault's routes in front of the correct ones. A fault may have a part on each side.
func (a *App) withFault(name string, correct http.Handler) http.Handler {
	if name == "" {
		return correct
	}
	mux := http.NewServeMux()
	mux.Handle("/", correct)
	if slices.Contains(clientFaults(), name) {
		script := fmt.Appendf(nil, "globalThis.seededFault = %q;\n%s", name, embedded("faulty.js"))
		mux.Handle("GET /static/app.js", serveFile("app.js", script))
	}
	if fault, ok := serverFaults[name]; ok {
		for _, d := range domains {
			// A guard that is swapped on this copy stays in place on every other route.
			own := *a
			mux.Handle(fmt.Sprintf(fault.route, d.table), fault.handler(service{App: &own, domain: d}))
		}
	}
	return mux
}
