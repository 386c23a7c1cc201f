package clusterfile

import (
	_ "embed"
	"strings"
)

// A test writes the schema from the Go types, and fails if it is out of date.
//
//go:embed schema.json
var schemaText string

// Schema returns the JSON Schema of a [File].
func Schema() []byte { return []byte(strings.TrimSpace(schemaText)) }
