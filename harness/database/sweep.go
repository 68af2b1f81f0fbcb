package database

import (
	"context"
	"os"
	"strconv"

	"github.com/ory/dockertest/v3/docker"

	"github.com/webmcptest/webmcptest/internal/process"
)

const (
	machineLabel = "webmcptest.machine"
	processLabel = "webmcptest.pid"
)

func ownerLabels() map[string]string {
	return map[string]string{machineLabel: process.Machine(), processLabel: strconv.Itoa(os.Getpid())}
}

// sweep removes the containers of runs on this machine that were killed. What
// it cannot remove is left for the next run and does not hinder this one.
func sweep(ctx context.Context, client *docker.Client) {
	ctx, cancel := context.WithTimeout(ctx, removeTimeout)
	defer cancel()
	containers, _ := client.ListContainers(docker.ListContainersOptions{
		All:     true,
		Filters: map[string][]string{"label": {machineLabel + "=" + process.Machine()}},
		Context: ctx,
	})
	for _, c := range containers {
		if pid, err := strconv.Atoi(c.Labels[processLabel]); err == nil && process.HasExited(pid) {
			_ = removeContainer(ctx, client, c.ID)
		}
	}
}
