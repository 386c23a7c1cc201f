package engine

import (
	"slices"

	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/internal/syntax/keypath"
)

// A position says where a field is in its holder, and carries its marks.
//
// It is packed into one word so that a Field has four, and stays in registers.
// Rules pass fields all the time, and a larger one makes every program that
// builds a template several hundred kilobytes larger.
type position uint64

const (
	// The low bits hold the index in the holder. For a key that the holder
	// lacks, they hold its index in Graph.absentKeys.
	indexBits          = 28
	indexMask position = 1<<indexBits - 1
	// Copies of a loop share their constant parts, so the holder alone does not
	// tell them apart. The next bits hold the index, from 1, in the outermost array on the way.
	itemMask           = indexMask << indexBits
	absentKey position = 1 << (2 * indexBits)
	markShift          = 2*indexBits + 1
)

func (p position) index() int { return int(p & indexMask) }

func (p position) marks() jsontree.Marks { return jsontree.Marks(p >> markShift) }

// Child returns the i-th item of an array, or the i-th member of an object.
func (f Field) Child(i int) Field {
	var value *jsontree.Value
	f.at = f.at&^(indexMask|absentKey) | position(i)
	if f.Value.Kind != jsontree.Array {
		value = f.Value.Members[i].Value
	} else if value = f.Value.Items[i]; f.at&itemMask == 0 {
		f.at |= position(i+1) << indexBits
	}
	f.Holder, f.Value = f.Value, nil
	if value != nil && value.Kind != jsontree.Null {
		f.Value, f.at = value, f.at|position(value.Marks)<<markShift
	}
	return f
}

// member returns the field at a key, whether or not it has a value.
func (f Field) member(key string) Field {
	if i := f.Value.IndexOf(key); i >= 0 {
		return f.Child(i)
	}
	f.Holder, f.Value, f.at = f.Value, nil, f.at&^indexMask|absentKey
	if f.In != nil {
		f.at |= f.In.Graph.absentKeys.number(key)
	}
	return f
}

// A keyTable numbers the keys that rules have asked for in vain.
type keyTable struct {
	numbers map[string]position
	keys    []string
	// recent spares most lookups in the map, since each resource lacks the same keys.
	recent [256]uint16
}

func (t *keyTable) number(key string) position {
	slot := &t.recent[0]
	if last := len(key) - 1; last >= 0 {
		slot = &t.recent[byte(last)*37+key[0]*11+key[last/2]*5+key[last]]
	}
	if n := int(*slot); n < len(t.keys) && t.keys[n] == key {
		return position(n)
	}
	n, found := t.numbers[key]
	if !found {
		n = position(len(t.keys))
		t.numbers[key], t.keys = n, append(t.keys, key)
	}
	*slot = uint16(n)
	return n
}

// Key returns the key of the field in its object, or "" for an item of an array.
func (f Field) Key() string {
	switch {
	case f.at&absentKey != 0 && f.In != nil:
		return f.In.Graph.absentKeys.keys[f.at.index()]
	case f.at&absentKey == 0 && f.Holder.Is(jsontree.Object):
		return f.Holder.Members[f.at.index()].Key
	}
	return ""
}

// Path spells out where the field lies, as in "properties.subnets[0].name".
func (f Field) Path() string {
	if f.Holder == nil {
		return ""
	}
	path, _ := route("", f.In.Body, f.Holder, int(f.at&itemMask>>indexBits)-1)
	if f.Holder.Kind == jsontree.Array && f.at&absentKey == 0 {
		return keypath.WithIndex(path, f.at.index())
	}
	return keypath.WithKey(path, f.Key())
}

// anyItem lets a route lead through every item of an array.
const anyItem = -2

// route extends the path of one value to another that is in it. In the first
// array on the way it takes the item with that index, and none if that is -1.
func route(path string, from, to *jsontree.Value, item int) (string, bool) {
	if from == nil || from == to {
		return path, from == to
	}
	for _, m := range from.Members {
		if holds(m.Value, to, item) {
			return route(keypath.WithKey(path, m.Key), m.Value, to, item)
		}
	}
	for i, value := range from.Items {
		if (i == item || item == anyItem) && holds(value, to, anyItem) {
			return route(keypath.WithIndex(path, i), value, to, anyItem)
		}
	}
	return "", false
}

func holds(outer, inner *jsontree.Value, item int) bool {
	switch {
	case outer == inner || outer == nil:
		return outer == inner
	case outer.Kind != jsontree.Array:
		return slices.ContainsFunc(outer.Members, func(m jsontree.Member) bool { return holds(m.Value, inner, item) })
	case item == anyItem:
		return slices.ContainsFunc(outer.Items, func(value *jsontree.Value) bool { return holds(value, inner, anyItem) })
	}
	return item >= 0 && item < len(outer.Items) && holds(outer.Items[item], inner, anyItem)
}
