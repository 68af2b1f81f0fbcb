package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// byToolID rewrites a browser's messages into the newer protocol, in which only an id says which
// tool is removed or called.
type byToolID struct {
	cdp.WebSocketable
	mu sync.Mutex
	// names holds each id's name, and ids the newest id of each frame and name.
	names, ids map[any]any
}

func (b *byToolID) Read() ([]byte, error) {
	message, err := b.WebSocketable.Read()
	return b.rewrite(message, func(method string, params map[string]any) {
		tools, _ := params["tools"].([]any)
		for _, each := range tools {
			tool := each.(map[string]any)
			key := fmt.Sprint(tool["frameId"], tool["name"])
			if method == "WebMCP.toolsAdded" {
				b.ids[key] = fmt.Sprint("tool-", len(b.names))
				b.names[b.ids[key]] = tool["name"]
			} else {
				delete(tool, "name")
			}
			tool["toolId"] = b.ids[key]
		}
		delete(params, "toolName")
	}), err
}

func (b *byToolID) Send(message []byte) error {
	return b.WebSocketable.Send(b.rewrite(message, func(method string, params map[string]any) {
		if method == "WebMCP.invokeTool" {
			params["toolName"] = b.names[params["toolId"]]
			delete(params, "toolId")
		}
	}))
}

func (b *byToolID) rewrite(message []byte, change func(method string, params map[string]any)) []byte {
	var fields map[string]any
	_ = json.Unmarshal(message, &fields)
	method, _ := fields["method"].(string)
	params, _ := fields["params"].(map[string]any)
	if !strings.HasPrefix(method, "WebMCP.") {
		return message
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	change(method, params)
	rewritten, _ := json.Marshal(fields)
	return rewritten
}

var _ = ginkgo.It("lists, calls and forgets tools by toolId", func(ctx context.Context) {
	plain, err := Launch(ctx, Options{})
	Expect(err).NotTo(HaveOccurred())
	plain.Close()
	transport, running, err := startWithPipe(exec.Command(plain.Path, arguments(ginkgo.GinkgoT().TempDir(), Options{})...))
	Expect(err).NotTo(HaveOccurred())
	b := newBrowser(&byToolID{WebSocketable: transport, names: map[any]any{}, ids: map[any]any{}}, plain.Path, func() { running.Kill(); transport.close() })
	ginkgo.DeferCleanup(b.Close)
	Expect(b.prove(ctx)).To(Succeed())

	site := httptest.NewServer(http.FileServer(http.Dir("../../fixtures/shapes")))
	ginkgo.DeferCleanup(site.Close)
	person, err := b.NewContext(ctx, Settings{Timeouts: contract.DefaultTimeouts()})
	Expect(err).NotTo(HaveOccurred())
	tab, err := person.NewTab(ctx)
	Expect(err).NotTo(HaveOccurred())
	settled := func() []Tool {
		Expect(tab.Settle(ctx)).Error().NotTo(HaveOccurred())
		return tab.Tools()
	}
	call := func(tool Tool) string {
		Expect(tool.id).NotTo(BeEmpty())
		started, err := tab.Invoke(ctx, tool, nil)
		Expect(err).NotTo(HaveOccurred())
		answer, err := started.Await(ctx, time.Minute)
		Expect(err).NotTo(HaveOccurred())
		return string(answer.Output)
	}

	Expect(tab.Visit(ctx, site.URL+"/moving.html")).To(Succeed())
	Expect(settled()).To(HaveLen(3))
	Expect(call(settled()[2])).To(Equal(`"done"`))
	Expect(settled()).To(HaveExactElements(HaveField("Name", "go_later"), HaveField("Name", "go_now")))

	Expect(tab.Visit(ctx, site.URL+"/strict.html")).To(Succeed())
	Expect(settled()).To(HaveLen(1))
	Expect(call(settled()[0])).To(Equal(`"second"`))
})
