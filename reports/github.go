package reports

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/internal/english"
)

// These keep a step summary under the 1 MiB beyond which GitHub drops it.
const (
	summaryCauses = 30
	blockLimit    = 4000
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	punctuation     = regexp.MustCompile(`[[:punct:]]`)
	backticks       = regexp.MustCompile("`+")
)

// Announce does nothing unless GITHUB_ACTIONS is "true". Then it writes an annotation for each cause
// to w, and appends a summary to the file that GITHUB_STEP_SUMMARY names.
func Announce(w io.Writer, r *result.Report) error {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	failures, warnings := failureCauses(r), warningCauses(r)
	var text strings.Builder
	if shortfall(r) != "" {
		text.WriteString("::error title=webmcptest::" + commandData.Replace(shorten(explainShortfall(r), blockLimit)) + "\n")
	}
	for _, c := range failures {
		text.WriteString(annotation("error", c))
	}
	for _, c := range warnings {
		text.WriteString(annotation("warning", c))
	}
	_, err := io.WriteString(w, text.String())
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, appendFile(path, stepSummary(r, slices.Concat(failures, warnings))))
	}
	if err != nil {
		return fmt.Errorf("reporting to GitHub Actions: %w", err)
	}
	return nil
}

func annotation(level string, c cause) string {
	properties := "title=" + commandProperty.Replace(inert(c.ID))
	if c.Source != nil {
		if path, inside := repositoryPath(c.Source.File); inside {
			properties = fmt.Sprintf("file=%s,line=%d,%s", commandProperty.Replace(inert(path)), c.Source.Line, properties)
		}
	}
	return "::" + level + " " + properties + "::" + commandData.Replace(shorten(strings.TrimSpace(c.explain()), blockLimit)) + "\n"
}

func stepSummary(r *result.Report, causes []cause) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\n## webmcptest: %s\n\n", markdown(string(r.Verdict)))
	if names := profiles(r); len(names) > 0 {
		text.WriteString("| Profile | Verdict |\n|---|---|\n")
		for _, profile := range names {
			fmt.Fprintf(&text, "| %s | %s |\n", markdown(profile), markdown(string(r.Profiles[profile])))
		}
		text.WriteString("\n")
	}
	plain := &Terminal{}
	text.WriteString(fenced(counts(r) + labelled("Incomplete:", strings.Join(caveats(r), "; ")) +
		labelled("Contract:", r.Run.Contract) + plain.circumstances(r) + plain.folded(r, result.Known)))
	for _, c := range causes[:min(summaryCauses, len(causes))] {
		text.WriteString(fenced(outcomeStyles[c.Outcome].label + " " + inert(c.ID) + "\n" + indented(c.explain())))
	}
	if rest := len(causes) - summaryCauses; rest > 0 {
		text.WriteString("See report.html for " + english.Count(rest, "more cause") + ".\n")
	}
	return text.String()
}

// markdown makes text that stays text within a line of Markdown.
func markdown(text string) string { return punctuation.ReplaceAllString(inert(text), `\$0`) }

// fenced makes a code block that nothing in the text can close.
func fenced(text string) string {
	text = shorten(strings.TrimSuffix(text, "\n"), blockLimit)
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence + "text\n" + text + "\n" + fence + "\n\n"
}

func appendFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
