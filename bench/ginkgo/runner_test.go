//go:build bench

// The Ginkgo runner, as a team would set it up, for the contract named by $BENCH_CONTRACT.
package ginkgo_test

import (
	"os"
	"testing"

	"github.com/webmcptest/webmcptest/suites"
)

var _ = suites.Describe(os.Getenv("BENCH_CONTRACT"))

func TestContract(t *testing.T) { suites.Run(t, "Bench") }
