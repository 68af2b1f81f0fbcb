package contract

import "slices"

// Schema returns the JSON Schema of a contract file, for editors.
func Schema() []byte { return slices.Clone(schemaSource) }
