package demo

import (
	"context"
	"fmt"
	"io"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/database"
)

// Serve runs the app of a loaded demo on a throwaway database until ctx ends, and tells out where.
func Serve(ctx context.Context, c *contract.Contract, options harness.Options, out io.Writer) error {
	server, err := database.Launch(ctx, database.Config{Engine: database.ResolveEngine(ctx, c.Database.Engine), Image: c.Database.Image})
	if err != nil {
		return err
	}
	defer server.Close()
	db, err := server.Create(ctx)
	if err != nil {
		return err
	}
	handler, err := options.Serve(ctx, db.URL())
	if err != nil {
		return err
	}
	defer handler.(io.Closer).Close()
	running, err := app.Start(ctx, app.Config{Handler: handler})
	if err != nil {
		return err
	}
	defer running.Stop()
	fmt.Fprintf(out, "Trip Workbench is at %s on %s.\nIts sign-in page lists the demo accounts. Press Ctrl-C to stop.\n", running.URL(), server.Describe())
	<-ctx.Done()
	return nil
}
