package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Nodes that nearly every resource needs.
var (
	propertiesKey = expr.NewString("properties")
	emptyObject   = expr.NewObject()
	groupLocation = expr.NewMember(expr.NewCall("resourceGroup"), "location")
)

// An entry is a unit as the flat template holds it. Most units read the same in
// a later stage, and in a nested template at the same target.
type entry struct {
	object *jsontree.Value
	// needs are those of the whole object. The first bodyNeeds leave out its dependsOn.
	needs     []*Declaration
	bodyNeeds int32
	// topOnly is true if the object reads otherwise in a nested template.
	topOnly bool
}

// withoutDependsOn returns the members of the entry's object but that one.
func (e entry) withoutDependsOn() []jsontree.Member {
	members := e.object.Members
	if last := len(members) - 1; members[last].Key == "dependsOn" {
		members = members[:last]
	}
	return slices.Clip(members)
}

// loopsIn returns the loops that a unit's own "copy" runs over. In a nested
// template, those of its target belong to the deployment around it.
func (w *writer) loopsIn(u *resolve.Unit) []*model.Loop {
	if w.frame == top {
		return u.Loops
	}
	return u.InnerLoops()
}

// enter binds the loops of a unit.
func (w *writer) enter(u *resolve.Unit, span Span) {
	if w.frame != top {
		for i, loop := range u.Target.Loops {
			w.bind(loop, w.param(w.targetIndex(i)))
		}
	}
	if loops := w.loopsIn(u); len(loops) > 0 {
		w.bindLoops(loops, copyIndexFrom(span.Start))
	}
}

// targetIndex returns the parameter that tells a nested template the index of
// the i-th loop of its target.
func (e *Emitter) targetIndex(i int) *model.Param {
	name := "$index" + strconv.Itoa(i)
	if e.passed[name] == nil {
		e.passed[name] = &model.Param{Name: name, DataType: model.DataType{Type: "int"}}
	}
	return e.passed[name]
}

func (w *writer) resource(u *resolve.Unit, span Span) []jsontree.Member {
	const usualKeys = 6 // type, apiVersion, name, location, properties and dependsOn
	r := u.Resource
	out := &jsontree.Value{Kind: jsontree.Object, Members: make([]jsontree.Member, 0, usualKeys)}
	like := w.latest[r.Origin]
	out.Add("type", w.stringLike(r.Type, like.Get("type"))).Add("apiVersion", w.stringLike(w.apiVersion(r), like.Get("apiVersion"))).Add("name", w.render(w.schemaName(u, span)))
	batch := Batch(w.loopsIn(u))
	if u.Serial {
		batch = 1
	}
	out.Add("copy", w.copyElement(w.loopNames[u], w.loopsIn(u), span, batch))
	if condition := w.condition(u); condition != nil {
		out.Add("condition", w.render(condition))
	}
	placement := w.Locate(r)
	if w.frame != otherTarget {
		w.addSubscriptionAndGroup(out, placement)
	}
	switch extended := extendedBy(r); {
	case extended != nil:
		out.Add("scope", w.value(model.AttributeOf(extended, model.ID)))
	case w.frame != otherTarget:
		w.addScope(out, placement, r.IsDeployment())
	}
	if r.IsDeployment() && placement.Scope != scope.ResourceGroup && model.Lookup(r.Body, "location") == nil {
		out.Add("location", w.render(w.rootLocation()))
	}
	body := w.body(u, like)
	for i := 0; i < len(body.Args); i += 2 {
		key := keyText(body.Args[i])
		out.Add(key, w.renderLike(body.Args[i+1], like.Get(key)))
	}
	return out.Members
}

// addSubscriptionAndGroup names those of a placement other than the root.
func (w *writer) addSubscriptionAndGroup(out *jsontree.Value, p model.Placement) {
	if p == w.Root.Placement {
		return
	}
	if p.Subscription != nil || p.Scope == scope.Subscription || p.Group != nil && w.Root.Scope > scope.Subscription {
		out.Add("subscriptionId", w.render(w.subscriptionID(p.Subscription)))
	}
	if p.Group != nil {
		out.Add("resourceGroup", w.value(p.Group))
	}
}

// addScope names a management group or the tenant, unless that is the root.
func (w *writer) addScope(out *jsontree.Value, p model.Placement, isDeployment bool) {
	switch {
	case p == w.Root.Placement || p.Scope < scope.ManagementGroup:
	case p.Scope == scope.ManagementGroup && isDeployment:
		// ARM documents this relative form for a deployment.
		out.Add("scope", w.render(expr.NewCall("concat", expr.NewString(resourceid.ManagementGroupType+"/"), w.managementGroupName(p.ManagementGroup))))
	default:
		out.Add("scope", w.render(w.scopeID(p)))
	}
}

// condition joins the conditions of a unit, its owners and its group, or returns nil.
func (w *writer) condition(u *resolve.Unit) (all *expr.Node) {
	for _, condition := range u.Conditions() {
		if lowered := w.lower(condition); all == nil {
			all = lowered
		} else {
			all = expr.NewCall("and", lowered, all)
		}
	}
	return all
}

// body lowers the keys that a unit's options set, with "properties" last.
func (w *writer) body(u *resolve.Unit, like *jsontree.Value) *expr.Node {
	body := w.schemaBody(u)
	out := &expr.Node{Op: expr.Object, Draft: true, Args: make([]*expr.Node, 0, len(body.Args)+2)}
	properties := emptyObject
	for i := 0; i < len(body.Args); i += 2 {
		if key := body.Args[i]; strings.EqualFold(key.Text, "properties") {
			properties = body.Args[i+1]
		} else {
			out.Args = append(out.Args, w.lower(key), w.lower(body.Args[i+1]))
		}
	}
	w.canCopy = u.Resource.Inline == ""
	if len(u.Folded) == 0 && !w.folding {
		// Nothing more goes into them, so they can be written at once.
		properties = expr.NewSymbol(model.Raw{Value: w.valueLike(properties, like.Get("properties"))})
	} else {
		properties = w.lower(properties)
	}
	out.Args = append(out.Args, propertiesKey, properties)
	w.canCopy = false

	silenced := u.Resource.Silenced
	for _, list := range inlineLists(u) {
		out = w.put(out, list, w.inline(u, list, model.Lookup(out, list)))
	}
	for _, child := range u.Folded {
		silenced = slices.Concat(silenced, child.Resource.Silenced)
	}
	if len(silenced) > 0 && !w.folding {
		out = w.put(out, "metadata.armsmith.silence", model.NodeOf(slices.Compact(slices.Sorted(slices.Values(silenced)))))
	}
	return out
}

func (w *writer) put(body *expr.Node, path string, value *expr.Node) *expr.Node {
	out, err := model.Put(body, path, value)
	if err != nil {
		w.errorf(model.RuleArgument, "cannot write %q: %v", path, err)
	}
	return out
}

func inlineLists(u *resolve.Unit) (lists []string) {
	for _, child := range u.Folded {
		if !slices.Contains(lists, child.Resource.Inline) {
			lists = append(lists, child.Resource.Inline)
		}
	}
	return lists
}

// inline returns one list of folded children, after the items that are there
// already. It is plain JSON unless a child is looped or conditional.
func (w *writer) inline(parent *resolve.Unit, list string, present *expr.Node) *expr.Node {
	children := slices.DeleteFunc(slices.Clone(parent.Folded), func(c *resolve.Unit) bool { return c.Resource.Inline != list })
	isComputed := present != nil && present.Op != expr.Array || slices.ContainsFunc(children, func(c *resolve.Unit) bool {
		return len(c.OwnLoops()) > 0 || c.Resource.Condition != nil
	})
	outer := w.origin
	w.folding = true
	defer func() { w.origin, w.folding = outer, false }()

	var pieces []*expr.Node
	if present != nil {
		pieces = append(pieces, present)
	}
	for _, child := range children {
		w.origin = child.Resource.Origin
		piece := w.copies(child, child.OwnLoops())
		if !isComputed {
			// Rendering now keeps the child's own position for findings.
			piece = expr.NewArray(expr.NewSymbol(model.Raw{Value: w.render(piece.Args[0])}))
		}
		pieces = append(pieces, piece)
	}
	return concatLists(pieces)
}

// copies lists the copies of a folded child.
func (w *writer) copies(child *resolve.Unit, loops []*model.Loop) *expr.Node {
	r := child.Resource
	if len(loops) == 0 {
		item := w.body(child, nil)
		list := expr.NewArray(expr.NewObject(append([]*expr.Node{expr.NewString("name"), w.lower(r.Name)}, item.Args...)...))
		if r.Condition == nil {
			return list
		}
		return expr.NewCall("if", w.lower(r.Condition), list, expr.NewArray())
	}
	return expr.NewCall("flatten", w.mapOver(loops[0], func() *expr.Node { return w.copies(child, loops[1:]) }))
}

// concatLists joins lists, and writes neighbouring plain ones as one.
func concatLists(lists []*expr.Node) *expr.Node {
	var joined []*expr.Node
	for _, list := range lists {
		switch last := len(joined) - 1; {
		case list.Op != expr.Array:
			joined = append(joined, list)
		case last >= 0 && joined[last].Op == expr.Array:
			joined[last].Args = append(joined[last].Args, list.Args...)
		default:
			joined = append(joined, expr.NewArray(slices.Clone(list.Args)...))
		}
	}
	if len(joined) == 1 {
		return joined[0]
	}
	return expr.NewCall("concat", joined...)
}
