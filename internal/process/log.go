package process

import (
	"strings"
	"sync"
)

const logLimit = 64 << 10

// Log keeps the last 64 KB written to it. It is safe for concurrent use, and
// its zero value is ready.
type Log struct {
	mu   sync.Mutex
	text []byte
}

// Write never fails.
func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = lastBytes(append(l.text, lastBytes(p)...))
	return len(p), nil
}

// String returns the kept text, without any character that the limit cut.
func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.ToValidUTF8(string(l.text), "")
}

func lastBytes(p []byte) []byte { return p[max(0, len(p)-logLimit):] }
