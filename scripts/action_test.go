//go:build unix

package scripts_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("action.sh", func() {
	var dir string
	BeforeEach(func() { dir = GinkgoT().TempDir() })

	// argumentsFor gives the script a program that prints its arguments and exits with 1.
	argumentsFor := func(inputs ...string) []string {
		GinkgoHelper()
		program := filepath.Join(dir, "program")
		Expect(os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit 1\n"), 0o755)).To(Succeed())
		script, err := filepath.Abs("action.sh")
		Expect(err).NotTo(HaveOccurred())
		cmd := exec.Command("bash", script, program)
		cmd.Dir = dir
		cmd.Env = append([]string{"INPUT_CONTRACT=webmcp.yaml", "INPUT_SHARD=", "INPUT_MERGE=", "INPUT_OUT=out", "INPUT_ARGS="}, inputs...)
		printed, err := cmd.Output()
		Expect(err).To(MatchError("exit status 1"))
		return strings.Split(strings.TrimSpace(string(printed)), "\n")
	}

	It("passes each input on as one argument, untouched", func() {
		Expect(argumentsFor("INPUT_CONTRACT=-my $(app).yaml", "INPUT_SHARD=2/3", "INPUT_ARGS=--case=journey/a `b` *\r\n\n  --browser=x\n")).To(Equal(
			[]string{"run", "--out=out", "--shard=2/3", "--case=journey/a `b` *", "--browser=x", "--", "-my $(app).yaml"}))
	})

	It("merges every folder of results", func() {
		for _, name := range []string{"1", "2"} {
			Expect(os.MkdirAll(filepath.Join(dir, "my shards", name), 0o755)).To(Succeed())
		}
		Expect(argumentsFor("INPUT_MERGE=my shards")).To(Equal([]string{"merge", "--out=out", "--", "my shards/1/", "my shards/2/"}))
	})
})
