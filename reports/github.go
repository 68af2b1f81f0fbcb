package reports

import (
	"io"

	"github.com/webmcptest/webmcptest/harness/result"
)

// Announce tells GitHub Actions about a run.
func Announce(w io.Writer, r *result.Report) error { return nil }
