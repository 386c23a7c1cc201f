// Package jsontree is the document model: JSON that keeps its key order, its
// exact numbers and its line numbers, and that can hold unknown values.
package jsontree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/armsmith-go/armsmith/internal/diag"
)

// Kind is the type of a [Value].
type Kind uint8

// The kinds of value. Unknown stands for what only a deployment can work out.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	Array
	Object
	Unknown
)

// String returns the name that ARM gives the kind.
func (k Kind) String() string {
	return [...]string{"null", "bool", "int", "float", "string", "array", "object", "unknown"}[k]
}

// Marks say where a value came from. They pass to whatever is computed from it.
type Marks uint8

const (
	// Secret marks a value that must never be shown.
	Secret Marks = 1 << iota
	// Assumed marks a value that rests on an assumed deployment context.
	Assumed
)

// A Value is a JSON value. Trees share their subtrees, so a Value must not
// change once another piece of code can see it. A nil *Value is an absent one,
// and every method accepts it.
type Value struct {
	Kind  Kind
	Marks Marks
	Bool  bool
	Int   int64
	// Text is the content of a String, the digits of a Float (which include
	// integers beyond 64 bits), and the printed expression behind an Unknown.
	Text    string
	Items   []*Value
	Members []Member
	Origin  *diag.Origin
	// Detail is nil for plain JSON.
	Detail *Detail
}

// Detail is what evaluation knows about a value besides its JSON.
type Detail struct {
	// Tree is the expression behind an unknown value. Package expr, which builds
	// on this one, sets and reads it.
	Tree fmt.Stringer
	// Secrecy narrows the mark [Secret] to some parts of an unknown value.
	Secrecy *Secrecy
	// Optional holds the members that an object has only in some deployments. They
	// can be read by name, but are not listed.
	Optional *Value
}

// A Member is one key of an object with its value.
type Member struct {
	Key   string
	Value *Value
}

// NewNull returns null.
func NewNull() *Value { return &Value{} }

// NewBool returns a boolean.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Bool: b} }

// NewInt returns an integer.
func NewInt(n int64) *Value { return &Value{Kind: Int, Int: n} }

// NewString returns a string.
func NewString(s string) *Value { return &Value{Kind: String, Text: s} }

// NewArray returns an array.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// NewObject returns an object.
func NewObject(members ...Member) *Value { return &Value{Kind: Object, Members: members} }

// Add appends a member to an object under construction, and returns the
// object. An absent value adds nothing.
func (v *Value) Add(key string, value *Value) *Value {
	if value != nil {
		v.Members = append(v.Members, Member{Key: key, Value: value})
	}
	return v
}

// Is reports whether v is present and of the kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Get follows the keys through objects, ignoring case as ARM does. Whatever is
// inside an unknown value is unknown too, and secret only if that part is.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		switch {
		case v == nil:
			return nil
		case v.Kind != Unknown:
			v = v.member(key)
		case v.Detail != nil && v.Detail.Secrecy != nil:
			part := *v
			part.SetSecrecy(v.Secrecy().Member(key))
			v = &part
		}
	}
	return v
}

func (v *Value) member(key string) *Value {
	if i := v.IndexOf(key); i >= 0 {
		return v.Members[i].Value
	}
	return nil
}

// IndexOf returns the index in Members of the key that Get finds, or -1. It
// prefers the key that has the same case.
func (v *Value) IndexOf(key string) int {
	found := -1
	for i, m := range v.Fields() {
		switch {
		case len(m.Key) != len(key) || differsAtEnd(m.Key, key):
		case m.Key == key:
			return i
		case found < 0 && strings.EqualFold(m.Key, key):
			found = i
		}
	}
	return found
}

// differsAtEnd tells most keys of one length apart, in whatever case they are.
func differsAtEnd(a, b string) bool {
	const caseBit = 'a' - 'A'
	last := len(a) - 1
	return last >= 0 && a[last]|caseBit != b[last]|caseBit && a[last]|b[last] < utf8.RuneSelf
}

// AsString returns the text of a known string.
func (v *Value) AsString() (string, bool) {
	if !v.Is(String) {
		return "", false
	}
	return v.Text, true
}

// AsInt returns a known integer.
func (v *Value) AsInt() (int64, bool) {
	if !v.Is(Int) {
		return 0, false
	}
	return v.Int, true
}

// AsLooseInt is like AsInt, but also takes 2.0 and "2", as ARM does for the bounds of a parameter.
func (v *Value) AsLooseInt() (int64, bool) {
	if !v.Is(String) && !v.Is(Float) {
		return v.AsInt()
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(v.Text, ".0"), 10, 64)
	return n, err == nil
}

// List returns the items of an array, and nil for anything else.
func (v *Value) List() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Fields returns the members of an object, and nil for anything else.
func (v *Value) Fields() []Member {
	if v == nil {
		return nil
	}
	return v.Members
}

// MapChildren returns v with each item or member replaced by the result of
// replace, or v itself if none changes.
func (v *Value) MapChildren(replace func(*Value) *Value) *Value {
	result := v
	own := func() *Value {
		if result == v {
			result = new(*v)
			result.Items, result.Members = slices.Clone(v.Items), slices.Clone(v.Members)
		}
		return result
	}
	for i, item := range v.List() {
		if other := replace(item); other != item {
			own().Items[i] = other
		}
	}
	for i, m := range v.Fields() {
		if other := replace(m.Value); other != m.Value {
			own().Members[i].Value = other
		}
	}
	return result
}
