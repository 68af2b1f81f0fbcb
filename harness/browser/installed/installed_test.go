//go:build unix

package installed

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("Finding browsers", func() {
	var root string
	BeforeEach(func() { root = filepath.Join(GinkgoT().TempDir(), "odd [name]") })

	// In env, @ stands for the root.
	system := func(goos string, env map[string]string) machine {
		return machine{goos: goos, root: root, getenv: func(name string) string { return strings.ReplaceAll(env[name], "@", root) }}
	}
	create := func(mode os.FileMode, paths ...string) []string {
		var created []string
		for _, path := range paths {
			path = filepath.Join(root, path)
			Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
			Expect(os.WriteFile(path, nil, mode)).To(Succeed())
			created = append(created, path)
		}
		return created
	}

	DescribeTable("lists shells first and newer downloads first",
		func(goos string, mode int, env map[string]string, paths ...string) {
			want := create(os.FileMode(mode), paths...)
			Expect(system(goos, env).browsers()).To(Equal(want))
		},
		Entry("Linux", "linux", 0o755, map[string]string{"HOME": "@/home", "PATH": "@/tools"},
			"usr/lib/chromium/chromium-headless-shell",
			"home/.cache/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
			"home/.cache/ms-playwright/chromium_headless_shell-999/chrome-linux/headless_shell",
			"home/.cache/puppeteer/chrome-headless-shell/linux-156.0.8078.159/chrome-headless-shell-linux64/chrome-headless-shell",
			"home/.cache/puppeteer/chrome-headless-shell/linux-156.0.8078.73/chrome-headless-shell-linux64/chrome-headless-shell",
			"tools/google-chrome",
			"opt/microsoft/msedge/msedge",
			"home/.cache/ms-playwright/chromium-1200/chrome-linux-arm64/chrome",
			"home/.cache/puppeteer/chrome/linux-156.0.8078.73/chrome-linux64/chrome"),
		Entry("moved caches", "linux", 0o755,
			map[string]string{"PLAYWRIGHT_BROWSERS_PATH": "@/pw", "XDG_CACHE_HOME": "@/xdg", "PUPPETEER_CACHE_DIR": "@/pptr"},
			"pw/chromium-1200/chrome-linux64/chrome",
			"xdg/ms-playwright/chromium-1200/chrome-linux64/chrome",
			"pptr/chrome/linux-156.0.1.2/chrome-linux64/chrome"),
		Entry("macOS", "darwin", 0o755, map[string]string{"HOME": "@/me"},
			"me/Library/Caches/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-mac-arm64/chrome-headless-shell",
			"Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"me/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
			"me/.cache/puppeteer/chrome/mac_arm-156.0.1.2/chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"),
		Entry("Windows", "windows", 0o644,
			map[string]string{"PATH": "@/tools", "ProgramFiles": "@/pf", "ProgramFiles(x86)": "@/pf86", "LOCALAPPDATA": "@/local", "USERPROFILE": "@/me"},
			"local/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-win64/chrome-headless-shell.exe",
			"tools/chrome.exe",
			"pf/Google/Chrome/Application/chrome.exe",
			"pf86/Microsoft/Edge/Application/msedge.exe",
			"me/.cache/puppeteer/chrome/win64-156.0.1.2/chrome-win64/chrome.exe"),
	)

	It("gives the binaries behind Debian's scripts, once each", func() {
		create(0o755, "usr/bin/chromium", "usr/bin/chromium-headless-shell")
		Expect(os.Symlink("usr/bin", filepath.Join(root, "bin"))).To(Succeed())
		want := create(0o755, "usr/lib/chromium/chromium-headless-shell", "usr/lib/chromium/chromium")
		Expect(system("linux", map[string]string{"PATH": "@/bin:@/usr/bin"}).browsers()).To(Equal(want))
	})

	It("keeps a script with no binary behind it", func() {
		want := create(0o755, "usr/bin/chromium")
		Expect(system("linux", nil).browsers()).To(Equal(want))
	})

	It("keeps a snap's link, whose name picks the program", func() {
		snap, link := create(0o755, "snap/bin/snap")[0], filepath.Join(root, "snap/bin/chromium")
		Expect(os.Symlink(snap, link)).To(Succeed())
		Expect(system("linux", nil).browsers()).To(Equal([]string{link}))
	})

	It("passes over folders, plain files and relative PATH entries", func() {
		create(0o644, "tools/chromium", "tools/chrome/file")
		create(0o755, "here/chrome")
		GinkgoT().Chdir(root)
		Expect(system("linux", map[string]string{"PATH": "@/tools:here"}).browsers()).To(BeEmpty())
	})

	It("tells a shell by its own name, not its folder's", func() {
		Expect(IsShell("/x/chrome-headless-shell.exe")).To(BeTrue())
		Expect(IsShell("/x/headless_shell")).To(BeTrue())
		Expect(IsShell("/headless-shell/chrome")).To(BeFalse())
	})

	DescribeTable("hints at this system's installer",
		func(goos, manager, want string) {
			create(0o755, "bin/"+manager)
			Expect(system(goos, map[string]string{"PATH": "@/bin"}).installHint()).To(HavePrefix(want))
		},
		Entry(nil, "linux", "apt-get", "sudo apt-get install"),
		Entry(nil, "linux", "pacman", "sudo pacman -S"),
		Entry(nil, "linux", "unheard-of", "npx playwright install"),
		Entry(nil, "darwin", "brew", "brew install"),
		Entry(nil, "windows", "winget", "winget install"),
	)
})
