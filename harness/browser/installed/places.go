package installed

import "path/filepath"

var programNames = []string{
	"chrome-headless-shell", "chromium-headless-shell", "headless-shell", "headless_shell",
	"google-chrome", "google-chrome-stable", "chrome", "chromium", "chromium-browser",
	"microsoft-edge", "microsoft-edge-stable", "msedge",
	"google-chrome-beta", "google-chrome-unstable", "microsoft-edge-beta", "microsoft-edge-dev",
}

// wrappers maps launch scripts to the binaries that they start.
var wrappers = map[string]string{
	"/usr/bin/chromium":                          "/usr/lib/chromium/chromium",
	"/usr/bin/chromium-headless-shell":           "/usr/lib/chromium/chromium-headless-shell",
	"/opt/google/chrome/google-chrome":           "/opt/google/chrome/chrome",
	"/opt/microsoft/msedge/microsoft-edge":       "/opt/microsoft/msedge/msedge",
	"/opt/google/chrome-beta/google-chrome-beta": "/opt/google/chrome-beta/chrome",
}

var linuxPlaces = []string{
	"/usr/lib/chromium/chromium-headless-shell",
	"/usr/lib64/chromium-browser/headless_shell",
	"/opt/google/chrome/chrome",
	"/usr/lib/chromium/chromium",
	"/usr/bin/chromium",
	"/usr/bin/chromium-browser",
	"/opt/microsoft/msedge/msedge",
	"/opt/google/chrome-beta/chrome",
	"/snap/bin/chromium",
}

var macApps = []string{
	"Google Chrome", "Chromium", "Microsoft Edge",
	"Google Chrome Beta", "Google Chrome Dev", "Google Chrome Canary", "Google Chrome for Testing",
	"Microsoft Edge Beta", "Microsoft Edge Dev", "Microsoft Edge Canary",
}

var windowsPrograms = []string{
	"Google/Chrome/Application/chrome.exe",
	"Chromium/Application/chrome.exe",
	"Microsoft/Edge/Application/msedge.exe",
	"Google/Chrome Beta/Application/chrome.exe",
	"Google/Chrome Dev/Application/chrome.exe",
	"Google/Chrome SxS/Application/chrome.exe",
	"Microsoft/Edge Beta/Application/msedge.exe",
	"Microsoft/Edge Dev/Application/msedge.exe",
	"Microsoft/Edge SxS/Application/msedge.exe",
}

// installPlaces lists where installers put browsers, whether or not one is there.
func (m machine) installPlaces() []string {
	var paths []string
	switch m.goos {
	case "darwin":
		for _, app := range macApps {
			program := filepath.Join("Applications", app+".app", "Contents", "MacOS", app)
			paths = append(paths, filepath.Join(m.root+"/", program), m.under("HOME", program))
		}
	case "windows":
		for _, program := range windowsPrograms {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
				paths = append(paths, m.under(folder, program))
			}
		}
	default:
		for _, place := range linuxPlaces {
			paths = append(paths, filepath.FromSlash(m.root+place))
		}
	}
	return paths
}
