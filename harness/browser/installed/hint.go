package installed

// InstallHint returns the one command that installs a browser on this system.
func InstallHint() string { return thisMachine().installHint() }

var linuxInstallers = []struct{ manager, command string }{
	{"apt-get", "sudo apt-get install chromium"},
	{"dnf", "sudo dnf install chromium"},
	{"pacman", "sudo pacman -S chromium"},
	{"apk", "sudo apk add chromium"},
	{"zypper", "sudo zypper install chromium"},
}

func (m machine) installHint() string {
	switch m.goos {
	case "darwin":
		return "brew install --cask google-chrome"
	case "windows":
		return "winget install --exact --id Google.Chrome"
	}
	for _, installer := range linuxInstallers {
		if len(m.onPath(installer.manager)) > 0 {
			return installer.command
		}
	}
	return "npx playwright install chromium-headless-shell"
}
