package database

var (
	DockerClient   = dockerClient
	PublishAddress = publishAddress
)
