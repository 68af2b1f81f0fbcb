package database

import "context"

var (
	DockerClient    = dockerClient
	PublishAddress  = publishAddress
	OpenMySQLWriter = openMySQLWriter
)

// UseMySQLServer puts a running server in the place of the MySQL container.
func UseMySQLServer(address, password string) (restore func()) {
	d := dialects["mysql"]
	original := d.launch
	d.launch = func(context.Context, Config) (host, error) {
		return &mysqlHost{address: address, password: password, remove: func() error { return nil }}, nil
	}
	return func() { d.launch = original }
}
