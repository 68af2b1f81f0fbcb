package database

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/ory/dockertest/v3/docker"
)

const (
	machineLabel = "webmcptest.machine"
	processLabel = "webmcptest.pid"
)

func ownerLabels() map[string]string {
	return map[string]string{machineLabel: machine(), processLabel: strconv.Itoa(os.Getpid())}
}

// machine names the scope in which our process ids have a meaning: other
// machines, and containers on this one, may share the engine.
func machine() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid") // Empty except on Linux.
	return host + "/" + namespace
}

// sweep removes the containers of runs on this machine that were killed. What
// it cannot remove is left for the next run and does not hinder this one.
func sweep(ctx context.Context, client *docker.Client) {
	ctx, cancel := context.WithTimeout(ctx, removeTimeout)
	defer cancel()
	containers, _ := client.ListContainers(docker.ListContainersOptions{
		All:     true,
		Filters: map[string][]string{"label": {machineLabel + "=" + machine()}},
		Context: ctx,
	})
	for _, c := range containers {
		if pid, err := strconv.Atoi(c.Labels[processLabel]); err == nil && hasExited(pid) {
			_ = removeContainer(ctx, client, c.ID)
		}
	}
}

// folderPrefix starts the names of this machine's SQLite folders. The owner's
// process id follows it, so that a folder never exists without an owner.
func folderPrefix() string {
	return fmt.Sprintf("webmcptest-sqlite-%08x-", crc32.ChecksumIEEE([]byte(machine())))
}

// sweepFolders does for SQLite folders what sweep does for containers.
func sweepFolders() {
	prefix := folderPrefix()
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), prefix)
		owner, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(owner); ours && err == nil && hasExited(pid) {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}

// hasExited is false when in doubt, as for another user's process.
func hasExited(pid int) bool {
	p, err := os.FindProcess(pid)
	if err != nil {
		return !errors.Is(err, os.ErrPermission) // Only Windows fails here.
	}
	defer func() { _ = p.Release() }()
	return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
