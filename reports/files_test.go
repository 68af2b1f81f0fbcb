package reports

import (
	"math"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/result"
)

var _ = Describe("The report files", func() {
	var dir string
	BeforeEach(func() { dir = GinkgoT().TempDir() })

	It("reads back what was written, in a new folder", func() {
		dir = filepath.Join(dir, "a", "b")
		report := judged(staleTool)
		Expect(WriteFiles(dir, report)).To(Succeed())
		Expect(Read(dir)).To(Equal(report))
	})

	It("replaces the last report and leaves other files", func() {
		Expect(os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644)).To(Succeed())
		Expect(WriteFiles(dir, judged(staleTool))).To(Succeed())
		Expect(WriteFiles(dir, judged())).To(Succeed())
		Expect(os.ReadFile(filepath.Join(dir, "report.json"))).To(ContainSubstring(`"cases": []`))
		Expect(os.ReadDir(dir)).To(HaveLen(5))
	})

	It("keeps the last report when the next cannot be encoded", func() {
		Expect(WriteFiles(dir, judged(staleTool))).To(Succeed())
		Expect(WriteFiles(dir, &result.Report{Seconds: math.NaN()})).To(MatchError(ContainSubstring("report.json")))
		Expect(Read(dir)).To(Equal(judged(staleTool)))
	})

	It("leaves no draft when the name is taken by a folder", func() {
		Expect(os.Mkdir(filepath.Join(dir, "report.json"), 0o755)).To(Succeed())
		Expect(WriteFiles(dir, judged())).To(MatchError(ContainSubstring("report.json")))
		Expect(os.ReadDir(dir)).To(HaveLen(4))
	})

	for _, f := range formats {
		It("keeps another program's "+f.name+", and writes the rest", func() {
			path := filepath.Join(dir, f.name)
			const theirs = `{"verdict": "webmcptest", "cases": ["<title>Notes on webmcptest</title>"]}`
			Expect(os.WriteFile(path, []byte(theirs), 0o644)).To(Succeed())
			Expect(WriteFiles(dir, judged())).To(MatchError(ContainSubstring(f.name + ": webmcptest did not write")))
			Expect(os.ReadFile(path)).To(BeEquivalentTo(theirs))
			Expect(os.ReadDir(dir)).To(HaveLen(4))
		})

		It("keeps a link named "+f.name, func() {
			elsewhere := GinkgoT().TempDir()
			Expect(WriteFiles(elsewhere, judged(staleTool))).To(Succeed())
			Expect(os.Symlink(filepath.Join(elsewhere, f.name), filepath.Join(dir, f.name))).To(Succeed())
			Expect(WriteFiles(dir, judged())).To(MatchError(ContainSubstring(f.name + ": webmcptest did not write")))
			Expect(os.Readlink(filepath.Join(dir, f.name))).To(HavePrefix(elsewhere))
			Expect(Read(elsewhere)).To(Equal(judged(staleTool)))
		})
	}

	It("says when there is none", func() {
		_, err := Read(dir)
		Expect(err).To(MatchError(os.ErrNotExist))
	})

	DescribeTable("refuses other content",
		func(content, message string) {
			Expect(os.WriteFile(filepath.Join(dir, "report.json"), []byte(content), 0o644)).To(Succeed())
			_, err := Read(dir)
			Expect(err).To(MatchError(ContainSubstring(message)))
		},
		Entry(nil, `{"version": 1,`, "report.json is not a webmcptest report"),
		Entry(nil, `{"version": 2, "cases": {}}`, "report.json has format version 2"),
	)
})
