// Package textfile reads the files that people give us, however their editors saved them.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on a file's size in bytes, all far above real use.
const (
	MaxContract = 4 << 20
	MaxJSON     = 16 << 20
	MaxSQL      = 256 << 20
)

var unixLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Error says why a file's bytes are refused. Line is 0 if the whole file is at fault.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message)
}

// Read returns a file's text as Decode does. It reads no more than it takes to see that the file is over the limit.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
		return "", tooLarge(path, limit)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1)) // a pipe has no size
	if err != nil {
		return "", err
	}
	return Decode(path, data, limit)
}

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into text with no mark and with Unix line ends.
func Decode(path string, data []byte, limit int) (string, error) {
	if len(data) > limit {
		return "", tooLarge(path, limit)
	}
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	// NUL is valid UTF-8, but in a text file it means UTF-16 without its mark.
	text, _, hasNUL := strings.Cut(unixLineEnds.Replace(string(decoded)), "\x00")
	if err != nil || hasNUL {
		return "", &Error{path, 1 + strings.Count(text, "\n"), "the text is not UTF-8: save the file as UTF-8"}
	}
	return text, nil
}

func tooLarge(path string, limit int) error {
	return &Error{Path: path, Message: fmt.Sprintf("the file is larger than %d MiB", limit>>20)}
}
