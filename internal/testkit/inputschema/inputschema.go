// Package inputschema makes the JSON Schema of an input file from its Go types.
// Tests do that, and programs embed the result, so that they need not link the generator.
package inputschema

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/invopop/jsonschema"
)

// Reflect returns the schema of the struct that root points to. The comments of
// the fields in source, the name of the Go file that declares the types, become its
// descriptions, and enums lists the values of string types. The schema allows
// further keys, because the readers only warn of them.
func Reflect(t *testing.T, root any, title, source string, enums map[reflect.Type][]any) *jsonschema.Schema {
	t.Helper()
	comments, err := fieldComments(source)
	if err != nil {
		t.Fatal(err)
	}
	reflector := jsonschema.Reflector{
		Anonymous:                  true,
		ExpandedStruct:             true,
		AllowAdditionalProperties:  true,
		RequiredFromJSONSchemaTags: true,
		LookupComment:              func(t reflect.Type, field string) string { return comments[t.Name()+"."+field] },
		Mapper: func(t reflect.Type) *jsonschema.Schema {
			if values := enums[t]; values != nil {
				return &jsonschema.Schema{Type: "string", Enum: values}
			}
			return nil
		},
	}
	schema := reflector.Reflect(root)
	schema.Title = title
	return schema
}

// Expect checks that the file schema.json holds the schema. With ARMSMITH_UPDATE=1 it rewrites the file first.
func Expect(t *testing.T, schema *jsonschema.Schema) {
	t.Helper()
	const file = "schema.json"
	fresh, err := json.MarshalIndent(schema, "", "  ")
	if fresh = append(fresh, '\n'); err == nil && os.Getenv("ARMSMITH_UPDATE") == "1" {
		err = os.WriteFile(file, fresh, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile(file)
	if diff := cmp.Diff(string(fresh), string(committed)); diff != "" || err != nil {
		t.Errorf("%s is out of date (%v); run the test with ARMSMITH_UPDATE=1 (-want +got):\n%s", file, err, diff)
	}
}

// fieldComments returns the comment of each "Type.Field".
// A field without a comment shares the one before it.
func fieldComments(source string) (map[string]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("read the comments of the fields: %w", err)
	}
	comments := make(map[string]string)
	var typeName, comment string
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			typeName = node.Name.Name
		case *ast.Field:
			if node.Doc != nil {
				comment = strings.Join(strings.Fields(node.Doc.Text()), " ")
			}
			for _, name := range node.Names {
				comments[typeName+"."+name.Name] = comment
			}
		}
	}
	return comments, nil
}
