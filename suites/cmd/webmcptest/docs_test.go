package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/internal/fixturetest"
)

const projectRoot = "../../.."

var (
	fenced   = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	inline   = regexp.MustCompile("`([^`\n]+)`")
	word     = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	link     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	makeGoal = regexp.MustCompile(`^make ([a-z-]+)`)
)

// eachPage tests every page of the manual.
func eachPage(t *testing.T, test func(g *WithT, path, text string)) {
	pages, _ := filepath.Glob(projectRoot + "/docs/*.md")
	NewWithT(t).Expect(pages).NotTo(BeEmpty())
	for _, path := range append(pages, projectRoot+"/README.md", projectRoot+"/CONTRIBUTING.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { test(NewWithT(t), path, read(NewWithT(t), path)) })
	}
}

func read(g *WithT, path string) string {
	data, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func blocks(text, language string) (found []string) {
	for _, block := range fenced.FindAllStringSubmatch(text, -1) {
		if block[1] == language {
			found = append(found, block[2])
		}
	}
	return found
}

// commands lists a page's shell lines and inline code, without comments and redirections.
func commands(text string) []string {
	lines := strings.Split(strings.Join(blocks(text, "sh"), ""), "\n")
	for _, code := range inline.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		lines = append(lines, code[1])
	}
	for i := range lines {
		lines[i] = regexp.MustCompile(`^(\w+=\S+ +)+| +[#>] .*`).ReplaceAllString(lines[i], "")
	}
	return lines
}

func arguments(command string) (args []string) {
	for _, each := range word.FindAllString(command, -1)[1:] {
		args = append(args, strings.Trim(each, `'"`))
	}
	return args
}

// A block that has no version continues the page's last contract, or else the smallest one.
func TestTheDocsContractsLoad(t *testing.T) {
	const smallest = "version: 1\napp: {url: 'http://localhost:3000'}\njourneys:\n  j:\n    steps:\n    - visit: /\n"
	dir := t.TempDir()
	NewWithT(t).Expect(os.CopyFS(dir, os.DirFS("testdata/docs"))).To(Succeed())
	eachPage(t, func(g *WithT, _, text string) {
		whole := smallest
		for _, block := range blocks(text, "yaml") {
			switch {
			case strings.HasPrefix(block, "- uses:"):
				continue // a GitHub workflow
			case strings.HasPrefix(block, "version:"):
				whole = block
			case strings.HasPrefix(block, "expect:"):
				whole = smallest + "    - call: tool\n      " + strings.ReplaceAll(strings.TrimSpace(block), "\n", "\n      ") + "\n"
			case strings.HasPrefix(block, "roles:"):
				whole = smallest + block
			default:
				whole += block
			}
			c, err := contract.Parse(filepath.Join(dir, "app", "webmcp.yaml"), []byte(whole))
			g.Expect(err).NotTo(HaveOccurred(), whole)
			g.Expect(planFor(c).Select(nil, nil)).To(Succeed(), whole)
		}
	})
}

func TestTheDocsCommandsExist(t *testing.T) {
	makefile := read(NewWithT(t), projectRoot+"/Makefile")
	eachPage(t, func(g *WithT, _, text string) {
		for _, command := range commands(text) {
			if goal := makeGoal.FindStringSubmatch(command); goal != nil {
				g.Expect(makefile).To(ContainSubstring("\n" + goal[1] + ":"))
			}
			if !strings.HasPrefix(command, "webmcptest ") || strings.HasSuffix(command, "--help") || strings.HasSuffix(command, "--version") {
				continue
			}
			cmd, args, err := rootCommand().Find(arguments(command))
			g.Expect(err).NotTo(HaveOccurred(), command)
			g.Expect(cmd.ParseFlags(args)).To(Succeed(), command)
			g.Expect(cmd.ValidateFlagGroups()).To(Succeed(), command)
			if len(args) > 0 { // otherwise the text only names the command
				g.Expect(cmd.ValidateArgs(cmd.Flags().Args())).To(Succeed(), command)
			}
			if fault := cmd.Flags().Lookup("fault"); fault != nil && fault.Changed && fault.Value.String() != "NAME" {
				g.Expect(read(g, projectRoot+"/docs/faults.md")).To(ContainSubstring("| `" + fault.Value.String() + "` |"))
			}
		}
	})
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(g *WithT, path, text string) {
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			g.Expect(target).To(BeAnExistingFile())
			if found[2] == "" {
				continue
			}
			var anchors []string
			for _, title := range heading.FindAllStringSubmatch(read(g, target), -1) {
				anchors = append(anchors, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			g.Expect(anchors).To(ContainElement(found[2]), found[0])
		}
	})
}

func TestTheReadmeWorksAsWritten(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	shop := httptest.NewServer(http.FileServer(http.Dir(fixturetest.Dir("shop"))))
	defer shop.Close()
	readme := strings.ReplaceAll(read(g, projectRoot+"/README.md"), "http://localhost:3000", shop.URL)
	run := func(command string) {
		cmd := exec.Command("webmcptest", arguments(command)...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		g.Expect(err).NotTo(HaveOccurred(), "%s\n%s", command, output)
	}
	for _, command := range commands(readme) {
		if strings.HasPrefix(command, "webmcptest ") {
			run(command)
		}
	}
	g.Expect(filepath.Join(dir, "webmcp-results", "report.html")).To(BeAnExistingFile())
	g.Expect(os.WriteFile(filepath.Join(dir, defaultContract), []byte(blocks(readme, "yaml")[0]), 0o644)).To(Succeed())
	run("webmcptest run")
}
