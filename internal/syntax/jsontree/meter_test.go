package jsontree_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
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

// The buffer is sized from a sample of the items, which may have all or none of the large ones.
func TestIndentedWithinIsExactForUnevenArrays(t *testing.T) {
	for large := range 2 {
		list := jsontree.NewArray()
		for range 200 {
			list.Items = append(list.Items, jsontree.NewInt(1))
		}
		list.Items[large] = jsontree.NewString(strings.Repeat("x", 10_000))
		indented := list.Indented()
		if !bytes.Equal(list.IndentedWithin(len(indented)), indented) {
			t.Errorf("item %d is large: the text is not indented although that fits", large)
		}
		if !bytes.Equal(list.IndentedWithin(len(indented)-1), append(list.Compact(), '\n')) {
			t.Errorf("item %d is large: the text is not compact although it must be", large)
		}
	}
}
