package arm

import (
	"reflect"
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
)

// ObjectOf returns the object that options describe, with paths that start at
// the object. So the options of a generated list's item can make a value for
// [If], [Map] or [Each]:
//
//	arm.Map(sizes, func(size arm.Expr[int]) arm.Expr[map[string]any] {
//		return arm.ObjectOf(pools.DataDisksDiskSizeGB(size))
//	})
//
// An option that applies to a whole resource, such as [Tag] or [InGroup], is a
// build error here.
func ObjectOf[O ~func(*Spec)](options ...O) Expr[map[string]any] {
	object, problems := editPart(nil, options)
	if len(problems) > 0 {
		return wrap[map[string]any](model.Invalid("%s", strings.Join(problems, "; ")))
	}
	return wrap[map[string]any](model.Seal(object))
}

// Part is like [Within] for options that describe only the object at path. It
// makes the object even if there are no options, and an option that applies to
// a whole resource, such as [Tag] or [InGroup], is a build error.
func Part[O ~func(*Spec)](path string, options ...O) func(*Spec) {
	options = slices.Clone(options)
	return func(s *Spec) {
		object, problems := editPart(model.Lookup(s.root, path), options)
		for _, problem := range problems {
			s.Errorf("%s", problem)
		}
		s.put(path, object)
	}
}

// editPart returns value, which may be nil, as the options leave it. They run on
// a blank resource, which shows whether any of them reached beyond the value.
func editPart[O ~func(*Spec)](value *expr.Node, options []O) (edited *expr.Node, problems []string) {
	blank := new(model.Resource)
	part := &Spec{resource: blank, root: value, outer: &Spec{resource: blank}}
	for _, option := range options {
		part.Apply(option)
	}
	for _, problem := range blank.Problems {
		problems = append(problems, problem.Message)
	}
	if blank.Problems = nil; part.outer.root != nil || !reflect.DeepEqual(blank, new(model.Resource)) {
		problems = append(problems, "an option for a whole resource, such as arm.Tag or arm.DependsOn, was given to a part of one; pass it to the resource's constructor")
	}
	// An option may have kept the result of Spec.Self.
	blank.Existing, blank.Name = true, expr.NewSymbol(&model.Problem{Message: "Spec.Self is not available inside arm.ObjectOf or arm.Part; use arm.SelfID"})
	blank.ID = blank.Name
	if part.root == nil {
		return expr.NewObject(), problems
	}
	return part.root, problems
}

// AppendAll adds the items of a list, which is converted as by [Of], to the
// list at path. Either list may be an expression, such as the result of [Each].
func AppendAll(path string, list any) func(*Spec) {
	n := model.NodeOf(list)
	return func(s *Spec) {
		switch {
		case n.Op == expr.Array:
			s.append(path, n.Args...)
		case s.Has(path):
			s.concat(path, n)
		default:
			s.put(path, n)
		}
	}
}

func (s *Spec) append(path string, items ...*expr.Node) {
	present := model.Lookup(s.root, path)
	if present != nil && slices.Contains([]expr.Op{expr.Call, expr.Member, expr.Index, expr.Symbol}, present.Op) {
		for _, item := range items {
			model.Seal(item)
		}
		s.concat(path, expr.NewArray(items...))
		return
	}
	list, err := model.Draft(present, expr.Array)
	if err != nil {
		s.Errorf("cannot append to %q: %v", path, err)
		return
	}
	list.Args = append(list.Args, items...)
	s.put(path, list)
}

func (s *Spec) concat(path string, list *expr.Node) {
	lists := []*expr.Node{model.Seal(model.Lookup(s.root, path))}
	if lists[0].IsCall("concat") {
		lists = lists[0].Args
	}
	s.put(path, expr.NewCall("concat", slices.Concat(lists, []*expr.Node{list})...))
}

// SelfID represents the ID of the resource in whose options it is used, so that
// the parts of one resource can refer to each other:
//
//	arm.Concat(arm.SelfID("Microsoft.Network/applicationGateways"), "/frontendPorts/http")
//
// It is a build error in a variable, in a name, and in a resource of another type.
func SelfID(resourceType string) Expr[string] {
	misplaced := model.Invalid("a reference to a part of a %s works only in the properties of that resource; elsewhere, use the method of the resource or arm.ChildID", resourceType)
	return wrap[string](expr.NewSymbol(selfID(resourceType), misplaced))
}

// A selfID holds the type that was given to [SelfID]. Its argument is the error
// that Build reports if no resource has replaced it.
type selfID string

// Describe implements [expr.Meaning].
func (selfID) Describe() string { return "own id" }

func holdsSelfID(n *expr.Node) bool {
	for _, arg := range n.Args {
		if len(arg.Args) > 0 && holdsSelfID(arg) {
			return true
		}
	}
	_, isSelfID := n.Symbol.(selfID)
	return isSelfID
}

// bindSelfID returns the body of r with each [SelfID] replaced by the ID of r.
func bindSelfID(body *expr.Node, r *model.Resource) *expr.Node {
	if body.Weight > maxWeight || !holdsSelfID(body) {
		return body
	}
	return expr.Rewrite(body, func(n *expr.Node) *expr.Node {
		if resourceType, ok := n.Symbol.(selfID); ok && strings.EqualFold(string(resourceType), r.Type) {
			return model.AttributeOf(r, model.ID)
		}
		return n
	})
}
