package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// clockScriptID is the clock script's identifier in a new session, where it follows the probe.
const clockScriptID = "2"

// startClock has the pinned clock begin at its instant now.
func (c *Context) startClock() {
	c.clockOffset.Store(c.settings.Clock.Now.UnixMilli() - time.Now().UnixMilli())
}

func (c *Context) clockScript() proto.Request {
	return proto.PageAddScriptToEvaluateOnNewDocument{Source: fmt.Sprintf(`this[Symbol.for("webmcptest")].pinClock(%d)`, c.clockOffset.Load())}
}

// clockCommands pin a new session's clock and time zone.
func (c *Context) clockCommands() (commands []proto.Request) {
	if !c.settings.Clock.Now.IsZero() {
		commands = append(commands, c.clockScript())
	}
	if zone := c.settings.Clock.TimeZone; zone != "" {
		commands = append(commands, proto.EmulationSetTimezoneOverride{TimezoneID: zone})
	}
	return commands
}

// RestartClock sets a pinned clock back to its instant, for the pages that the tab loads from now on.
func (t *Tab) RestartClock(ctx context.Context) error {
	if t.context.settings.Clock.Now.IsZero() {
		return nil
	}
	t.context.startClock()
	if err := t.page.call(ctx, proto.PageRemoveScriptToEvaluateOnNewDocument{Identifier: t.clockScript}, nil); err != nil {
		return err
	}
	var added proto.PageAddScriptToEvaluateOnNewDocumentResult
	err := t.page.call(ctx, t.context.clockScript(), &added)
	t.clockScript = added.Identifier
	return err
}
