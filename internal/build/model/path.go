package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/keypath"
)

// nextStep cuts off a key or an index. Paths that search a list do not name one value.
func nextStep(path string) (first keypath.Step, rest string, err error) {
	first, rest, err = keypath.Cut(path)
	if first.Kind != keypath.Key && first.Kind != keypath.Index {
		return keypath.Step{}, "", keypath.ErrSyntax
	}
	return first, rest, err
}

// position returns the index in n.Args of the value that s leads to, or -1. A
// key with the same letter case is preferred.
func position(n *expr.Node, s keypath.Step) int {
	if s.Kind == keypath.Index {
		if n.Op == expr.Array && s.Index < len(n.Args) {
			return s.Index
		}
		return -1
	}
	return keyPosition(n, s.Key)
}

func keyPosition(n *expr.Node, name string) int {
	found := -1
	for i := 0; n.Op == expr.Object && i < len(n.Args); i += 2 {
		switch key := n.Args[i]; {
		case key.Op != expr.String || len(key.Text) != len(name):
		case key.Text == name:
			return i + 1
		case found < 0 && strings.EqualFold(key.Text, name):
			found = i + 1
		}
	}
	return found
}

// MemberIndex returns the index in object.Args of the value under key, or -1.
// A key that is an expression matches only itself.
func MemberIndex(object, key *expr.Node) int {
	if key.Op == expr.String {
		return keyPosition(object, key.Text)
	}
	attribute, isAttribute := key.Symbol.(Attribute)
	for i := 0; i < len(object.Args); i += 2 {
		if other := object.Args[i]; other == key || isAttribute && other.Symbol == attribute {
			return i + 1
		}
	}
	return -1
}

// Lookup returns what is written at path, or nil. The empty path is n itself.
func Lookup(n *expr.Node, path string) *expr.Node {
	for n != nil && path != "" {
		at := -1
		key, rest, isKey := keypath.CutKey(path)
		if isKey {
			at = keyPosition(n, key)
		} else if s, next, err := nextStep(path); err == nil {
			at, rest = position(n, s), next
		}
		if at < 0 {
			return nil
		}
		n, path = n.Args[at], rest
	}
	return n
}

// Select returns an expression that reads path from the value of n.
func Select(n *expr.Node, path string) *expr.Node {
	for rest := path; rest != ""; {
		s, next, err := nextStep(rest)
		switch {
		case err != nil:
			return Invalid("path %q: %v", path, err)
		case s.Kind == keypath.Index:
			n = expr.NewIndex(n, expr.NewInt(int64(s.Index)))
		default:
			n = expr.NewMember(n, s.Key)
		}
		rest = next
	}
	return n
}

// Put returns n with value at path, making objects and arrays on the way; a
// nil value removes what is there. Drafts change in place, and other nodes are
// copied to drafts.
func Put(n *expr.Node, path string, value *expr.Node) (*expr.Node, error) {
	if path == "" {
		return value, nil
	}
	key, rest, isKey := keypath.CutKey(path)
	s := keypath.Step{Key: key}
	if !isKey {
		var err error
		if s, rest, err = nextStep(path); err != nil {
			return n, err
		}
	}
	if value == nil && (n == nil || position(n, s) < 0 && n.Op != expr.Symbol && n.Op != expr.Call) {
		return n, nil
	}
	op := expr.Object
	if s.Kind == keypath.Index {
		op = expr.Array
	}
	container, err := Draft(n, op)
	if err != nil {
		return n, err
	}
	at := position(container, s)
	if at < 0 && s.Index > len(container.Args) {
		return n, fmt.Errorf("index %d would leave a gap in a list of %d", s.Index, len(container.Args))
	}
	var old *expr.Node
	if at >= 0 {
		old = container.Args[at]
	}
	child, err := Put(old, rest, value)
	if err != nil {
		return n, err
	}
	store(container, s, at, child)
	return container, nil
}

func store(container *expr.Node, s keypath.Step, at int, child *expr.Node) {
	switch isKey := s.Kind == keypath.Key; {
	case child == nil && isKey:
		container.Args = slices.Delete(container.Args, at-1, at+1)
	case child == nil:
		container.Args = slices.Delete(container.Args, at, at+1)
	case at >= 0:
		container.Args[at] = child
	case isKey:
		container.Args = append(container.Args, keyNode(s.Key), child)
	default:
		container.Args = append(container.Args, child)
	}
}

// recentKeys spares every resource its own nodes for keys such as "properties".
var recentKeys [1024]atomic.Pointer[expr.Node]

func keyNode(key string) *expr.Node {
	var hash uint
	for i := range len(key) {
		hash = 31*hash + uint(key[i])
	}
	slot := &recentKeys[hash%uint(len(recentKeys))]
	n := slot.Load()
	if n == nil || n.Text != key {
		if n = Text(key); n.Op == expr.String {
			slot.Store(n)
		}
	}
	return n
}

// Draft returns an object or array with the content of n, which may be nil,
// that the caller may change.
func Draft(n *expr.Node, op expr.Op) (*expr.Node, error) {
	switch {
	case n == nil:
		return &expr.Node{Op: op, Draft: true, Args: make([]*expr.Node, 0, 4)}, nil
	case n.Op != op:
		return nil, errors.New("it leads through a value that is an expression or of another type; set that value as a whole")
	case n.Draft:
		return n, nil
	default:
		return &expr.Node{Op: op, Draft: true, Args: slices.Clone(n.Args)}, nil
	}
}

// Seal ends all drafts in n, so that it can be shared.
func Seal(n *expr.Node) *expr.Node {
	if n == nil || !n.Draft {
		return n
	}
	for _, arg := range n.Args {
		Seal(arg)
	}
	n.Draft = false
	n.Weight = expr.NewArray(n.Args...).Weight
	return n
}
