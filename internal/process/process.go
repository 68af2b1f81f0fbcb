// Package process runs a program so that it can be ended together with
// everything it started.
package process

import (
	"errors"
	"os/exec"
	"sync"
	"time"
)

// outputDelay bounds the wait for output pipes that a descendant still holds
// after the program itself has exited.
const outputDelay = 200 * time.Millisecond

// Process is a started program and its descendants.
type Process struct {
	group *group
	kill  sync.Once
	done  chan struct{}
	err   error
}

// Start starts cmd in a process group of its own (on Windows, a job object),
// keeping the other SysProcAttr fields. The group ends even if this process is
// killed. The caller must call Kill, also after the program has exited.
func Start(cmd *exec.Cmd) (*Process, error) {
	if cmd.WaitDelay == 0 {
		cmd.WaitDelay = outputDelay
	}
	g, err := startGroup(cmd)
	if err != nil {
		return nil, err
	}
	p := &Process{group: g, done: make(chan struct{})}
	go func() {
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			p.err = err
		}
		close(p.done)
	}()
	return p, nil
}

// Done is closed once the program has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err tells how the program exited. It is nil while the program runs and after
// exit status 0.
func (p *Process) Err() error {
	select {
	case <-p.done:
		return p.err
	default:
		return nil
	}
}

// Stop interrupts the group as Ctrl-C would, so that the program can clear up after
// itself, and kills it once the program has exited or the time is up.
func (p *Process) Stop(limit time.Duration) {
	p.kill.Do(func() {
		if p.group.interrupt() {
			select {
			case <-p.done:
			case <-time.After(limit):
			}
		}
		p.group.kill()
	})
	<-p.done
}

// Kill ends the whole group and waits for the program. It may be called again.
func (p *Process) Kill() {
	p.kill.Do(p.group.kill)
	<-p.done
}
