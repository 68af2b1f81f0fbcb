// Package databasetest gives Ginkgo specs a PostgreSQL server. Such specs
// should carry the label "docker".
package databasetest

import (
	"cmp"
	"context"
	"os"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/database"
)

// RequireDocker skips the spec if there is no Docker engine, or fails it if
// WEBMCPTEST_REQUIRE_DOCKER is 1.
func RequireDocker() {
	ginkgo.GinkgoHelper()
	_, err := database.DockerEngine(context.Background())
	if err != nil && os.Getenv("WEBMCPTEST_REQUIRE_DOCKER") != "1" {
		ginkgo.Skip(err.Error())
	}
	gomega.Expect(err).NotTo(gomega.HaveOccurred(), "WEBMCPTEST_REQUIRE_DOCKER=1 asks for a Docker engine")
}

// Image is $WEBMCPTEST_POSTGRES_IMAGE, or postgres:17.
func Image() string { return cmp.Or(os.Getenv("WEBMCPTEST_POSTGRES_IMAGE"), "postgres:17") }

// Postgres calls RequireDocker, launches a server with the given set-up files,
// and removes it through DeferCleanup.
func Postgres(setup ...string) *database.Server {
	ginkgo.GinkgoHelper()
	RequireDocker()
	server, err := database.Launch(context.Background(), database.Config{Engine: "postgres", Image: Image(), Setup: setup})
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	ginkgo.DeferCleanup(server.Close)
	return server
}
