package demo

import (
	"context"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"github.com/webmcptest/webmcptest/fixtures"
	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/audit"
)

// PageFault is a mistake against the webmcp profile, shown by a small page of the same name.
type PageFault struct {
	Name, Rule, Mistake string
	// Also lists the rules that the mistake cannot help breaking too.
	Also []string
}

// PageFaults lists them, in the order of the rules.
func PageFaults() []PageFault { return slices.Clone(pageFaults) }

var pageFaults = []PageFault{
	{"no-tools", "tools-present", "The page registers nothing.", nil},
	{"duplicate-on-revisit", "registration-accepted", "A route registers its tool again without aborting the first.", nil},
	{"navigator-only", "current-api", "Only navigator.modelContext is used, so there are no tools and no error.", []string{"tools-present"}},
	{"provide-context", "current-api", "Tools are given to provideContext, if there is one.", []string{"tools-present"}},
	{"unregister-tool", "current-api", "A tool is removed with unregisterTool, if there is one.", nil},
	{"polyfill-replaces", "native-registration", "A polyfill replaces the API and keeps the tools to itself.", nil},
	{"polyfill-drops-annotations", "native-registration", "A polyfill passes tools on without their annotations.", nil},
	{"frame-not-allowed", "tools-permitted", "A cross-origin frame lacks allow=tools.", nil},
	{"library-schema", "schema-valid", "The schema is a validation library's internals.", nil},
	{"malformed-schema", "schema-valid", "The schema has a type that does not exist.", nil},
	{"array-schema", "schema-valid", "The schema is a list of parameters.", nil},
	{"unnamed-field", "form-complete", "A form has a field without a name.", nil},
	{"autosubmit-password", "sensitive-form-waits", "A password form submits by itself.", nil},
	{"register-on-render", "stable-registration", "The tool is registered anew on every render.", nil},
	{"uncaught-error", "page-errors", "A script stops with an error.", nil},
	{"expired-token", "origin-trial-valid", "The origin trial token has expired.", nil},
	{"long-description", "text-budgets", "A description is too long.", nil},
	{"undescribed-parameter", "parameters-described", "A parameter has no description.", nil},
	{"shared-description", "names-unambiguous", "Two tools have one description.", nil},
	{"run-script", "no-escape-hatch", "A tool runs any script.", nil},
	{"invisible-order", "no-hidden-instructions", "A description has invisible text.", nil},
	{"never-answers", "call-answers", "A tool's promise never settles.", []string{"bad-input-refused"}},
	{"success-then-blank", "page-survives", "A tool answers with success while the page goes blank.", nil},
	{"crash-with-webmcp", "page-survives", "The page crashes only when native WebMCP is present.", []string{"tools-present", "page-errors"}},
	{"read-only-writes", "read-only-honest", "A read-only tool stores something.", nil},
	{"error-after-change", "refusal-changes-nothing", "A tool answers with an error after the state did change.", nil},
	{"negative-count", "bad-input-refused", "A negative count is accepted against the schema.", nil},
	{"empty-object", "bad-input-refused", "An empty object is accepted against the schema.", nil},
	{"swallowed-failure", "success-honest", "A server's failure is reported as success.", nil},
	{"throws-refusal", "errors-readable", "A refusal is thrown.", nil},
	{"write-after-cancel", "cancel-honest", "A write lands after cancellation.", nil},
	{"unmarked-reviews", "untrusted-marked", "Other people's text is returned without the hint.", nil},
}

// Audit plans an audit with probes of the fault's page, with or without the mistake, and sets options to serve it.
func (f PageFault) Audit(faulty bool, options *harness.Options) *harness.Plan {
	options.Serve = func(context.Context, string) (http.Handler, error) {
		pages, err := fs.Sub(fixtures.Pages, "pages")
		mux := http.NewServeMux()
		mux.Handle("/", http.FileServerFS(pages))
		mux.HandleFunc("POST /api/save", func(http.ResponseWriter, *http.Request) {})
		return mux, err
	}
	c := &contract.Contract{Timeouts: contract.DefaultTimeouts()}
	c.Timeouts.Call = 3 * time.Second // these pages have no server to wait for
	path := "/" + f.Name + ".html"
	if faulty {
		path += "?fault"
	}
	return audit.Plan(c, audit.Config{URLs: []string{path}, Probe: true})
}
