package apimodel

import (
	_ "embed"
	"strings"
)

// A test writes the schema from the Go types, and fails if it is out of date.
//
//go:embed schema.json
var schemaText string

// Schema returns the JSON Schema of an API model, for editors. It allows
// further fields, because [Parse] takes other spellings and only warns of the rest.
func Schema() ([]byte, error) { return []byte(strings.TrimSpace(schemaText)), nil }
