package app

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/webmcptest/webmcptest/internal/process"
)

var errExitedCleanly = errors.New("the app exited (exit status 0), but its command must keep running in the foreground")

func (a *App) run(ctx context.Context, cfg Config) error {
	port, release, err := reservePort()
	if err != nil {
		return err
	}
	a.onStop(release)

	cmd := process.Shell(cfg.Start)
	cmd.Dir = cfg.Dir
	cmd.Env = append(cmd.Environ(), "PORT="+strconv.Itoa(port))
	if cfg.Env != nil {
		env, err := cfg.Env(port)
		if err != nil {
			return fmt.Errorf("the app's environment: %w", err)
		}
		cmd.Env = append(cmd.Env, env...)
	}
	cmd.Stdout, cmd.Stderr = &a.log, &a.log
	if a.process, err = process.Start(cmd); err != nil {
		return fmt.Errorf("start the app in folder %q: %w", cfg.Dir, err)
	}
	a.onStop(func() { a.process.Stop(stopTimeout) })

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		<-a.process.Done()
		cancel()
	}()
	var origins []string
	for _, address := range loopbackAddresses(port) {
		origins = append(origins, "http://"+address)
	}
	if cfg.InsecureTLS {
		for i := range origins {
			origins[i] = strings.Replace(origins[i], "http:", "https:", 1)
		}
	}
	a.url, err = a.awaitReady(ctx, cfg.Ready, origins...)
	if exit := a.exitError(); exit != nil {
		return exit
	}
	if err != nil {
		return a.withLog(fmt.Errorf("the app must serve on $PORT (%d), but %w", port, err))
	}
	return nil
}

func (a *App) exitError() error {
	if a.process == nil {
		return nil
	}
	select {
	case <-a.process.Done():
	default:
		return nil
	}
	if err := a.process.Err(); err != nil {
		return a.withLog(fmt.Errorf("the app exited (%w)", err))
	}
	return a.withLog(errExitedCleanly)
}
