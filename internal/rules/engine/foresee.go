package engine

import (
	"slices"

	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// readOf returns the resource's name or id in reference(...).key.
func readOf(n *expr.Node) (target, key string, ok bool) {
	if n.Op != expr.Member {
		return "", "", false
	}
	call := n.Args[0]
	if call.Op != expr.Call || !str.IsOneOf(call.Text, "reference") || len(call.Args) == 0 || call.Args[0].Op != expr.String {
		return "", "", false
	}
	return call.Args[0].Text, n.Text, true
}

// OutputOf returns the deployment in reference(...).outputs.name.
func OutputOf(n *expr.Node) (deployment string, ok bool) {
	if n.Op != expr.Member {
		return "", false
	}
	deployment, key, ok := readOf(n.Args[0])
	return deployment, ok && str.IsOneOf(key, "outputs")
}

// Pick returns the one resource that reference() would read by a name or an id, or nil.
func Pick(candidates []*expand.Resource, target string) (found *expand.Resource) {
	for _, r := range candidates {
		if str.IsOneOf(target, r.ID, r.Name, r.Symbol) || str.HasSuffixFold(r.ID, "/providers/"+target) {
			if found != nil {
				return nil
			}
			found = r
		}
	}
	return found
}

// read returns the resource that r reads. The call may have come down to r as a parameter.
func (r *Resource) read(target string) *expand.Resource {
	for ; r != nil; r = r.Container {
		if found := Pick(r.DependsOn, target); found != nil {
			return found
		}
	}
	return nil
}

// PublicTree returns the expression of an unknown value that holds no secret, or nil.
func PublicTree(v *jsontree.Value) *expr.Node {
	if !v.Is(jsontree.Unknown) || v.Marks&jsontree.Secret != 0 {
		return nil
	}
	return expr.Of(v)
}

// Reads reports whether the expression of an unknown field has a node that satisfies match.
func (f Field) Reads(match func(*expr.Node) bool) (found bool) {
	if tree := expr.Of(f.Value); tree != nil {
		expr.Walk(tree, func(n *expr.Node) bool {
			found = found || match(n)
			return !found
		})
	}
	return found
}

// foreseen returns what a field will hold, where it reads an output of a nested
// deployment or the id of an inline part, as in reference(network).subnets[0].id.
// Any other value comes back as it is.
func (f Field) foreseen() *jsontree.Value {
	var v *jsontree.Value
	switch n := PublicTree(f.Value); {
	case n == nil || n.Op != expr.Member:
	case str.IsOneOf(n.Text, "value"):
		v = f.In.foreseeOutput(n.Args[0])
	case str.IsOneOf(n.Text, "id"):
		v = f.In.foreseePartID(n.Args[0])
	}
	if v == nil || HoldsSecret(v) {
		return f.Value
	}
	return v
}

func (r *Resource) foreseeOutput(n *expr.Node) *jsontree.Value {
	target, ok := OutputOf(n)
	if !ok {
		return nil
	}
	if module := r.read(target); module != nil && module.Nested != nil {
		for _, output := range module.Nested.Outputs {
			if str.IsOneOf(output.Name, n.Text) {
				return output.Value
			}
		}
	}
	return nil
}

func (r *Resource) foreseePartID(n *expr.Node) *jsontree.Value {
	if n.Op != expr.Index || n.Args[1].Op != expr.Int {
		return nil
	}
	target, key, ok := readOf(n.Args[0])
	parent := r.read(target)
	if !ok || parent == nil || !parent.NameKnown || parent.NameMarks&jsontree.Secret != 0 {
		return nil
	}
	for part := range (Field{Value: parent.Body}).Get("properties", key).Items() {
		if name, known := part.Get("name").Text(); known && int64(part.at.index()) == n.Args[1].Int {
			return jsontree.NewString(parent.ID + "/" + key + "/" + name)
		}
	}
	return nil
}

// HoldsSecret reports whether a value, or anything in it, is a secret.
func HoldsSecret(v *jsontree.Value) bool {
	return v != nil && (v.Marks&jsontree.Secret != 0 || slices.ContainsFunc(v.Items, HoldsSecret) ||
		slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return HoldsSecret(m.Value) }))
}

// HoldsUnknown reports whether a value, or anything in it, is unknown.
func HoldsUnknown(v *jsontree.Value) bool {
	for _, m := range v.Fields() {
		if !m.Value.Is(jsontree.String) && HoldsUnknown(m.Value) {
			return true
		}
	}
	return v.Is(jsontree.Unknown) || slices.ContainsFunc(v.List(), HoldsUnknown)
}
