// Package demo joins the reference app to its contract, so that both run from one program.
package demo

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/webmcptest/webmcptest/fixtures"
	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/snapshot"
	workbench "github.com/webmcptest/webmcptest/reference-app"
)

// Config chooses a variant of the demo.
type Config struct {
	// Database is "postgres", "sqlite" or "auto" (the default): PostgreSQL if there is a Docker engine.
	Database string
	// Image is the PostgreSQL image.
	Image string
	// Fault is the name of one of [Faults] or [DeepFaults]. Without it the app is correct.
	Fault string
	// Entry is the way into an editor: "navigation" (the default), or "tools" on the lists.
	Entry string
}

// Load returns the reference contract, and sets options to serve the reference app in this process.
func Load(config Config, options *harness.Options) (*contract.Contract, error) {
	if err := workbench.CheckFault(config.Fault); err != nil {
		return nil, err
	}
	c, err := contractFor(config.Entry)
	if err != nil {
		return nil, err
	}
	c.Database.Engine, c.Database.Image = cmp.Or(config.Database, "auto"), config.Image
	if !slices.Contains([]string{"auto", "postgres", "sqlite"}, c.Database.Engine) {
		return nil, fmt.Errorf("unknown database %q: use auto, postgres or sqlite", config.Database)
	}
	options.Serve = func(ctx context.Context, databaseURL string) (http.Handler, error) {
		app, err := workbench.New(ctx, workbench.Config{
			DatabaseURL: databaseURL, Now: c.Clock.Now, ListTools: config.Entry == "tools", Fault: config.Fault,
		})
		if err != nil {
			return nil, err
		}
		return app, nil
	}
	return c, nil
}

func contractFor(entry string) (*contract.Contract, error) {
	switch entry {
	case "", "navigation":
		c, err := contract.Parse("fixtures/workbench/webmcp.yaml", fixtures.Workbench)
		if err == nil {
			c.Snapshot, err = snapshot.Parse(fixtures.WorkbenchSnapshot)
		}
		return c, err
	case "tools":
		return contract.Parse("fixtures/workbench/tools.yaml", fixtures.WorkbenchTools)
	}
	return nil, fmt.Errorf("unknown entry %q: use navigation or tools", entry)
}
