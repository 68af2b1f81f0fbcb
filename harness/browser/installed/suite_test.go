package installed

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestInstalled(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Installed")
}
