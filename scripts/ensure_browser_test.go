//go:build unix

package scripts_test

import (
	"os"
	"os/exec"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("ensure-browser.sh", func() {
	// The script's whole PATH is this folder, so it reaches no real package manager.
	var bin string

	command := func(name, body string) {
		Expect(os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+body+"\n"), 0o755)).To(Succeed())
	}
	const install = `echo "$@" >"$PATH/installed"`
	installed := func() string {
		arguments, _ := os.ReadFile(filepath.Join(bin, "installed"))
		return string(arguments)
	}
	run := func(wantStatus int) string {
		GinkgoHelper()
		script := exec.Command("/bin/sh", "ensure-browser.sh", "webmcptest")
		script.Env = []string{"PATH=" + bin}
		output, _ := script.CombinedOutput()
		Expect(script.ProcessState.ExitCode()).To(Equal(wantStatus), string(output))
		return string(output)
	}

	BeforeEach(func() {
		bin = GinkgoT().TempDir()
		Expect(os.Symlink("/bin/sh", filepath.Join(bin, "sh"))).To(Succeed())
		command("webmcptest", `[ -e "$PATH/installed" ] || exit 3`)
		command("id", "echo 0")
	})

	DescribeTable("installs a browser and says so",
		func(manager, user, browser string) {
			command(manager, install)
			command("id", "echo "+user)
			Expect(run(0)).To(ContainSubstring("Installing one with:\n  " + manager))
			Expect(installed()).To(ContainSubstring(browser))
		},
		Entry(nil, "apt-get", "0", "chromium-headless-shell"),
		Entry(nil, "dnf", "0", "chromium"),
		Entry(nil, "pacman", "0", "chromium"),
		Entry(nil, "apk", "0", "chromium"),
		Entry(nil, "zypper", "0", "chromium"),
		Entry(nil, "brew", "501", "google-chrome"),
		Entry(nil, "winget", "501", "Google.Chrome"),
	)

	DescribeTable("installs nothing unless the browser is what is missing",
		func(doctor string, status int) {
			command("webmcptest", doctor)
			command("dnf", install)
			run(status)
			Expect(installed()).To(BeEmpty())
		},
		Entry("a capable browser", "exit 0", 0),
		Entry("another error", "exit 2", 2),
	)

	It("takes the full browser where apt has no headless shell", func() {
		command("apt-get", `case "$*" in *headless*) exit 100;; esac; `+install)
		run(0)
		Expect(installed()).To(HaveSuffix(" chromium\n"))
	})

	It("uses sudo when it needs no password", func() {
		command("id", "echo 1000")
		command("sudo", `shift; export ELEVATED=1; "$@"`)
		command("dnf", `[ "$ELEVATED" ] && `+install)
		run(0)
		Expect(installed()).To(Equal("install -y chromium\n"))
	})

	It("prints the command when sudo needs a password", func() {
		command("id", "echo 1000")
		command("sudo", "exit 1")
		command("dnf", install)
		Expect(run(3)).To(HaveSuffix("  sudo sh -c 'dnf install -y chromium'\n"))
		Expect(installed()).To(BeEmpty())
	})

	DescribeTable("fails when there is still no browser",
		func(manager, body, message string) {
			command(manager, body)
			Expect(run(3)).To(ContainSubstring(message))
		},
		Entry(nil, "dnf", "exit 1", "installation failed"),
		Entry(nil, "dnf", "exit 0", "not usable either"),
		Entry(nil, "unheard-of", install, "no known package manager"),
	)
})
