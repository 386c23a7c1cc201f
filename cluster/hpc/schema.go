package hpc

import (
	_ "embed"
	"strings"
)

// A test writes the schema from the Go types, and fails if it is out of date.
//
//go:embed schema.json
var schemaText string

// Schema returns the JSON Schema of a config file, for editors. Any value may
// be a variable or an include, and numbers and booleans may be quoted.
func Schema() ([]byte, error) { return []byte(strings.TrimSpace(schemaText)), nil }
