package jsontree_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

func TestMeterAgreesWithTheText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// New values are made of earlier ones, so that they share parts.
	pool := []*jsontree.Value{jsontree.NewNull(), jsontree.NewBool(true), jsontree.NewInt(-12), jsontree.NewString("a"), jsontree.NewString("\"é\n")}
	pick := func() *jsontree.Value { return pool[random.IntN(len(pool))] }
	var meter jsontree.Meter
	for range 2000 {
		v := []*jsontree.Value{
			pick(), jsontree.NewArray(), jsontree.NewArray(pick(), pick()),
			jsontree.NewObject().Add([]string{"a", "b\\"}[random.IntN(2)], pick()).Add("c", pick()),
		}[random.IntN(4)]
		if got, want := meter.Size([]string{"x", "y"}[random.IntN(2)], v), len(v.Compact()); got != want {
			t.Fatalf("the size of %s is %d, want %d", v.Compact(), got, want)
		}
		if v.Size() < 200 {
			pool = append(pool, v)
		}
	}
}

// The buffer is sized from a sample of the items, which has the first.
func TestIndentedDoesNotMultiplyNestedSamples(t *testing.T) {
	v := jsontree.NewString("x")
	for range 20 {
		v = jsontree.NewArray(append([]*jsontree.Value{v}, slices.Repeat([]*jsontree.Value{jsontree.NewInt(0)}, 127)...)...)
	}
	for _, text := range [][]byte{v.Indented(), v.IndentedWithin(1 << 20), v.Compact()} {
		if !jsontree.Equal(parse(t, string(text)), v) || cap(text) > 12*len(text) {
			t.Errorf("the text has %d bytes in a buffer of %d, or is not the value", len(text), cap(text))
		}
	}
}
