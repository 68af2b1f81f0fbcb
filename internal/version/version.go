// Package version says which release this is.
package version

import "runtime/debug"

// release is set by the linker in a build for distribution.
var release string

// String is the release, or the module's version, or "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
