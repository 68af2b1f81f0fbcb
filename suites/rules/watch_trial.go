package rules

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"github.com/webmcptest/webmcptest/harness"
	"github.com/webmcptest/webmcptest/harness/app"
	"github.com/webmcptest/webmcptest/harness/browser"
)

var originTrialValid = harness.Rule{
	ID:     "origin-trial-valid",
	Level:  harness.Should,
	Holds:  "A WebMCP origin trial token, if present, names this origin and has not expired. On loopback it may name the deployed origin.",
	Why:    "Tests run with WebMCP switched on. Visitors depend on the token, and a bad one fails in silence.",
	Fix:    "Register a token for this exact origin, and renew it before it expires.",
	Source: "Chrome's guide to troubleshooting origin trials (developer.chrome.com/docs/web-platform/origin-trial-troubleshooting).",
	Needs:  "a page with an origin trial token",
	Watch: func(o *harness.Observed) (findings []harness.Finding, applies bool) {
		for _, document := range o.Documents {
			problem, anyValid := "", false
			for _, fact := range document.Facts {
				if fact.Kind != browser.Token {
					continue
				}
				if wrong, relevant := judgeToken(fact.Detail, document.URL, time.Now()); relevant {
					problem, anyValid, applies = cmp.Or(problem, wrong), anyValid || wrong == "", true
				}
			}
			if problem != "" && !anyValid {
				findings = append(findings, aboutFact(o, document, browser.Fact{}, "token", problem))
			}
		}
		return findings, applies
	},
}

// judgeToken reads a token without checking its signature. Tokens of other trials are not relevant.
func judgeToken(token, address string, now time.Time) (problem string, relevant bool) {
	const header = 1 + 64 + 4 // version, signature and length
	var claims struct {
		Origin, Feature           string
		Expiry                    int64
		IsSubdomain, IsThirdParty bool
	}
	raw, err := base64.StdEncoding.DecodeString(strings.TrimSpace(token))
	if err != nil || len(raw) <= header || json.Unmarshal(raw[header:], &claims) != nil {
		return "an origin trial token is malformed", true
	}
	page, _ := url.Parse(address)
	named, err := url.Parse(claims.Origin)
	if page == nil || err != nil || !strings.Contains(strings.ToLower(claims.Feature), "webmcp") {
		return "", false
	}
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	host := page.Hostname() == named.Hostname() || (claims.IsSubdomain && strings.HasSuffix(page.Hostname(), "."+named.Hostname()))
	localCopy := app.IsLoopback(page.Hostname()) && !app.IsLoopback(named.Hostname())
	expiry := time.Unix(claims.Expiry, 0).UTC()
	return cmp.Or(
		problemIf(expiry.Before(now), "the origin trial token expired on %s", expiry.Format(time.DateOnly)),
		problemIf(!claims.IsThirdParty && !localCopy && (!host || page.Scheme != named.Scheme || port(page) != port(named)),
			"the origin trial token is for %s, which is not this origin", claims.Origin),
	), true
}
