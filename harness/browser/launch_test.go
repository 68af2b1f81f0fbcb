package browser

import (
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAHeadlessBrowserStartsWithTheVariableThatItsGPUThreadSets(t *testing.T) {
	g := NewWithT(t)
	g.Expect(environment(Options{})).To(ContainElement("VK_ICD_FILENAMES="))

	t.Setenv("VK_ICD_FILENAMES", "own.json")
	cmd := exec.Cmd{Env: environment(Options{})}
	g.Expect(cmd.Environ()).To(And(ContainElement("VK_ICD_FILENAMES=own.json"), Not(ContainElement("VK_ICD_FILENAMES="))))
}
