package reports

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/webmcptest/webmcptest/harness/result"
)

// fill sets every field under v, with one item in each list and map.
func fill(v reflect.Value, name string) {
	if v.Type() == reflect.TypeFor[time.Time]() {
		v.Set(reflect.ValueOf(time.Date(2026, 10, 14, 19, 0, 0, 0, time.UTC)))
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), v.Type().Field(i).Name)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), name)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), name)
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item, name)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), item)
	case reflect.String:
		switch {
		case name == "Level":
			name = "must"
		case v.Type() != reflect.TypeFor[string]():
			name = "fail" // both an outcome and a verdict
		}
		v.SetString(name)
	case reflect.Interface:
		v.Set(reflect.ValueOf(json.Number("9007199254740993")))
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func fullReport() *result.Report {
	report := &result.Report{}
	fill(reflect.ValueOf(report).Elem(), "")
	return report
}

func readJSON(dir string) any {
	GinkgoHelper()
	data, err := os.ReadFile(filepath.Join(dir, jsonName))
	Expect(err).NotTo(HaveOccurred())
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	Expect(err).NotTo(HaveOccurred())
	return value
}

func written(r *result.Report) any {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(WriteFiles(dir, r)).To(Succeed())
	return readJSON(dir)
}

func expectSameFields(schema *jsonschema.Schema, value any) {
	if schema.Ref != nil {
		schema = schema.Ref
	}
	switch value := value.(type) {
	case []any:
		expectSameFields(schema.Items2020, value[0])
	case map[string]any:
		if item, isMap := schema.AdditionalProperties.(*jsonschema.Schema); isMap {
			expectSameFields(item, value["key"])
			return
		}
		Expect(slices.Sorted(maps.Keys(schema.Properties))).To(Equal(slices.Sorted(maps.Keys(value))), schema.Location)
		for name, field := range value {
			expectSameFields(schema.Properties[name], field)
		}
	}
}

var _ = Describe("The schema of report.json", func() {
	var schema *jsonschema.Schema
	BeforeEach(func() {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema))
		Expect(err).NotTo(HaveOccurred())
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		Expect(compiler.AddResource("report.schema.json", document)).To(Succeed())
		schema = compiler.MustCompile("report.schema.json")
	})

	It("accepts full, sparse and empty reports, and no unknown outcome", func() {
		for _, report := range []*result.Report{fullReport(), everyOutcome(false), saturated("a"), judged()} {
			Expect(schema.Validate(written(report))).To(Succeed())
		}
		Expect(schema.Validate(written(judged(result.Case{Outcome: "fine"})))).NotTo(Succeed())
	})

	It("lists the same fields as the Go types", func() {
		expectSameFields(schema, written(fullReport()))
	})

	// The file stands for the reports that people have kept, so it must never be made anew.
	It("still accepts a version 1 report, which is read without loss", func() {
		const dir = "testdata/version1"
		Expect(schema.Validate(readJSON(dir))).To(Succeed())
		report, err := Read(dir)
		Expect(err).NotTo(HaveOccurred())
		Expect(written(report)).To(Equal(readJSON(dir)))
	})
})
