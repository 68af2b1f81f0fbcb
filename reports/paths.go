package reports

import (
	"os"
	"path/filepath"
)

// repositoryPath gives a file's path, with slashes, from GITHUB_WORKSPACE or else from the working
// folder. It reports false for a file that lies elsewhere.
func repositoryPath(file string) (string, bool) {
	relative, err := filepath.Rel(realPath(os.Getenv("GITHUB_WORKSPACE")), realPath(file))
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// realPath makes a path absolute, and resolves its links if it exists.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// remembered saves asking the file system about one contract for each of its cases.
func remembered(convert func(string) string) func(string) string {
	known := map[string]string{}
	return func(file string) string {
		if _, ok := known[file]; !ok {
			known[file] = convert(file)
		}
		return known[file]
	}
}
