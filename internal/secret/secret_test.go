package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"testing"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/internal/secret"
)

func TestRedact(t *testing.T) {
	var secrets secret.Set
	secrets.Add("correct horse", "horse battery", "abc", "", `a "wörd" <😀>`)
	secrets.Learn(`{"user": "someone", "newPassword": "p\"w-123456"}`)
	secrets.Learn("/reset?page=2&access_token=t%2F0123456")
	for text, masked := range map[string]string{
		"a correct horse battery!":       "a [redacted]!",
		"cut: correct ho…":               "cut: [redacted]…",
		"abc, abcdef":                    "[redacted], abcdef",
		`someone, p"w-123456`:            "someone, [redacted]",
		"page 2, t/0123456":              "page 2, [redacted]",
		`a \"w\u00f6rd\" <\ud83d\ude00>`: "[redacted]",
		`a \\\"wörd\\\" <😀>`:             "[redacted]",
		"correct":                        "correct",
	} {
		NewWithT(t).Expect(secrets.Redact(text)).To(Equal(masked))
	}
}

func TestEncodedForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z]{4}[ -~é]{4,20}[A-Z]{4}`).Draw(t, "secret")
		user := rapid.StringMatching(`[a-z]{0,5}`).Draw(t, "user")
		var secrets secret.Set
		secrets.Add(value)
		quoted, _ := json.Marshal(value)
		for _, text := range []string{value, string(quoted), url.QueryEscape(value), base64.StdEncoding.EncodeToString([]byte(user + ":" + value))} {
			left := len(secrets.Redact(text)) - len(secret.Mask)
			NewWithT(t).Expect(left).To(BeNumerically("<=", 13), "only what surrounds the secret may be left of %s", text)
			NewWithT(t).Expect(secrets.Redact(text)).To(ContainSubstring(secret.Mask))
		}
	})
}
