// Package emit writes a resolved graph as template documents.
package emit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/slab"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// invalidName names the parameter that stands for every value with an error. It
// has no value, so that the rules can go on without guessing. The random digits
// keep a user's text from being taken for it; no result contains them.
var invalidName = sync.OnceValue(func() string { return fmt.Sprintf("$%09d", rand.IntN(1e9)) })

// MentionsInvalid reports whether text shows a value that stands for an error.
func MentionsInvalid(text string) bool { return strings.Contains(text, invalidName()) }

// A frame is the sort of template that an expression is written into. It
// decides how the expression reaches the deployment's group and subscription.
type frame uint8

const (
	top         frame = iota // the deployed template itself
	sameTarget               // a nested template at the same target
	otherTarget              // a nested template at another target
)

// An Emitter writes the templates of one graph.
type Emitter struct {
	*resolve.Graph
	// Values are the entries of the parameters file, under names in lower case.
	Values map[string]*jsontree.Value
	// Header is written into each top template.
	Header Header
	// Modules holds the template that each module stands for.
	Modules map[expr.Meaning]*jsontree.Value
	// Counts are the sizes of loops in this build, where they are known.
	Counts map[*model.Loop]int
	// Errors are those met while writing.
	Errors []diag.Finding

	declarations map[declarationKey]*Declaration
	entries      map[*resolve.Unit]entry
	// latest holds the last resource object that was written for each call site.
	latest    map[*diag.Origin]*jsontree.Value
	types     map[string]*resourceType
	loopNames map[*resolve.Unit]string
	taken     map[string]int
	// passed holds the parameters through which nested templates learn of the top one.
	passed map[string]*model.Param

	values  slab.Slab[jsontree.Value]
	items   slab.Slab[*jsontree.Value]
	members slab.Slab[jsontree.Member]
}

// New returns an emitter for a graph.
func New(graph *resolve.Graph, values map[string]*jsontree.Value) *Emitter {
	e := newEmitter(graph, values, len(graph.Units))
	for _, loop := range graph.Loops {
		if loop.Count.Op == expr.Int {
			e.Counts[loop] = int(loop.Count.Int)
		}
	}
	for _, u := range graph.Units {
		if len(u.Loops) > 0 {
			e.loopNames[u] = e.loopName(u.Resource.Type)
		}
	}
	return e
}

func newEmitter(graph *resolve.Graph, values map[string]*jsontree.Value, units int) *Emitter {
	return &Emitter{
		Graph: graph, Values: values, Counts: map[*model.Loop]int{},
		declarations: map[declarationKey]*Declaration{},
		entries:      make(map[*resolve.Unit]entry, units),
		latest:       map[*diag.Origin]*jsontree.Value{},
		types:        map[string]*resourceType{},
		loopNames:    map[*resolve.Unit]string{},
		taken:        map[string]int{},
		passed:       map[string]*model.Param{},
	}
}

// A resourceType holds what each resource of a type needs.
type resourceType struct {
	literal *expr.Node
	*notes.Type
}

func (e *Emitter) typeOf(r *model.Resource) *resourceType {
	t := e.types[r.Type]
	if t == nil {
		t = &resourceType{expr.NewString(r.Type), notes.Of(r.Type)}
		e.types[r.Type] = t
	}
	return t
}

func (e *Emitter) loopName(resourceType string) string {
	name := path.Base(resourceType) + "Loop"
	if e.taken[name]++; e.taken[name] > 1 {
		return name + strconv.Itoa(e.taken[name])
	}
	return name
}

// Copies returns the product of the loops' sizes. An unknown size counts as 1.
func (e *Emitter) Copies(loops []*model.Loop) int {
	const ceiling = 1 << 30
	copies := 1
	for _, loop := range loops {
		if count, known := e.Counts[loop]; known {
			copies = min(copies*min(max(count, 0), ceiling), ceiling)
		}
	}
	return copies
}

// CountProbe returns a template whose one output lists the count of every
// loop, or nil if all of them are constants.
func (e *Emitter) CountProbe() *Template {
	if len(e.Counts) == len(e.Loops) {
		return nil
	}
	template := e.NewTemplate()
	w := e.writer(top, nil)
	counts := jsontree.NewArray()
	for _, loop := range e.Loops {
		counts.Items = append(counts.Items, w.value(loop.Count))
	}
	template.declare(w.needs)
	template.outputs.Add("counts", jsontree.NewObject().Add("type", jsontree.NewString("array")).Add("value", counts))
	return template
}

// Flat returns the whole graph as one flat template. If it breaks no limit and
// all units are in the root, it can be deployed as it is. If ctx is done, it
// soon returns a template that is incomplete.
func (e *Emitter) Flat(ctx context.Context) *Template {
	template, rest := e.newFlat(len(e.Units)), e.Units
	add := func(count int) {
		for _, u := range rest[:count] {
			if ctx.Err() == nil {
				template.AddUnit(u, Span{}, Dependencies{Edges: u.Edges})
			}
		}
		rest = rest[count:]
	}
	if len(rest) >= 2*parallel.Enough {
		// The first few units usually declare all that the others need.
		add(parallel.Enough / 2)
		wait := e.writeAhead(ctx, rest[len(rest)/2:])
		add(len(rest) / 2)
		wait()
	}
	if add(len(rest)); ctx.Err() != nil {
		return template
	}
	template.AddOutputs()
	for _, param := range e.Params {
		template.AddParam(param)
	}
	return template
}

func (e *Emitter) newFlat(units int) *Template {
	template := e.NewTemplate()
	template.isFlat = true
	template.Grow(units)
	return template
}
