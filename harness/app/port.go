package app

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"time"
)

// These ports lie below those that systems hand out by themselves, so no
// outgoing connection or other server gets one while the app is starting.
const (
	firstPort = 20000
	portCount = 12000
)

// reservePort finds a TCP port for an app. Every run holds the UDP port of the
// same number as its claim, which the system releases however the run ends.
func reservePort() (port int, release func(), err error) {
	const attempts = 200
	for range attempts {
		port = firstPort + rand.IntN(portCount)
		if release, err = claim(port); err == nil {
			return port, release, nil
		}
	}
	return 0, nil, fmt.Errorf("find a free port for the app: %w", err)
}

func claim(port int) (release func(), err error) {
	addresses := loopbackAddresses(port)
	lease, err := net.ListenPacket("udp", addresses[0])
	if err != nil {
		return nil, err
	}
	release = func() { _ = lease.Close() }
	for _, address := range addresses {
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			_ = conn.Close()
			release()
			return nil, fmt.Errorf("%s is in use", address)
		}
	}
	return release, nil
}

func loopbackAddresses(port int) []string {
	number := strconv.Itoa(port)
	return []string{net.JoinHostPort("127.0.0.1", number), net.JoinHostPort("::1", number)}
}
