package contract

import (
	"iter"
	"strings"
)

type nodeKind int

const (
	scalarNode nodeKind = iota
	listNode
	mapNode
)

// A node is a YAML value with its aliases and merge keys resolved.
//
// Its methods accept nil and nodes of the wrong kind, and then find nothing. Reading can so go on
// past a mistake that the schema reports, and every problem comes out at once.
type node struct {
	Position
	kind nodeKind

	// A scalar has its text as typed and the JSON value which that stands for.
	text   string
	scalar any

	items []*node

	keys   []*node
	values map[string]*node

	// size and depth measure the node with its aliases expanded.
	size, depth int
}

func (n *node) isMap() bool { return n != nil && n.kind == mapNode }

func (n *node) isList() bool { return n != nil && n.kind == listNode }

func (n *node) isNull() bool { return n != nil && n.kind == scalarNode && n.scalar == nil }

func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	return n.values[key]
}

// key gives the node of a key itself, or n if it has no such key.
func (n *node) key(name string) *node {
	for key := range n.entries() {
		if key.text == name {
			return key
		}
	}
	return n
}

// entries yields keys and values in the order of the file.
func (n *node) entries() iter.Seq2[*node, *node] {
	return func(yield func(key, value *node) bool) {
		if n == nil {
			return
		}
		for _, key := range n.keys {
			if !yield(key, n.values[key.text]) {
				return
			}
		}
	}
}

func (n *node) names() []string {
	var names []string
	for key := range n.entries() {
		names = append(names, key.text)
	}
	return names
}

// list gives the items of a list, and takes anything else for a list of one.
func (n *node) list() []*node {
	switch {
	case n == nil || n.isNull():
		return nil
	case n.kind == listNode:
		return n.items
	}
	return []*node{n}
}

// str gives a scalar as it was typed, so that 007 and 1.10 keep their digits.
func (n *node) str() string {
	if n == nil || n.scalar == nil {
		return ""
	}
	return n.text
}

func (n *node) strs() []string {
	var texts []string
	for _, item := range n.list() {
		texts = append(texts, item.str())
	}
	return texts
}

// boolean also reads the words that older YAML takes for true and false.
func (n *node) boolean() (value, ok bool) {
	switch strings.ToLower(n.str()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// value gives a fresh JSON value.
func (n *node) value() any {
	switch {
	case n == nil:
		return nil
	case n.kind == listNode:
		list := make([]any, len(n.items))
		for i, item := range n.items {
			list[i] = item.value()
		}
		return list
	case n.kind == mapNode:
		object := make(map[string]any, len(n.keys))
		for key, value := range n.entries() {
			object[key.text] = value.value()
		}
		return object
	}
	return n.scalar
}

// walk visits n and every value inside it.
func (n *node) walk(visit func(*node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.items {
		item.walk(visit)
	}
	for _, value := range n.entries() {
		value.walk(visit)
	}
}
