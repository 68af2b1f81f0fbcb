package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"runtime"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestDist(t *testing.T) {
	t.Chdir("../..")
	RegisterFailHandler(Fail)
	RunSpecs(t, "Dist")
}

var _ = Describe("a release", func() {
	files := []file{{"program", 0o755, []byte("code")}}

	It("packs a runnable file with a fixed date in a tar", func() {
		packed, err := packTar("folder", files)
		Expect(err).NotTo(HaveOccurred())
		plain, err := gzip.NewReader(bytes.NewReader(packed))
		Expect(err).NotTo(HaveOccurred())
		archive := tar.NewReader(plain)
		Expect(archive.Next()).To(And(
			HaveField("Name", "folder/program"), HaveField("Mode", int64(0o755)), HaveField("ModTime", BeTemporally("==", packedAt))))
		Expect(io.ReadAll(archive)).To(BeEquivalentTo("code"))
	})

	It("packs a file with a fixed date in a zip", func() {
		packed, err := packZip("folder", files)
		Expect(err).NotTo(HaveOccurred())
		archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		Expect(err).NotTo(HaveOccurred())
		Expect(fs.ReadFile(archive, "folder/program")).To(BeEquivalentTo("code"))
		Expect(archive.File[0].Modified).To(BeTemporally("==", packedAt))
	})

	It("carries the licences of what is linked or embedded, and no others", func() {
		notices, err := target{runtime.GOOS, runtime.GOARCH}.notices()
		Expect(err).NotTo(HaveOccurred())
		Expect(string(notices)).To(And(
			MatchRegexp(`===== github.com/go-rod/rod v\S+: LICENSE =====`),
			MatchRegexp(`===== gopkg.in/yaml.v2 v\S+: NOTICE =====`),
			ContainSubstring("===== golang.org/x/sys "),
			ContainSubstring("Copyright (c) Meta Platforms"),
			Not(ContainSubstring("===== pgregory.net/rapid"))))
	})

	It("refuses a module with no licence", func() {
		dir := GinkgoT().TempDir()
		_, err := module{Path: "example.test/bare", Dir: dir}.notices([]string{dir})
		Expect(err).To(MatchError("the module example.test/bare has no licence file"))
	})

	It("has six targets unless told otherwise", func() {
		Expect(parseTargets(" ")).To(HaveLen(6))
		Expect(parseTargets("darwin/arm64")).To(ConsistOf(target{"darwin", "arm64"}))
	})

	It("refuses a bad target or version before building", func() {
		out := GinkgoT().TempDir()
		Expect(release("v1", "linux/amd64 macos/arm64", out)).To(MatchError(HavePrefix(`unknown target "macos/arm64"`)))
		Expect(release("v1/rc 2", "linux/amd64", out)).To(MatchError(HavePrefix(`the version "v1/rc 2"`)))
	})
})
