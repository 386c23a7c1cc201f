package hpc

import (
	"reflect"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/armsmith-go/armsmith/internal/testkit/inputschema"
)

func TestTheEmbeddedSchemaIsCurrent(t *testing.T) {
	schema := inputschema.Reflect(t, new(Config), "armsmith hpc config", "config.go", map[reflect.Type][]any{
		reflect.TypeFor[MachineType](): {VM, ScaleSet, SlurmPartition},
		reflect.TypeFor[StorageType](): {StorageAccount, NetApp},
	})
	schema.Definitions["List"] = &jsonschema.Schema{
		Extras: map[string]any{"type": []string{"array", "string", "integer"}}, Items: loosen(&jsonschema.Schema{Type: "string"}),
	}
	for name, definition := range schema.Definitions {
		loosenProperties(definition, ignoredKeys()[name])
	}
	loosenProperties(schema, ignoredKeys()["Config"])
	schema.Properties.Set("variables", loosen(&jsonschema.Schema{Type: "object", Description: "Values that variables.NAME refers to."}))
	schema.Definitions["Macro"] = &jsonschema.Schema{Type: "string", Pattern: `^(variables\.|@)|\{\{`, Description: "A variable or an include."}
	inputschema.Expect(t, schema)
}

func loosenProperties(object *jsonschema.Schema, ignored []string) {
	if object.Properties == nil {
		return
	}
	for pair := object.Properties.Oldest(); pair != nil; pair = pair.Next() {
		pair.Value = loosen(pair.Value)
	}
	for _, key := range ignored {
		object.Properties.Set(key, &jsonschema.Schema{Description: "Accepted for azurehpc's other steps. It has no effect on the template."})
	}
}

// loosen returns a schema that also takes what [Parse] takes in place of the Go type.
func loosen(exact *jsonschema.Schema) *jsonschema.Schema {
	loose := &jsonschema.Schema{Description: exact.Description, AnyOf: []*jsonschema.Schema{exact}}
	exact.Description = ""
	quoted := map[string]string{"integer": `^-?\d+$`, "number": `^-?\d+(\.\d+)?$`, "boolean": `^([Tt]rue|[Ff]alse)$`}
	switch {
	case exact.Type == "string" && exact.Enum == nil:
		return &jsonschema.Schema{Description: loose.Description, Extras: map[string]any{"type": []string{"string", "number", "boolean"}}}
	case exact.Items != nil:
		exact.Items = loosen(exact.Items)
	case exact.AdditionalProperties != nil:
		exact.AdditionalProperties = loosen(exact.AdditionalProperties)
	case quoted[exact.Type] != "":
		loose.AnyOf = append(loose.AnyOf, &jsonschema.Schema{Type: "string", Pattern: quoted[exact.Type]})
	}
	loose.AnyOf = append(loose.AnyOf, &jsonschema.Schema{Ref: "#/$defs/Macro"})
	return loose
}
