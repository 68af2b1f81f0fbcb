package yamltext_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestYamltext(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Yamltext")
}
