package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/ory/dockertest/v3/docker"

	"github.com/webmcptest/webmcptest/internal/process"
)

const (
	startTimeout  = 2 * time.Minute
	removeTimeout = 30 * time.Second
	pollPause     = 20 * time.Millisecond
)

type containerSpec struct {
	image        string
	port         docker.Port
	memoryFolder string // a tmpfs
	env, command []string
}

// A container runs one database engine. It is driven through dockertest's
// client, as Pool.Run cannot be cancelled and leaks a container that fails to start.
type container struct {
	client  *docker.Client
	image   string
	name    string
	address string // where its port is published
	log     process.Log
	unwatch context.CancelFunc
}

func startContainer(ctx context.Context, spec containerSpec) (*container, error) {
	client, err := dockerClient(ctx)
	if err != nil {
		return nil, err
	}
	sweep(ctx, client)
	if err := ensureImage(ctx, client, spec.image); err != nil {
		return nil, unavailable(fmt.Errorf("cannot get the image %s (check its name, or try `docker pull`): %w", spec.image, err))
	}
	c := &container{client: client, image: spec.image, name: "webmcptest-" + strings.ToLower(rand.Text()[:12])}
	if err := c.start(ctx, spec); err != nil {
		return nil, errors.Join(unavailable(fmt.Errorf("start a container of %s: %w", spec.image, err)), c.remove())
	}
	return c, nil
}

func ensureImage(ctx context.Context, client *docker.Client, image string) error {
	err := bounded(ctx, func() error { _, err := client.InspectImage(image); return err })
	if !errors.Is(err, docker.ErrNoSuchImage) {
		return err
	}
	pull := docker.PullImageOptions{Repository: image, Context: ctx, InactivityTimeout: startTimeout}
	if !strings.Contains(image, "@") {
		repository, tag := docker.ParseRepositoryTag(image)
		pull.Repository, pull.Tag = repository, cmp.Or(tag, "latest")
	}
	return client.PullImage(pull, docker.AuthConfiguration{})
}

// bounded stops waiting for a call of dockertest's that makes a request with no context.
func bounded(ctx context.Context, call func() error) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- call() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("the Docker engine did not answer: %w", ctx.Err())
	}
}

func (c *container) start(ctx context.Context, spec containerSpec) error {
	ip, err := publishAddress(ctx, c.client.Endpoint())
	if err != nil {
		return err
	}
	// The engine would finish a cancelled request after we had cleaned up.
	steady, cancel := context.WithTimeout(context.WithoutCancel(ctx), startTimeout)
	defer cancel()
	_, err = c.client.CreateContainer(docker.CreateContainerOptions{
		Name:    c.name,
		Context: steady,
		Config: &docker.Config{
			Image: spec.image, Env: spec.env, Cmd: spec.command, Labels: ownerLabels(),
			ExposedPorts: map[docker.Port]struct{}{spec.port: {}},
		},
		HostConfig: &docker.HostConfig{
			AutoRemove:   true,
			PortBindings: map[docker.Port][]docker.PortBinding{spec.port: {{HostIP: ip}}},
			Tmpfs:        map[string]string{spec.memoryFolder: "rw,mode=1777"},
			ShmSize:      256 << 20,
		},
	})
	if err != nil {
		return err
	}
	if err := bounded(steady, func() error { return c.client.StartContainerWithContext(c.name, nil, steady) }); err != nil {
		return err
	}
	c.watchLog()

	// Some engines report the port a moment after the start.
	return c.poll(ctx, func(_ context.Context, state *docker.Container) error {
		if state.NetworkSettings == nil || len(state.NetworkSettings.Ports[spec.port]) == 0 {
			return errors.New("its port is not published")
		}
		c.address = net.JoinHostPort(ip, state.NetworkSettings.Ports[spec.port][0].HostPort)
		return nil
	})
}

// watchLog follows the log now, since it goes with a container that exits.
func (c *container) watchLog() {
	var ctx context.Context
	ctx, c.unwatch = context.WithCancel(context.Background())
	go func() {
		_ = c.client.Logs(docker.LogsOptions{
			Context: ctx, Container: c.name, Follow: true,
			Stdout: true, Stderr: true, OutputStream: &c.log, ErrorStream: &c.log,
		})
	}()
}

// await returns once ping succeeds.
func (c *container) await(ctx context.Context, ping func(context.Context) error) error {
	if err := c.poll(ctx, func(ctx context.Context, _ *docker.Container) error { return ping(ctx) }); err != nil {
		return unavailable(fmt.Errorf("start a container of %s: %w", c.image, err))
	}
	return nil
}

// poll repeats check until it succeeds, the container exits or time is up.
func (c *container) poll(ctx context.Context, check func(context.Context, *docker.Container) error) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		state, err := c.client.InspectContainerWithContext(c.name, ctx)
		if isMissing(err) || err == nil && !state.State.Running {
			return c.withLog(errors.New("it exited"))
		}
		if err != nil {
			return c.withLog(err)
		}
		if err = check(ctx, state); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return c.withLog(fmt.Errorf("it was not ready (%w): %w", ctx.Err(), err))
		case <-time.After(pollPause):
		}
	}
}

func (c *container) withLog(err error) error {
	if log := strings.TrimSpace(c.log.String()); log != "" {
		return fmt.Errorf("%w; its log:\n%s", err, log)
	}
	return err
}

func (c *container) remove() error {
	if c.unwatch != nil {
		defer c.unwatch()
	}
	ctx, cancel := context.WithTimeout(context.Background(), removeTimeout)
	defer cancel()
	if err := removeContainer(ctx, c.client, c.name); err != nil {
		return unavailable(fmt.Errorf("remove the container %s: %w", c.name, err))
	}
	return nil
}

// removeContainer returns once the container and its volumes are gone.
func removeContainer(ctx context.Context, client *docker.Client, id string) error {
	for {
		err := client.RemoveContainer(docker.RemoveContainerOptions{ID: id, Force: true, RemoveVolumes: true, Context: ctx})
		if isMissing(err) {
			return nil
		}
		// A conflict means that the engine's own removal is under way.
		if failure, ok := errors.AsType[*docker.Error](err); !ok || failure.Status != http.StatusConflict {
			return err
		}
		time.Sleep(pollPause)
	}
}

func isMissing(err error) bool {
	_, missing := errors.AsType[*docker.NoSuchContainer](err)
	return missing
}
