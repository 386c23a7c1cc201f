package engine

import (
	"fmt"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// IDName shows the name at the end of an id.
func (f Field) IDName() string {
	if name, known := f.TargetName(); known {
		return str.Quote(name)
	}
	return f.String()
}

// A Graph holds the resources of all stages and nested deployments, and the
// views of them that several rules share.
type Graph struct {
	Deployments []*expand.Deployment
	Resources   []*Resource
	// wrappers is made on first use.
	wrappers map[*expand.Resource]*Resource
	byType   map[string][]*Resource
	ByKey    map[string]*Resource
	families map[Collection][]*Family
	ranked   bool
	// Linked is true if some deployment's template cannot be seen.
	Linked bool

	views      views
	absentKeys keyTable
	// undeclared holds the lower case of the ids that are named, and are not in ByKey.
	undeclared map[string]string
}

// A Resource is an expanded resource with what the rules work out about it.
type Resource struct {
	*expand.Resource
	// Key and LowerType are the id and the type in lower case.
	Key, LowerType string
	Root, Props    Field
	// again is the next declaration of the same id. Templates repeat a resource
	// in a nested deployment in order to update it.
	again      *Resource
	Redeclared bool
	// Notes are what is known of the type beyond its definitions.
	Notes *notes.Type
	// Graph is the graph that holds the resource.
	Graph *Graph
	views views

	order
}

func newGraph(stages []*expand.Deployment) *Graph {
	size := 0
	for _, d := range stages {
		if d != nil {
			size += len(d.Resources)
		}
	}
	g := &Graph{
		absentKeys: keyTable{numbers: map[string]position{}},
		Resources:  make([]*Resource, 0, size),
		ByKey:      make(map[string]*Resource, size),
		undeclared: map[string]string{},
		byType:     map[string][]*Resource{},
		families:   map[Collection][]*Family{},
	}
	kinds := map[string]*typeFacts{}
	for stage, d := range stages {
		if d != nil {
			g.add(d, stage, nil, kinds)
		}
	}
	return g
}

type typeFacts struct {
	lower string
	notes *notes.Type
}

// add takes in a deployment. kinds remembers each type as it is written.
func (g *Graph) add(d *expand.Deployment, stage int, container *Resource, kinds map[string]*typeFacts) {
	g.Deployments = append(g.Deployments, d)
	block := make([]Resource, len(d.Resources))
	for i, expanded := range d.Resources {
		t := kinds[expanded.Type]
		if t == nil {
			lower := strings.ToLower(expanded.Type)
			t = &typeFacts{lower, notes.Of(lower)}
			kinds[expanded.Type] = t
		}
		r := &block[i]
		r.Resource, r.Key, r.LowerType, r.Notes = expanded, strings.TrimSuffix(expanded.LowerID, "/"), t.lower, t.notes
		r.Graph, r.Root = g, Field{In: r, Value: expanded.Body}
		r.Props = r.Root.Get("properties")
		r.order = order{stage: int32(stage), Container: container, position: int32(i), siblings: int32(len(block))}

		g.Resources = append(g.Resources, r)
		g.byType[r.LowerType] = append(g.byType[r.LowerType], r)
		if first := g.ByKey[r.Key]; first != nil {
			r.again, first.again = first.again, r
			r.Redeclared, first.Redeclared = true, true
		} else {
			g.ByKey[r.Key] = r
		}
		if expanded.Nested != nil {
			g.add(expanded.Nested, stage, r, kinds)
		} else if r.LowerType == armtype.Deployment {
			g.Linked = true
		}
	}
}

// Of returns the graph's resource for an expanded one, or nil.
func (g *Graph) Of(expanded *expand.Resource) *Resource {
	if g.wrappers == nil {
		g.wrappers = make(map[*expand.Resource]*Resource, len(g.Resources))
		for _, r := range g.Resources {
			g.wrappers[r.Resource] = r
		}
	}
	return g.wrappers[expanded]
}

// OfType returns the resources of the types, which are in lower case.
//
//go:noinline
func (g *Graph) OfType(kinds ...string) []*Resource {
	if len(kinds) == 1 {
		return g.byType[kinds[0]]
	}
	var all []*Resource
	for _, kind := range kinds {
		all = append(all, g.byType[kind]...)
	}
	return all
}

// ID returns the resource id in a field in lower case, or "". The id of a
// resource whose name is unknown compares equal where it was computed alike.
func (f Field) ID() string {
	text, _ := f.sketch()
	if !strings.HasPrefix(text, "/") {
		return ""
	}
	if f.In == nil {
		return resourceid.ID(text).Key()
	}
	return f.In.Graph.keyOf(text)
}

// keyOf is [resourceid.ID.Key], but makes one string for an id however often it is named.
func (g *Graph) keyOf(id string) string {
	if r := resourceid.Lookup(g.ByKey, id); r != nil {
		return r.Key
	}
	if g.undeclared[id] == "" {
		g.undeclared[id] = resourceid.ID(id).Key()
	}
	return g.undeclared[id]
}

// Target returns the resource whose id is in the field, if the templates
// declare it exactly once: of several declarations, none tells the whole truth.
//
//go:noinline
func (g *Graph) Target(id Field) *Resource { return g.Sole(id.ID()) }

// Sole returns the resource with an id in lower case, if it is declared exactly once.
//
//go:noinline
func (g *Graph) Sole(id string) *Resource {
	if r := g.ByKey[id]; r != nil && !r.Redeclared {
		return r
	}
	return nil
}

// Owner returns the declared resource that an id names or is in.
func (g *Graph) Owner(id string) *Resource {
	for at, ok := resourceid.ID(id), true; ok; at, ok = at.Parent() {
		if r := g.ByKey[string(at)]; r != nil {
			return r
		}
	}
	return nil
}

// Coexist reports whether two declarations are certain to hold at the same
// time. Two unknown conditions may exclude each other, and a second declaration
// of an id replaces the first.
//
//go:noinline
func Coexist(a, b *Resource) bool {
	return a == b || a.Key != b.Key && (!a.Doubtful() || !b.Doubtful() || a.Source == b.Source)
}

// Doubtful reports whether the resource rests on an unknown condition.
func (r *Resource) Doubtful() bool {
	return r.Conditional || r.Container != nil && r.Container.Doubtful()
}

// OwnName returns the last segment of the name, if that is known and no secret.
// The name of the parent need not be known.
//
//go:noinline
func (r *Resource) OwnName() (string, bool) {
	if r.NameMarks&jsontree.Secret != 0 {
		return "", false
	}
	return KnownEnd(r.Name, r.NameKnown)
}

// TargetName returns the name at the end of the id in a field, if that is known.
func (f Field) TargetName() (string, bool) {
	id, known := f.sketch()
	return KnownEnd(strings.TrimSuffix(id, "/"), known)
}

// sketch returns what can be told of the field's text (see [expand.Sketch]), and whether that is all of it.
func (f Field) sketch() (text string, known bool) {
	if f.Secret() || f.Value.Is(jsontree.Unknown) && f.Value.Detail == nil {
		return "", false
	}
	v := f.foreseen()
	return expand.Sketch(v), !v.Is(jsontree.Unknown)
}

// KnownEnd returns the last segment of a sketch, unless part of it is unknown.
func KnownEnd(sketch string, allKnown bool) (string, bool) {
	if end := resourceid.LastSegment(sketch); allKnown || end != "" && !strings.Contains(end, "[") {
		return end, true
	}
	return "", false
}

// String names the resource for a message.
func (r *Resource) String() string {
	return fmt.Sprintf("%s %s", notes.Noun(r.LowerType), str.Quote(strings.TrimPrefix(r.Label(), r.Type+"/")))
}

// Claims remembers who was first to take something that only one may have.
type Claims[K comparable, V interface{ Declaration() *Resource }] map[K]V

// Take claims the key, or returns the rival that holds it.
func (c Claims[K, V]) Take(key K, claimant V) (rival V, taken bool) {
	rival, taken = c[key]
	if !taken {
		c[key] = claimant
	}
	return rival, taken && Coexist(rival.Declaration(), claimant.Declaration())
}

// Declaration returns the resource that declares it.
func (r *Resource) Declaration() *Resource { return r }

// SKU returns the name of the resource's SKU.
//
//go:noinline
func (r *Resource) SKU() Field { return r.Root.Get("sku", "name") }

// RegionName reads a location as Azure does: "West Europe" is "westeurope".
func RegionName(location Field) string { return strings.ReplaceAll(location.Lower(), " ", "") }

// ParentID returns the ID of a child's parent, or the scope of a top-level resource.
//
//go:noinline
func ParentID(id string) string {
	if parent, ok := resourceid.ID(id).Parent(); ok {
		return string(parent)
	}
	return ScopeOf(id)
}

// ScopeOf returns what precedes the last provider of an ID.
func ScopeOf(id string) string {
	scope, _ := resourceid.ID(id).Split()
	return string(scope)
}
