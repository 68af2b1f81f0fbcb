//go:build !windows

package browser

import (
	"os"
	"os/exec"
)

// inherit gives the browser its pipes as descriptors 3 and 4.
func inherit(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}
