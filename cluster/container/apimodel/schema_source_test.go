package apimodel

import (
	"reflect"
	"testing"

	"github.com/armsmith-go/armsmith/internal/testkit/inputschema"
)

func TestTheEmbeddedSchemaIsCurrent(t *testing.T) {
	schema := inputschema.Reflect(t, new(Model), "armsmith cluster API model", "model.go", enums())
	inputschema.Expect(t, schema)
}

func enums() map[reflect.Type][]any {
	return map[reflect.Type][]any{
		reflect.TypeFor[Orchestrator]():  {Kubernetes, DCOS, Swarm, SwarmMode, "DockerCE"},
		reflect.TypeFor[NetworkPlugin](): {Kubenet, AzureCNI},
		reflect.TypeFor[NetworkPolicy](): {NoPolicy, CalicoPolicy, AzurePolicy},
		reflect.TypeFor[Availability]():  {AvailabilitySet, ScaleSet},
		reflect.TypeFor[Storage]():       {ManagedDisks, Ephemeral, StorageAccount},
		reflect.TypeFor[OS]():            {Linux, Windows},
		reflect.TypeFor[Priority]():      {Regular, Spot, Low},
		reflect.TypeFor[Eviction]():      {Delete, Deallocate},
	}
}
