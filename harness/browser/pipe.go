package browser

import (
	"bufio"
	"os"
	"sync"
	"time"
)

// pipe carries the protocol over a pair of inherited pipes. Unlike a debugging port it is open to
// no other process, and the browser exits by itself when our end closes.
type pipe struct {
	sending  sync.Mutex
	commands *os.File
	messages *os.File
	reader   *bufio.Reader
}

// openPipe returns our end, and the two files that the browser reads from and writes to.
func openPipe() (ours *pipe, browserIn, browserOut *os.File, err error) {
	browserIn, commands, err := os.Pipe()
	if err != nil {
		return nil, nil, nil, err
	}
	messages, browserOut, err := os.Pipe()
	if err != nil {
		return nil, nil, nil, err
	}
	return &pipe{commands: commands, messages: messages, reader: bufio.NewReaderSize(messages, 1<<16)}, browserIn, browserOut, nil
}

func (p *pipe) Send(message []byte) error {
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.commands.SetWriteDeadline(time.Now().Add(replyTimeout)) // Windows has none for pipes
	_, err := p.commands.Write(append(message, 0))
	return err
}

func (p *pipe) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p *pipe) close() {
	_ = p.commands.Close()
	_ = p.messages.Close()
}
