package textfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/internal/textfile"
)

func TestAnyWayOfSavingGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-z #:é€😀\n]*`).Draw(t, "text")
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end")
		saved, err := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
		g := NewWithT(t)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(textfile.Decode("a", []byte(saved), textfile.MaxJSON)).To(Equal(text))
	})
}

func TestOtherEncodingsAreRefusedWithTheirLine(t *testing.T) {
	for saved, place := range map[string]string{"a\r\ncaf\xe9\n": "f:2: ", "a\x00b\x00": "f:1: "} {
		NewWithT(t).Expect(textfile.Decode("f", []byte(saved), textfile.MaxJSON)).Error().To(MatchError(HavePrefix(place + "the text is not UTF-8")))
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	g, path := NewWithT(t), filepath.Join(t.TempDir(), "dump.sql")
	g.Expect(os.WriteFile(path, []byte(strings.Repeat(" ", 1<<20)), 0o644)).To(Succeed())
	g.Expect(textfile.Read(path, 1<<20)).To(HaveLen(1 << 20))
	g.Expect(os.Truncate(path, 1<<20+1)).To(Succeed())
	g.Expect(textfile.Read(path, 1<<20)).Error().To(MatchError(path + ": the file is larger than 1 MiB"))
}
