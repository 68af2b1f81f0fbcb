PROGRAM := bin/webmcptest$(shell go env GOEXE)
CLIENT := reference-app/client
CLIENT_TOOLS := $(CLIENT)/node_modules/.bin

.PHONY: conformance conformance-parallel test race fuzz faults exploration steadiness build dist browser lint lint-go lint-client lint-scripts client

conformance: browser
	go test ./suites/conformance -count=1 -v

conformance-parallel: browser
	go tool ginkgo -p ./suites/conformance

test: browser
	go test ./...

race: browser
	go test -race -timeout 1h ./...

fuzz:
	for package in harness/contract harness/database harness/variables suites/internal/evals; do \
		go test ./$$package -run '^$$' -fuzz . -fuzztime 30s || exit; \
	done

steadiness: browser
	go run ./bench/steadiness -program $(PROGRAM)

# Every seeded fault against every rule; make test takes a sample of the rules.
faults: browser
	WEBMCPTEST_FULL_MATRIX=1 go test ./suites/demo -count=1 -timeout 1h -v

# Each deep fault against the whole catalogue and against the explorer on ten seeds, and long searches of the correct apps.
exploration: browser
	WEBMCPTEST_EXPLORATION=1 go test -p 1 ./suites/demo ./fixtures/expenses -count=1 -timeout 1h -v -ginkgo.v -ginkgo.label-filter=exploration

build:
	go build -o $(PROGRAM) ./suites/cmd/webmcptest

# VERSION names the release, and TARGETS picks some of the systems: TARGETS="linux/amd64 darwin/arm64".
dist:
	go run ./scripts/dist -version "$$VERSION" -targets "$$TARGETS"

# Installs a browser only when none here has WebMCP.
browser: build
	@sh scripts/ensure-browser.sh $(PROGRAM)

lint: lint-go lint-client lint-scripts

lint-go:
	@sh scripts/golangci-lint.sh run ./...

lint-client: $(CLIENT)/node_modules/.package-lock.json
	cd $(CLIENT) && npm run lint && npm run typecheck

lint-scripts: $(CLIENT)/node_modules/.package-lock.json
	$(CLIENT_TOOLS)/tsc --project harness/browser/scripts
	cd harness/browser/scripts && ../../../$(CLIENT_TOOLS)/biome lint --error-on-warnings .
	$(CLIENT_TOOLS)/tsc --project harness/browser/recorder
	cd harness/browser/recorder && ../../../$(CLIENT_TOOLS)/biome lint --error-on-warnings .
	$(CLIENT_TOOLS)/tsc --project reports/htmlreport/page
	cd reports/htmlreport/page && ../../../$(CLIENT_TOOLS)/biome lint --error-on-warnings .

client: $(CLIENT)/node_modules/.package-lock.json
	cd $(CLIENT) && npm run build

$(CLIENT)/node_modules/.package-lock.json: $(CLIENT)/package.json $(CLIENT)/package-lock.json
	cd $(CLIENT) && npm ci --no-audit --no-fund

# Needs Node, for the drivers that webmcptest is compared with.
.PHONY: bench
bench: browser
	go build -o bin/ ./reference-app/cmd/tripworkbench
	go test -c -tags bench -o bin/ginkgo.test ./bench/ginkgo
	cd bench && { test -d node_modules || npm ci --no-audit --no-fund; } && npm run --silent build && go run . $(BENCH_FLAGS)
