package expand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Describe returns deployments, one after another, in the form of Microsoft's
// engine offline: resources, outputs, and the ids of skipped and existing
// resources. What is unknown appears as the text that it came from, and a
// secret as a placeholder unless reveal is set.
func Describe(deployments []*Deployment, reveal bool) *jsontree.Value {
	p := printer{reveal: reveal}
	answer := p.deployments(deployments...)
	if warnings := p.unexpanded(deployments...); len(warnings) > 0 {
		answer.Add("warnings", jsontree.NewArray(warnings...))
	}
	return answer
}

// unexpanded returns a warning for each linked template, at any depth.
func (p *printer) unexpanded(deployments ...*Deployment) (warnings []*jsontree.Value) {
	for _, d := range deployments {
		for _, r := range d.Resources {
			if r.Nested != nil {
				warnings = append(warnings, p.unexpanded(r.Nested)...)
			} else if equalFold(typeDeployment, r.Type) {
				warnings = append(warnings, jsontree.NewString("'"+p.id(r)+"' was not expanded: it links to other files."))
			}
		}
	}
	return warnings
}

// Shown returns a value of the deployment as [Describe] prints it without secrets.
func (d *Deployment) Shown(v *jsontree.Value) *jsontree.Value {
	p := printer{standIns: d.standIns}
	return p.value(v)
}

// ShownID returns the id for print. That of a resource whose name is computed
// from a secret is its [Resource.Label].
func (r *Resource) ShownID() string { return new(printer).id(r) }

type printer struct {
	reveal   bool
	standIns *standIns
}

func (p *printer) deployments(deployments ...*Deployment) *jsontree.Value {
	resources, outputs := jsontree.NewArray(), jsontree.NewObject()
	var skipped, existing []*Resource
	for _, d := range deployments {
		p := &printer{reveal: p.reveal, standIns: d.standIns}
		entries := make([]*jsontree.Value, len(d.Resources))
		parallel.For(len(entries), func(i int) { entries[i] = p.resource(d.Resources[i]) })
		resources.Items = append(resources.Items, entries...)
		for _, output := range d.Outputs {
			value := p.value(output.Value)
			if !p.reveal && output.IsSecure() {
				value = jsontree.NewString(Hidden)
			}
			outputs.Add(output.Name, jsontree.NewObject().Add("type", jsontree.NewString(output.Type)).Add("value", value))
		}
		skipped, existing = append(skipped, d.Skipped...), append(existing, d.Existing...)
	}
	answer := jsontree.NewObject().Add("resources", resources).Add("outputs", outputs)
	if len(skipped) > 0 {
		answer.Add("skipped", p.ids(skipped))
	}
	if len(existing) > 0 {
		answer.Add("existing", p.ids(existing))
	}
	return answer
}

func (p *printer) hides(r *Resource) bool { return !p.reveal && r.NameMarks&jsontree.Secret != 0 }

func (p *printer) id(r *Resource) string {
	if p.hides(r) {
		return r.Label()
	}
	return cmp.Or(r.shownID, r.ID)
}

func (p *printer) ids(resources []*Resource) *jsontree.Value {
	ids := &jsontree.Value{Kind: jsontree.Array, Items: make([]*jsontree.Value, len(resources))}
	for i, r := range resources {
		ids.Items[i] = jsontree.NewString(p.id(r))
	}
	return ids
}

func (p *printer) resource(r *Resource) *jsontree.Value {
	// The body usually has the same text already.
	text := func(key, s string) *jsontree.Value {
		if v := r.Body.Get(key); v.Is(jsontree.String) && v.Text == s {
			return v
		}
		return jsontree.NewString(s)
	}
	name := cmp.Or(r.shownName, r.Name)
	if p.hides(r) {
		name = Hidden
	}
	version := text("apiVersion", r.APIVersion)
	if r.APIVersion == "" {
		version = jsontree.NewNull()
	}
	dependsOn := p.ids(r.DependsOn)
	slices.SortFunc(dependsOn.Items, func(a, b *jsontree.Value) int { return strings.Compare(a.Text, b.Text) })
	dependsOn.Items = slices.CompactFunc(dependsOn.Items, jsontree.Equal)

	entry := jsontree.NewObject(make([]jsontree.Member, 0, 6+len(r.Body.Members)/2)...).Add("id", jsontree.NewString(p.id(r))).Add("type", text("type", r.Type)).Add("apiVersion", version).
		Add("name", text("name", name)).Add("location", p.value(r.Body.Get("location"))).Add("dependsOn", dependsOn)
	if r.Symbol != "" {
		entry.Add("symbolicName", jsontree.NewString(r.Symbol))
	}
	for _, key := range [...]string{"kind", "managedBy", "managedByExtended", "extendedLocation", "sku", "plan", "identity", "zones", "scale", "placement", "tags"} {
		entry.Add(key, p.value(present(r.Body.Get(key))))
	}
	entry.Add("properties", p.value(r.Body.Get("properties")))
	if r.Nested != nil {
		entry.Add("nested", p.deployments(r.Nested))
	}
	return entry
}

func (p *printer) value(v *jsontree.Value) *jsontree.Value { return p.show(v, false) }

// show returns v for print. Its strings hold tokens if it is part of a stand-in.
func (p *printer) show(v *jsontree.Value, tokens bool) *jsontree.Value {
	if v == nil {
		return nil
	}
	if s := p.standIns.of[v]; s.text != nil {
		v, tokens = s.text, s.passed
	}
	switch {
	case v.Marks&jsontree.Secret != 0 && !p.reveal:
		return jsontree.NewString(Hidden)
	case tokens && v.Kind == jsontree.String:
		return p.standIns.restored(v)
	case len(v.Items)+len(v.Members) == 0:
		return v
	default:
		return v.MapChildren(func(child *jsontree.Value) *jsontree.Value { return p.show(child, tokens) })
	}
}
