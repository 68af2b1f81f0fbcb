#!/bin/sh
# Runs the pinned golangci-lint: the one on PATH if it is that version, or else one built into bin/.
set -eu

version=2.15.0
bin=$(cd "$(dirname "$0")/.." && pwd)/bin

for linter in golangci-lint "$bin/golangci-lint"; do
  if [ "$("$linter" version --short 2>/dev/null)" = "$version" ]; then
    exec "$linter" "$@"
  fi
done

echo "Building golangci-lint $version into bin/. This takes a few minutes, once." >&2
GOBIN=$bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
exec "$bin/golangci-lint" "$@"
