package emit

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/stable"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

const parametersSchema = scope.SchemaRoot + "2019-04-01/deploymentParameters.json#"

// A Template is one template under construction.
type Template struct {
	emitter *Emitter
	frame   frame
	// isFlat is true for the template that holds the whole graph.
	isFlat bool
	target resolve.Target
	// Written lists the units so far, in the order of the resources list.
	Written []Written
	// Params and Variables are the declarations so far.
	Params, Variables []*Declaration
	// OutputNeeds are the declarations that the outputs need.
	OutputNeeds []*Declaration
	// Rewritten is true if a unit was written anew, and not taken from the flat template.
	Rewritten bool

	resources   []*jsontree.Value
	outputs     *jsontree.Value
	outputTypes []*model.DataType
	unitWriter  writer
	symbols     symbols
	declared    map[declaredName]bool
	measured    progress
}

type declaredName struct {
	name    string
	isParam bool
}

// Written is a unit with its object in a template and all that this needs.
type Written struct {
	Unit  *resolve.Unit
	Value *jsontree.Value
	Needs []*Declaration
	// Size is the length of Value as compact JSON, once [Template.Measure] has reached it.
	Size int
}

// Dependencies is what an entry of a template depends on, all in that same template.
type Dependencies struct {
	Edges []resolve.Edge
	// Units are waited for with all their copies.
	Units []*resolve.Unit
	Parts []*Part
}

// NewTemplate starts a template that is deployed to the root.
func (e *Emitter) NewTemplate() *Template { return e.newTemplate(top, e.Root) }

func (e *Emitter) newTemplate(f frame, target resolve.Target) *Template {
	return &Template{
		emitter: e, frame: f, target: target, outputs: jsontree.NewObject(), declared: map[declaredName]bool{},
		symbols: symbols{deployments: map[*resolve.Unit]*jsontree.Value{}},
	}
}

func (t *Template) declare(needs []*Declaration) {
	for _, d := range needs {
		list, key := &t.Variables, declaredName{strings.ToLower(d.Name), d.Param != nil}
		if key.isParam {
			list = &t.Params
		}
		if t.declared[key] {
			continue
		}
		t.declared[key] = true
		// Only the top template has defaults, and so needs what they need.
		if d.Param == nil || t.frame == top {
			t.declare(d.needs)
		}
		*list = append(*list, d)
	}
}

// Has reports whether the template declares a parameter.
func (t *Template) Has(p *model.Param) bool {
	return t.declared[declaredName{strings.ToLower(p.Name), true}]
}

// AddParam declares a parameter, whether or not it is used.
func (t *Template) AddParam(p *model.Param) { t.declare([]*Declaration{t.emitter.paramDeclaration(p)}) }

// Grow makes room for count more units.
func (t *Template) Grow(count int) {
	t.Written, t.resources = slices.Grow(t.Written, count), slices.Grow(t.resources, count)
}

// AddUnit writes a span of a unit's copies.
func (t *Template) AddUnit(u *resolve.Unit, span Span, dependencies Dependencies) {
	// One writer serves all the units, which spares an allocation for each.
	w := &t.unitWriter
	*w = *t.writer(u.Resource.Origin)
	w.enter(u, span)
	kept, known := w.entries[u]
	var value *jsontree.Value
	switch reusable := known && span == (Span{}) && (t.frame == top || t.frame == sameTarget && !kept.topOnly); {
	case reusable && len(dependencies.Edges) == len(u.Edges) && len(dependencies.Units)+len(dependencies.Parts) == 0:
		value, w.needs = kept.object, kept.needs
		t.resources = append(t.resources, value)
		t.declare(w.needs)
	case reusable:
		value, w.needs = w.newValue(jsontree.Object, ""), slices.Clip(kept.needs[:kept.bodyNeeds])
		value.Members = kept.withoutDependsOn()
		t.add(w, value, dependencies)
	default:
		value, t.Rewritten = w.newValue(jsontree.Object, ""), true
		value.Members = w.resource(u, span)
		if value.Get("copy", "mode") != nil && w.repeatsName(u, value) {
			t.symbols.needed, w.ownTemplateOnly = true, true
		}
		bodyNeeds := len(w.needs)
		t.add(w, value, dependencies)
		if t.isFlat && !w.ownTemplateOnly {
			w.entries[u] = entry{value, slices.Clip(w.needs), int32(bodyNeeds), w.topOnly}
		}
	}
	w.latest[u.Resource.Origin] = value
	if u.Resource.IsDeployment() {
		t.symbols.deployments[u] = value
	}
	t.Written = append(t.Written, Written{Unit: u, Value: value, Needs: closure(w.needs)})
}

func (t *Template) add(w *writer, resource *jsontree.Value, dependencies Dependencies) {
	t.resources = append(t.resources, resource.Add("dependsOn", w.dependsOn(dependencies, w.latest[w.origin].Get("dependsOn"))))
	t.declare(w.needs)
}

// dependsOn returns the sorted list, or nil if it is empty.
func (w *writer) dependsOn(dependencies Dependencies, like *jsontree.Value) *jsontree.Value {
	var room [4]string
	entries := room[:0]
	var previous *resolve.Unit
	for _, e := range dependencies.Edges {
		if len(e.Loose) > 0 || e.To != previous {
			entries = append(entries, w.wait(e))
		}
		if previous = nil; len(e.Loose) == 0 {
			previous = e.To
		}
	}
	for _, u := range dependencies.Units {
		entries = append(entries, w.wait(resolve.Edge{To: u, Loose: u.Loops}))
	}
	for _, part := range dependencies.Parts {
		entries = append(entries, part.reference)
	}
	if len(entries) == 0 {
		return nil
	}
	slices.Sort(entries)
	entries = slices.Compact(entries)
	if w.canShare(jsontree.Array, like) && slices.EqualFunc(entries, like.Items, func(entry string, item *jsontree.Value) bool { return entry == item.Text }) {
		return like
	}
	list := w.newArray(len(entries))
	for i, entry := range entries {
		list.Items[i] = w.newValue(jsontree.String, entry)
	}
	return list
}

func (w *writer) wait(e resolve.Edge) string {
	if e.All() {
		return w.loopNames[e.To]
	}
	indexes := make([]*expr.Node, len(e.Picks))
	for i, pick := range e.Picks {
		indexes[i] = w.lower(pick.Index)
	}
	outer := len(w.bindings)
	for i, pick := range e.Picks {
		w.bind(pick.Loop, indexes[i])
	}
	id := w.resourceID(e.To.Resource)
	w.bindings = w.bindings[:outer]
	return text(id)
}

// Document returns the finished template as JSON.
func (t *Template) Document() *jsontree.Value {
	var header Header
	if t.frame == top {
		header = t.emitter.Header
	}
	symbolic := t.isSymbolic()
	doc := header.document(t.target.Scope.Schema(), symbolic)
	doc.Add("definitions", definitions(t.declaredTypes()...))
	doc.Add("parameters", section(t.Params, func(d *Declaration) *jsontree.Value {
		if t.frame == top {
			return d.value
		}
		return typeDeclaration(passedType(d.Param), d.Param.Origin)
	}))
	doc.Add("variables", section(t.Variables, func(d *Declaration) *jsontree.Value { return d.value }))
	if symbolic {
		doc.Add("resources", t.symbolicResources())
	} else {
		doc.Add("resources", jsontree.NewArray(t.resources...))
	}
	if len(t.outputs.Members) > 0 {
		doc.Add("outputs", t.outputs)
	}
	return doc
}

// Parameters returns the parameters file that goes with the template.
func (t *Template) Parameters() *jsontree.Value {
	values := section(t.Params, func(d *Declaration) *jsontree.Value { return d.given })
	if values == nil {
		values = jsontree.NewObject()
	}
	return ParametersFile(values)
}

// ParametersFile returns the file for an object with an entry for each parameter.
func ParametersFile(values *jsontree.Value) *jsontree.Value {
	return Header{}.document(parametersSchema, false).Add("parameters", values)
}

// section returns an object sorted by name, or nil if there are no declarations.
func section(declarations []*Declaration, value func(*Declaration) *jsontree.Value) *jsontree.Value {
	if len(declarations) == 0 {
		return nil
	}
	object := jsontree.NewObject()
	for _, d := range declarations {
		object.Add(d.Name, value(d))
	}
	stable.Sort(object.Members, func(a, b jsontree.Member) int { return strings.Compare(a.Key, b.Key) })
	return object
}
