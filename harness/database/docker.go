package database

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/ory/dockertest/v3"
	"github.com/ory/dockertest/v3/docker"
)

// engineTimeout bounds the first contact, so that a hung engine counts as none.
const engineTimeout = 5 * time.Second

// DockerEngine describes the Docker engine that Launch would use, or says why
// there is none.
func DockerEngine(ctx context.Context) (description string, err error) {
	client, err := dockerClient(ctx)
	if err != nil {
		return "", err
	}
	client.SetTimeout(engineTimeout)
	version, err := client.Version()
	if err != nil {
		return "", unavailable(fmt.Errorf("ask the Docker engine for its version: %w", err))
	}
	return fmt.Sprintf("Docker %s at %s", version.Get("Version"), displayEndpoint(client.Endpoint())), nil
}

// ResolveEngine turns "auto" into PostgreSQL if there is a Docker engine, and else into SQLite.
func ResolveEngine(ctx context.Context, engine string) string {
	if engine != "auto" {
		return engine
	}
	if _, err := DockerEngine(ctx); err != nil {
		return "sqlite"
	}
	return "postgres"
}

// dockerClient connects to the engine. The client names no API version, so an
// engine uses its own and refuses none as too old.
func dockerClient(ctx context.Context) (*docker.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, engineTimeout)
	defer cancel()
	endpoint, err := dockerEndpoint(ctx)
	if err != nil {
		return nil, unavailable(err)
	}
	pool, err := dockertest.NewPool(endpoint)
	if err != nil {
		return nil, unavailable(fmt.Errorf("cannot use the Docker engine at %s (its address must be unix://, npipe:// or tcp://): %w",
			displayEndpoint(endpoint), err))
	}
	if err := pool.Client.PingWithContext(ctx); err != nil {
		return nil, unavailable(fmt.Errorf("no Docker engine answers at %s (start one, or set DOCKER_HOST): %w",
			displayEndpoint(pool.Client.Endpoint()), err))
	}
	return pool.Client, nil
}

// dockerEndpoint follows the current Docker context, which dockertest ignores.
// An empty endpoint stands for the system's usual one.
func dockerEndpoint(ctx context.Context) (string, error) {
	if endpoint := os.Getenv("DOCKER_HOST"); endpoint != "" {
		return endpoint, nil
	}
	output, err := exec.CommandContext(ctx, "docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}").Output()
	// Podman's docker command has no such field, and serves the usual socket.
	if err != nil && os.Getenv("DOCKER_CONTEXT") == "" {
		return "", nil
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the Docker context %q: %w", os.Getenv("DOCKER_CONTEXT"), err)
	}
	return strings.TrimSpace(string(output)), nil
}

func displayEndpoint(endpoint string) string {
	if address, err := url.Parse(endpoint); err == nil {
		return address.Redacted()
	}
	return endpoint
}

// publishAddress is loopback, unless the engine is on another machine, where we
// could not reach that. Then it is the address by which we reach the engine.
func publishAddress(ctx context.Context, endpoint string) (string, error) {
	const loopback = "127.0.0.1"
	if !strings.Contains(endpoint, "://") {
		endpoint = "tcp://" + endpoint
	}
	address, err := url.Parse(endpoint)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	if address.Scheme == "unix" || address.Scheme == "npipe" || address.Hostname() == "" {
		return loopback, nil
	}
	ips, err := net.DefaultResolver.LookupIP(ctx, "ip", address.Hostname())
	if err != nil {
		return "", err
	}
	if ips[0].IsLoopback() || ips[0].IsUnspecified() {
		return loopback, nil
	}
	return ips[0].String(), nil
}
