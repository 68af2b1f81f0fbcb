package process

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Machine names the scope in which our process ids have a meaning: other
// machines, and containers on this one, may share an engine or a folder.
func Machine() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid") // Empty except on Linux.
	return host + "/" + namespace
}

// HasExited is false when in doubt, as for another user's process.
func HasExited(pid int) bool {
	p, err := os.FindProcess(pid)
	if err != nil {
		return !errors.Is(err, os.ErrPermission) // Only Windows fails here.
	}
	defer func() { _ = p.Release() }()
	return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// TempDir makes a private temporary folder, which the caller must remove. Its
// name holds its owner's process id, by which it removes those of killed runs.
func TempDir(purpose string) (string, error) {
	prefix := fmt.Sprintf("webmcptest-%08x-", crc32.ChecksumIEEE([]byte(Machine())))
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), prefix)
		owner, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(owner); ours && err == nil && HasExited(pid) {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
	path, err := os.MkdirTemp("", fmt.Sprintf("%s%d-%s-", prefix, os.Getpid(), purpose))
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return filepath.Abs(path)
}
