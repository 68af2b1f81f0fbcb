package sample_test

import (
	"encoding/json"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/webmcptest/webmcptest/internal/match"
	"github.com/webmcptest/webmcptest/internal/sample"
)

type object = map[string]any

var now = time.Date(2026, 10, 14, 0, 0, 0, 0, time.UTC)

// satisfiable draws a schema that some value meets.
func satisfiable(t *rapid.T, depth int) object {
	kinds := []string{"boolean", "enum", "integer", "number", "string", "pattern", "format", "nullable", "array", "object"}
	if depth == 0 {
		kinds = kinds[:len(kinds)-3]
	}
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	size := rapid.IntRange(0, 8).Draw(t, "size")
	switch kind := pick(kinds...); kind {
	case "enum":
		return object{"type": "string", "enum": []string{"", "red", "green"}}
	case "integer", "number":
		low := float64(rapid.IntRange(-20, 20).Draw(t, "quarters")) / 4
		schema, width := object{"type": kind}, 0.25
		if kind == "integer" {
			schema["multipleOf"], width = size+1, float64(size)+1.5
		}
		schema[pick("minimum", "exclusiveMinimum", "x-low")] = low
		schema[pick("maximum", "exclusiveMaximum", "x-high")] = low + width
		return schema
	case "string":
		return object{"type": "string", "minLength": size, "maxLength": size + 2, "description": pick("", "A city (e.g. Paris).")}
	case "pattern":
		return object{"type": "string", "pattern": pick(`^[A-Z]{3}$`, `^\d{4}-\d{2}-\d{2}$`, `^(AM|PM) [^a-z]+$`, `^ORD-\w*\.x?$`)}
	case "format":
		return object{"type": "string", "format": pick("date", "date-time", "time", "email", "uri", "uuid")}
	case "nullable":
		return object{"anyOf": []any{object{"type": "null"}, satisfiable(t, depth-1)}}
	case "array":
		return object{"type": "array", "minItems": size % 3, "items": satisfiable(t, depth-1)}
	case "object":
		return objectSchema(t, depth-1)
	}
	return object{"type": "boolean"}
}

func objectSchema(t *rapid.T, depth int) object {
	properties, required := object{}, []string{}
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "startDate", "email"}), 1, 3, rapid.ID).Draw(t, "names") {
		if properties[name] = satisfiable(t, depth); rapid.Bool().Draw(t, "required") {
			required = append(required, name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

// nonsense draws JSON made of a schema's keywords, in any arrangement.
func nonsense(t *rapid.T, depth int) any {
	if depth == 0 || rapid.IntRange(0, 2).Draw(t, "leaf") == 0 {
		return rapid.SampledFrom([]any{nil, true, -1, 0, 1e300, "string", "array", "integer", "#/properties", "(", []any{"a"}, []any{object{}}}).Draw(t, "value")
	}
	keys := rapid.SampledFrom([]string{"type", "properties", "a", "required", "items", "$ref", "anyOf", "enum", "pattern", "minLength", "maxLength", "minItems", "minimum", "multipleOf"})
	value := object{}
	for _, key := range rapid.SliceOfN(keys, 1, 5).Draw(t, "keys") {
		value[key] = nonsense(t, depth-1)
	}
	return value
}

func parse(g Gomega, schema any) (sample.Schema, []byte) {
	text, err := json.Marshal(schema)
	g.Expect(err).NotTo(HaveOccurred())
	return sample.Parse(text, now), text
}

func validator(g Gomega, text []byte) *jsonschema.Schema {
	decoded, err := match.Decode(text)
	g.Expect(err).NotTo(HaveOccurred())
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	g.Expect(compiler.AddResource("urn:test", decoded)).To(Succeed())
	return compiler.MustCompile("urn:test")
}

func taking(property any) sample.Schema {
	schema, _ := parse(Default, object{"type": "object", "properties": object{"a": property}, "required": []string{"a"}})
	return schema
}

var _ = Describe("derived input", func() {
	It("meets the schema when valid, breaks it when invalid, and is the same each time", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g := NewWithT(t)
			schema, text := parse(g, objectSchema(t, 2))
			judge, invalids := validator(g, text), schema.Invalids()
			g.Expect(schema.Problem()).To(Succeed())
			g.Expect(judge.Validate(schema.Valid())).To(Succeed(), "%s", text)
			g.Expect(judge.Validate(schema.Full())).To(Succeed(), "%s", text)
			g.Expect(invalids).To(And(Not(BeEmpty()), Equal(schema.Invalids())))
			for _, invalid := range invalids {
				g.Expect(judge.Validate(invalid.Input)).NotTo(Succeed(), invalid.Flaw)
			}
		})
	})

	It("is JSON, whatever a page gives as its schema", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			schema := taking(nonsense(t, 3))
			_, err := json.Marshal([]any{schema.Full(), schema.Invalids(), schema.Parameters()})
			NewWithT(t).Expect(err).NotTo(HaveOccurred())
		})
	})

	It("has a wrong item for an array", func() {
		Expect(taking(object{"type": "array", "items": object{"enum": []string{"gym"}}}).Invalids()).To(
			ContainElement(sample.Invalid{Flaw: "a has an item that is outside its enum", Input: object{"a": []any{"not-in-the-enum"}}}))
	})

	DescribeTable("takes a description's example",
		func(description, expected string) {
			Expect(taking(object{"type": "string", "description": description}).Valid()).To(HaveKeyWithValue("a", expected))
		},
		Entry(nil, "The start (e.g., '14:00').", "14:00"),
		Entry(nil, `A city, such as "New York"`, "New York"),
		Entry(nil, "A genre (e.g. horror, action).", "horror"),
		Entry(nil, "Anything, for example a word that you like.", "sample"),
	)
})
