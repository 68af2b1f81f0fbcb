package reports

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/webmcptest/webmcptest/harness/result"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// Code scanning refuses a result with no file, and an audit has no contract.
	noContract = "no-contract"
)

type object = map[string]any

// In a SARIF message "{0}" is a placeholder and "[text](target)" a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

// renderSARIF writes a result for each case that found or hit something.
func renderSARIF(w io.Writer, r *result.Report) error {
	rules, results, indexes, uri := []object{}, []object{}, map[string]int{}, remembered(sarifURI)
	for _, c := range append(runCases(r), r.Cases...) {
		level := sarifLevel(c.Outcome, r.Run.Strict)
		if level == "" {
			continue
		}
		if _, listed := indexes[c.Rule]; !listed {
			indexes[c.Rule] = len(rules)
			rules = append(rules, sarifRule(c, r.Rules[c.Rule]))
		}
		source := cmp.Or(c.Source, &result.Source{File: r.Run.Contract})
		c.Source = nil // the location says it
		each := object{
			"ruleId": inert(c.Rule), "ruleIndex": indexes[c.Rule], "level": level,
			"message": sarifText(inert(c.ID) + ": " + explain(c)),
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": uri(source.File)},
				"region":           object{"startLine": max(1, source.Line)},
			}}},
			"partialFingerprints": object{"case/v1": inert(c.ID)},
		}
		if c.Outcome == result.Known {
			each["suppressions"] = []object{{"kind": "external", "justification": Inert(c.Reason)}}
		}
		results = append(results, each)
	}
	driver := object{"name": program, "rules": rules}
	if r.Run.Program != "" {
		driver["version"] = r.Run.Program
	}
	return renderJSON(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": driver},
		"invocations": []object{{"executionSuccessful": shortfall(r) == ""}},
		"results":     results,
	}}})
}

func sarifLevel(outcome result.Outcome, strict bool) string {
	switch {
	case outcome.Fails(strict):
		return "error"
	case outcome == result.Warn:
		return "warning"
	case outcome == result.Known:
		return "note"
	}
	return ""
}

func sarifRule(c result.Case, rule result.Rule) object {
	level := "error"
	if rule.Level == "should" {
		level = "warning"
	}
	holds := cmp.Or(rule.Holds, c.Rule)
	return object{
		"id":                   inert(c.Rule),
		"shortDescription":     sarifText(shorten(holds, 1000)),
		"fullDescription":      sarifText(shorten(cmp.Or(rule.Why, holds), 1000)),
		"help":                 sarifText(cmp.Or(rule.Fix, holds) + "\n" + labelled("Source:", rule.Source)),
		"defaultConfiguration": object{"level": level},
		"properties":           object{"tags": []string{inert(cmp.Or(c.Profile, program))}},
	}
}

func sarifText(text string) object {
	return object{"text": sarifEscapes.Replace(Inert(strings.TrimSpace(text)))}
}

func sarifURI(file string) string {
	if file == "" {
		return noContract
	}
	if relative, inside := repositoryPath(file); inside {
		return (&url.URL{Path: relative}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(realPath(file)), "/")}).String()
}
