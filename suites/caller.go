package suites

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/webmcptest/webmcptest/harness"
)

// callerDepth counts the frames of this library above its caller, so that Ginkgo shows the line of the spec.
func callerDepth() int {
	ours := []string{reflect.TypeFor[harness.T]().PkgPath() + ".", reflect.TypeFor[Suite]().PkgPath() + ".", "github.com/onsi/gomega/"}
	counters := make([]uintptr, 64)
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters)])
	for depth := 0; ; depth++ {
		frame, more := frames.Next()
		inside := false
		for _, prefix := range ours {
			inside = inside || strings.HasPrefix(frame.Function, prefix)
		}
		if !inside || !more {
			return depth
		}
	}
}
