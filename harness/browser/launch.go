package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness/browser/installed"
	"github.com/webmcptest/webmcptest/internal/process"
)

const launchTimeout = 30 * time.Second

// Options says which browser to use.
type Options struct {
	// Path is the browser's executable. The default is $WEBMCPTEST_BROWSER, or else the fastest
	// installed browser with WebMCP.
	Path string
	// URL is the debugging address of a browser that is already running, to use instead.
	URL string
	// Headed shows a window.
	Headed bool
	// InsecureTLS accepts any certificate.
	InsecureTLS bool
	// PortBoundCookies keeps a cookie from the other ports of its host, which share it otherwise.
	PortBoundCookies bool
}

// Launch starts a browser and proves that it has WebMCP.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	if options.URL != "" {
		return connectTo(ctx, options.URL)
	}
	if path := cmp.Or(options.Path, os.Getenv("WEBMCPTEST_BROWSER")); path != "" {
		return launch(ctx, path, options)
	}
	candidates := installed.Browsers()
	if options.Headed {
		candidates = slices.DeleteFunc(candidates, installed.IsShell)
	}
	var failures []error
	for _, path := range candidates {
		b, err := launch(ctx, path, options)
		if err == nil || ctx.Err() != nil {
			return b, err
		}
		failures = append(failures, err)
	}
	if len(failures) == 0 {
		failures = append(failures, errors.New("found no Chrome, Chromium, Edge or headless shell"))
	}
	return nil, fmt.Errorf("%w\nInstall a current one, or name one with --browser:\n  %s", errors.Join(failures...), installed.InstallHint())
}

func launch(ctx context.Context, path string, options Options) (*Browser, error) {
	profile, err := process.TempDir("browser")
	if err != nil {
		return nil, err
	}
	var log process.Log
	cmd := exec.Command(path, arguments(profile, options)...)
	if cmd.Err == nil {
		cmd.Path, cmd.Err = filepath.Abs(cmd.Path)
		cmd.Args[0] = cmd.Path
	}
	unseen := installed.IsShell(path)
	if unseen {
		cmd.Args = append(cmd.Args, "--window-size=64,64")
	}
	cmd.Stderr = &log
	cmd.Dir, cmd.Env = profile, environment(options)
	transport, running, err := startWithPipe(cmd)
	if err != nil {
		_ = os.RemoveAll(profile)
		return nil, fmt.Errorf("cannot start the browser %s: %w", path, err)
	}
	b := newBrowser(transport, path, func() {
		running.Kill()
		transport.close()
		_ = os.RemoveAll(profile)
	})
	b.unseen = unseen

	ctx, cancel := context.WithTimeoutCause(ctx, launchTimeout, fmt.Errorf("no answer within %s", launchTimeout))
	defer cancel()
	if err := b.prove(ctx); err != nil {
		b.Close()
		return nil, explainLaunch(path, err, log.String())
	}
	return b, nil
}

func startWithPipe(cmd *exec.Cmd) (*pipe, *process.Process, error) {
	transport, in, out, err := openPipe()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _, _ = in.Close(), out.Close() }()
	var running *process.Process
	if err = inherit(cmd, in, out); err == nil {
		running, err = process.Start(cmd)
	}
	if err != nil {
		transport.close()
		return nil, nil, err
	}
	return transport, running, nil
}

func explainLaunch(path string, err error, log string) error {
	if errors.Is(err, ErrNoWebMCP) {
		return fmt.Errorf("%s: %w", path, err)
	}
	if strings.Contains(log, "No usable sandbox") || strings.Contains(log, "Failed to move to new namespace") {
		return fmt.Errorf("%s cannot set up its sandbox, because this system forbids unprivileged user namespaces. "+
			"Allow them, or install the browser's own sandbox helper (on Debian and Ubuntu: chromium-sandbox)", path)
	}
	lines := strings.Split(strings.TrimSpace(log), "\n")
	tail := strings.Join(lines[max(0, len(lines)-5):], "\n  ")
	return fmt.Errorf("%s did not start as a browser: %w%s", path, err, strings.TrimRight("\n  "+tail, "\n "))
}

func environment(options Options) (env []string) {
	if !options.Headed {
		// The in-process GPU thread sets this as it starts. Were it new, the C library would move the
		// environment while the main thread reads it, which now and then crashes the browser.
		env = []string{"VK_ICD_FILENAMES="}
	}
	// Its other temporary files then go with the profile. The path is relative because one of them is a socket, whose path must be short.
	return slices.Concat(env, os.Environ(), []string{"TMPDIR=."})
}

func arguments(profile string, options Options) []string {
	disabled := []string{
		// A page restored from this cache announces its tools out of order, and only the top frame's.
		"BackForwardCache",
		// These start a new renderer or frame host for each page load, which is most of a load's cost.
		"RenderDocument", "ProactivelySwapBrowsingInstance",
		// These hold input or tasks back until the next frame is painted.
		"PaintHolding", "DeferRendererTasksAfterInput",
		// This parses a script on another thread before looking whether it has been compiled already.
		"ScriptStreaming",
		"HttpsUpgrades", "Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication",
	}
	enabled := "WebMCP,NetworkServiceInProcess2" // a process less to start and to talk to
	if options.PortBoundCookies {
		enabled += ",EnablePortBoundCookies"
	}
	args := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile,
		"--enable-features=" + enabled, "--disable-features=" + strings.Join(disabled, ","),
		"--allow-pre-commit-input", "--disable-smooth-scrolling", "--window-size=1280,800", "--lang=en-US",
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--disable-hang-monitor",
		"--disable-popup-blocking", "--disable-prompt-on-repost", "--disable-dev-shm-usage",
		"--no-first-run", "--no-default-browser-check", "--no-startup-window", "--disable-default-apps",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-breakpad",
		"--disable-field-trial-config", "--password-store=basic", "--use-mock-keychain", "--mute-audio",
		"--js-flags=--min-semi-space-size=16", // fewer collections as each page starts
	}
	if !options.Headed {
		args = append(args, "--headless", "--disable-gpu", "--in-process-gpu", "--hide-scrollbars")
	}
	if options.InsecureTLS {
		args = append(args, "--ignore-certificate-errors")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root otherwise
	}
	return args
}
