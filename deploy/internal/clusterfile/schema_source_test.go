package clusterfile

import (
	"reflect"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/armsmith-go/armsmith/internal/testkit/inputschema"
)

func TestTheEmbeddedSchemaIsCurrent(t *testing.T) {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, RequiredFromJSONSchemaTags: true, Mapper: scalarSchema}
	schema := reflector.Reflect(new(File))
	schema.Title = "HDInsight cluster"
	schema.Description = "The wanted state of one cluster, for armsmith hdinsight."
	schema.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	for _, name := range signInOptions() {
		schema.Properties.Set(name, &jsonschema.Schema{Description: "Ignored: the credential never comes from the file.", Deprecated: true})
	}
	inputschema.Expect(t, schema)
}

func scalarSchema(t reflect.Type) *jsonschema.Schema {
	anyOf := func(schemas ...*jsonschema.Schema) *jsonschema.Schema { return &jsonschema.Schema{AnyOf: schemas} }
	if t.Kind() == reflect.Pointer {
		return nil
	}
	switch zero := reflect.Zero(t).Interface().(type) {
	case loose:
		return anyOf(&jsonschema.Schema{Type: "string"}, &jsonschema.Schema{Type: "number"}, &jsonschema.Schema{Type: "boolean"})
	case toggle:
		return anyOf(&jsonschema.Schema{Type: "boolean"}, inAnyCase("true", "false", "yes", "no", "on", "off"))
	case count:
		return anyOf(&jsonschema.Schema{Type: "integer", Minimum: "0"}, &jsonschema.Schema{Type: "string", Pattern: "^[0-9]+$"})
	case enum:
		// The list is for an editor's completion, and the pattern is what is accepted.
		list := new(jsonschema.Schema)
		for _, choice := range zero.choices() {
			list.Enum = append(list.Enum, choice)
		}
		return anyOf(list, inAnyCase(zero.choices()...))
	default:
		return nil
	}
}

// inAnyCase spells out both cases, as JSON Schema's patterns have no flags.
func inAnyCase(words ...string) *jsonschema.Schema {
	var pattern strings.Builder
	for letter := range strings.SplitSeq(strings.ToLower(strings.Join(words, "|")), "") {
		if letter != "|" {
			letter = "[" + strings.ToUpper(letter) + letter + "]"
		}
		pattern.WriteString(letter)
	}
	return &jsonschema.Schema{Type: "string", Pattern: "^(" + pattern.String() + ")$"}
}
