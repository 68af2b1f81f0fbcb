package contract

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// number is JSON's grammar, and ".5". What else YAML takes for a number (007, 0x1F, +1555…) stays text.
var number = regexp.MustCompile(`^-?((0|[1-9]\d*)(\.\d+)?|\.\d+)([eE][+-]?\d{1,3})?$`)

// readYAML gives the file's one document, or nil if it cannot be read.
func readYAML(source string, found *findings) *node {
	tokens := lexer.Tokenize(source)
	if !withinLimits(tokens, found) {
		return nil
	}
	checkLostText(tokens, found)
	// The parser stops at the first duplicate key, where converter reports them all.
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		explainSyntax(err, found)
		return nil
	}
	c := converter{findings: found, anchors: map[string]*node{}}
	var root *node
	for _, document := range file.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if root != nil {
			found.add(positionOf(document.Start), "a contract is one YAML document, but a second starts here")
			break
		}
		root = c.convert(document.Body)
	}
	if root == nil {
		found.add(Position{}, "the file is empty: a contract needs app, and pages or journeys")
	}
	if c.failed {
		return nil
	}
	return root
}

var (
	tabIndent      = regexp.MustCompile(`^[ -]*\t\s*[^#\s]`)
	noBreakSpace   = regexp.MustCompile(`^[ -]*([^\s#"':][^:]*:)?\x{a0}`)
	bracketsInFlow = regexp.MustCompile(`[{\[].*[:,]\s+[^\s"'\[{,]+\[`)
)

func explainSyntax(err error, found *findings) {
	at, message := Position{}, err.Error()
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		at, message = positionOf(syntax.GetToken()), syntax.GetMessage()
	}
	for i, line := range found.lines {
		if tabIndent.MatchString(line) {
			found.add(Position{i + 1, strings.IndexByte(line, '\t') + 1}, "this line is indented with a tab, which YAML forbids: use spaces")
		}
		if prefix := noBreakSpace.FindString(line); prefix != "" {
			found.add(Position{i + 1, utf8.RuneCountInString(prefix)}, "this is a no-break space, as in text copied from a web page: use an ordinary one")
		}
	}
	// Odd spaces or a stray # confuse the parser, whose own message would then mislead.
	if len(found.problems) > 0 {
		return
	}
	switch {
	case bracketsInFlow.MatchString(found.line(at.Line)):
		message += "; inside { } or [ ], text that holds a bracket needs quotes"
	case strings.Contains(message, "mapping value is not allowed"):
		message += `; check the indentation, and put text that holds ": " in quotes`
	}
	found.add(at, "invalid YAML: %s", message)
}

type converter struct {
	*findings
	anchors map[string]*node
	// failed means that the tree is incomplete, or too large to walk.
	failed bool
}

func (c *converter) convert(from ast.Node) *node {
	if from == nil {
		return &node{}
	}
	n := &node{Position: positionOf(from.GetToken())}
	switch from := from.(type) {
	case *ast.AnchorNode:
		n = c.convert(from.Value)
		c.anchors[from.Name.GetToken().Value] = n
	case *ast.AliasNode:
		return c.alias(n, from.Value.GetToken().Value)
	case *ast.TagNode:
		n = c.tagged(from)
	case *ast.MappingKeyNode:
		return c.convert(from.Value)
	case *ast.MappingNode:
		c.mapping(n, from.Values)
		if !from.IsFlowStyle && len(from.Values) > 0 {
			n.Position = positionOf(from.Values[0].Key.GetToken())
		}
	case *ast.MappingValueNode:
		c.mapping(n, []*ast.MappingValueNode{from})
	case *ast.SequenceNode:
		n.kind = listNode
		for _, item := range from.Values {
			n.items = append(n.items, c.adopt(n, c.convert(item)))
		}
	case *ast.LiteralNode:
		n.text, n.scalar = from.Value.Value, from.Value.Value
	default:
		n.text, n.scalar = from.GetToken().Value, scalarValue(from.GetToken())
	}
	return n
}

func scalarValue(t *token.Token) any {
	switch {
	case t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType:
		return t.Value
	case t.Type == token.NullType || t.Type == token.ImplicitNullType:
		return nil
	case t.Type == token.BoolType:
		return strings.EqualFold(t.Value, "true")
	case !number.MatchString(t.Value):
		return t.Value
	case strings.HasPrefix(strings.TrimPrefix(t.Value, "-"), "."):
		return json.Number(strings.Replace(t.Value, ".", "0.", 1))
	}
	return json.Number(t.Value)
}

func (c *converter) alias(empty *node, name string) *node {
	if anchored, ok := c.anchors[name]; ok {
		return anchored
	}
	var known []string
	for anchor := range c.anchors {
		known = append(known, anchor)
	}
	if strings.Contains(mask(c.line(empty.Line)), "*"+name) {
		c.unknown(empty.Position, "anchor", name, known)
	} else {
		c.add(empty.Position, "a value that starts with * needs quotes")
	}
	c.failed = true
	return empty
}

func (c *converter) tagged(from *ast.TagNode) *node {
	n := c.convert(from.Value)
	if from.Start.Value != "!!str" || n.kind != scalarNode {
		c.add(positionOf(from.Start), "a value that starts with ! needs quotes: the only YAML tag a contract takes is !!str")
		return n
	}
	return &node{Position: n.Position, text: n.text, scalar: n.text}
}

// adopt counts a child towards its parent's limits.
func (c *converter) adopt(parent, child *node) *node {
	parent.size = min(parent.size+child.size+1, maxValues+1)
	parent.depth = max(parent.depth, child.depth+1)
	switch {
	case c.failed:
	case parent.size > maxValues:
		c.add(parent.Position, "with its aliases expanded, the file holds more than %d values", maxValues)
		c.failed = true
	case parent.depth > maxDepth:
		c.add(parent.Position, tooDeep, maxDepth)
		c.failed = true
	}
	return child
}

// mapping lets a mapping's own keys win over merged ones, and earlier merges over later ones.
func (c *converter) mapping(n *node, entries []*ast.MappingValueNode) {
	n.kind, n.values = mapNode, make(map[string]*node, len(entries))
	ownLines := make(map[string]int, len(entries))
	put := func(key, value *node) {
		if n.values[key.text] == nil {
			n.keys = append(n.keys, key)
		}
		n.values[key.text] = c.adopt(n, value)
	}
	for _, entry := range entries {
		key, value := c.convert(entry.Key), c.convert(entry.Value)
		if first, seen := ownLines[key.text]; seen {
			c.add(key.Position, "duplicate key %q: it is already set on line %d", key.text, first)
			continue
		}
		ownLines[key.text] = key.Line
		switch {
		case key.kind != scalarNode:
			c.add(key.Position, "a key has to be text: put it in quotes")
		case entry.Key.Type() != ast.MergeKeyType:
			put(key, value)
		case !c.failed:
			for _, merged := range value.list() {
				if !merged.isMap() {
					c.add(key.Position, "<< merges a mapping or a list of mappings")
				}
				for key, value := range merged.entries() {
					if n.values[key.text] == nil {
						put(key, value)
					}
				}
			}
		}
	}
}
