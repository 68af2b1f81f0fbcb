//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// watchdogScript waits for its input to close, which the kernel does however
// we die, and then kills its group. It outlasts the `kill 0` of a start script.
const watchdogScript = `trap '' HUP INT TERM; read _; kill -s KILL 0`

// Shell returns a command that the system's shell runs.
func Shell(command string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", command)
}

// group is led by a watchdog. We reap the leader only after the kill, so the
// group's id cannot have passed to a stranger by then.
type group struct {
	watchdog *exec.Cmd
	lifeline io.Closer
	program  *os.Process
}

func startGroup(cmd *exec.Cmd) (*group, error) {
	watchdog := Shell(watchdogScript)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watchdog.StdinPipe()
	if err == nil {
		err = watchdog.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("start a process group: %w", err)
	}
	g := &group{watchdog: watchdog, lifeline: lifeline}

	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	cmd.SysProcAttr.Pgid = watchdog.Process.Pid
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	g.program = cmd.Process
	return g, nil
}

func (g *group) interrupt() bool { return syscall.Kill(-g.watchdog.Process.Pid, syscall.SIGINT) == nil }

func (g *group) kill() {
	_ = syscall.Kill(-g.watchdog.Process.Pid, syscall.SIGKILL)
	if g.program != nil {
		_ = g.program.Kill() // It may have left the group.
	}
	_ = g.lifeline.Close()
	_ = g.watchdog.Wait()
}
