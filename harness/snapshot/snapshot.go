// Package snapshot keeps the descriptions, schemas and annotations of an app's tools in a file,
// and says how a tool has changed from it.
package snapshot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

// Version is the format version of a snapshot file.
const Version = 1

// Snapshot is a snapshot file.
type Snapshot struct {
	Version int `json:"version"`
	// Tools holds definitions by place ("PAGE/ROLE"), then by the tool's name. A tool that looks
	// different at different times in one place has several.
	Tools map[string]map[string][]Definition `json:"tools"`
}

// Definition is what an agent is told about a tool.
type Definition struct {
	Description string          `json:"description"`
	InputSchema any             `json:"inputSchema,omitempty"`
	Annotations map[string]bool `json:"annotations,omitempty"`
}

// PathFor names the snapshot that belongs to a contract file.
func PathFor(contract string) string {
	return strings.TrimSuffix(contract, filepath.Ext(contract)) + ".snapshot.json"
}

// Parse reads a snapshot file.
func Parse(data []byte) (*Snapshot, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var s Snapshot
	if err := decoder.Decode(&s); err != nil {
		return nil, fmt.Errorf("not a snapshot: %w", err)
	}
	if s.Version != Version {
		return nil, fmt.Errorf("a snapshot of format version %d, and this release reads version %d", s.Version, Version)
	}
	return &s, nil
}

// Encode gives the text of the file.
func (s *Snapshot) Encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(s)
	return text.Bytes(), err
}
