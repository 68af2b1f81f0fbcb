package htmlreport_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/result"
	"github.com/webmcptest/webmcptest/reports/htmlreport"
)

func TestHTMLReport(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "HTML report")
}

var (
	ctx      = context.Background()
	chromium *browser.Browser
)

var _ = BeforeSuite(func() {
	var err error
	chromium, err = browser.Launch(ctx, browser.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(chromium.Close)
})

func judged(r result.Report) *result.Report {
	r.Judge()
	return &r
}

func render(r *result.Report) string {
	GinkgoHelper()
	var html bytes.Buffer
	Expect(htmlreport.Render(&html, r)).To(Succeed())
	return html.String()
}

// page is a report in the browser.
type page struct{ *browser.Tab }

// open shows a report, and in the end checks that it fetched nothing and logged nothing.
func open(r *result.Report) page {
	GinkgoHelper()
	html := render(r)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, html)
	}))
	DeferCleanup(server.Close)
	visitor, err := chromium.NewContext(ctx, browser.Settings{Timeouts: contract.DefaultTimeouts()})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(visitor.Close)
	tab, err := visitor.NewTab(ctx)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() {
		Expect(tab.Console()).To(BeEmpty())
		Expect(requests.Load()).To(BeEquivalentTo(1))
	})
	p := page{tab}
	p.did(tab.Visit(ctx, server.URL))
	Expect(p.texts("#unscripted")).To(BeEmpty(), "the script stopped: %v", tab.Console())
	return p
}

func (p page) did(err error) {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	Expect(p.Settle(ctx)).To(BeFalse())
}

func (p page) click(selector string) {
	GinkgoHelper()
	p.did(p.Click(ctx, "css="+selector))
}

func (p page) press(keys ...string) {
	GinkgoHelper()
	for _, key := range keys {
		p.did(p.Press(ctx, key))
	}
}

func (p page) texts(selector string) (texts []string) {
	GinkgoHelper()
	elements, err := p.Find(ctx, "css="+selector)
	Expect(err).NotTo(HaveOccurred())
	for _, element := range elements {
		texts = append(texts, fmt.Sprint(element.Value))
	}
	return texts
}
