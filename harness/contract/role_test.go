package contract_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/contract"
)

var _ = DescribeTable("a storageState file that signs nobody in", func(name, text, says string) {
	dir := GinkgoT().TempDir()
	Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(Succeed())
	_, err := contract.Parse(filepath.Join(dir, "webmcp.yaml"), []byte("app: {static: .}\nroles: {r: {storageState: state.json}}\npages: {p: {path: /, tools: []}}"))
	Expect(err).To(BeAssignableToTypeOf(contract.Problems{}))
	Expect(err.Error()).To(And(ContainSubstring(says), Not(ContainSubstring("hunter2"))))
},
	Entry(nil, "other.json", "{}", "does not exist"),
	Entry(nil, "state.json", "", "is not JSON"),
	Entry(nil, "state.json", "{\r\n\"cookies\": hunter2}", "see its line 2"),
	Entry(nil, "state.json", `[{"name": "sid", "value": "hunter2"}]`, "not a Playwright storage state"),
	Entry(nil, "state.json", `{"cookies": [], "origins": []}`, "signs nobody in"),
)
