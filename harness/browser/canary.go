package browser

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// canaryURL is a secure origin that the tab answers by itself, so no socket is involved.
const canaryURL = "http://webmcptest.localhost/"

//go:embed scripts/canary.html
var canaryPage []byte

// prove registers and calls a tool on a page of our own. A browser without WebMCP accepts
// WebMCP.enable and reports nothing, which would otherwise read as "no tools".
func (b *Browser) prove(ctx context.Context) error {
	var version proto.BrowserGetVersionResult
	if err := b.root.call(ctx, proto.BrowserGetVersion{}, &version); err != nil {
		return err
	}
	b.Version = version.Product

	canary, err := b.NewContext(ctx, Settings{Timeouts: contract.DefaultTimeouts()})
	if err != nil {
		return err
	}
	defer canary.Close()
	tab, err := canary.NewTab(ctx)
	if err != nil {
		return err
	}
	if err := tab.showOwnPage(ctx, canaryURL, canaryPage); err != nil {
		return err
	}
	if _, err := tab.Settle(ctx); err != nil {
		return err
	}
	tools := tab.Tools()
	if len(tools) != 1 {
		return fmt.Errorf("%w: %s reported no tool on a page that registers one", ErrNoWebMCP, b.Version)
	}
	call, err := tab.Invoke(ctx, tools[0], map[string]any{"word": "alive"})
	if err != nil {
		return fmt.Errorf("%w: %s cannot call a tool: %w", ErrNoWebMCP, b.Version, err)
	}
	answer, err := call.Await(ctx, launchTimeout)
	if err == nil && string(answer.Output) != `"alive"` {
		err = fmt.Errorf("%w: %s did not deliver a tool's answer", ErrNoWebMCP, b.Version)
	}
	return err
}
