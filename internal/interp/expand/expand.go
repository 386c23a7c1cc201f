package expand

import (
	"context"
	"fmt"
	"math"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/eval"
	"github.com/armsmith-go/armsmith/internal/slab"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Expand expands a template as far as it can, and never returns nil. It goes
// on after an error: a value that cannot be worked out becomes unknown.
func Expand(in Input) *Deployment { return ExpandContext(context.Background(), in) }

// ExpandContext is [Expand], but stops soon after ctx is done. The result is
// then incomplete, and has an error among its findings that says so.
func ExpandContext(ctx context.Context, in Input) *Deployment { //nolint:revive // The usual name for the form with a context.
	d, metSecret := expandOnce(ctx.Done(), in, false)
	if in.Exact && metSecret && !diag.HasError(d.Findings) {
		open, _ := expandOnce(ctx.Done(), in, true)
		if ctx.Err() != nil {
			d.Findings = open.Findings
		}
		d.takeSecrets(open)
	}
	return d
}

func expandOnce(done <-chan struct{}, in Input, unmarked bool) (d *Deployment, metSecret bool) {
	r := &run{
		done:             done,
		budget:           maxWork,
		allowedResources: in.MaxResources,
		mostResources:    maxTotalResources,
		evaluator:        &eval.Evaluator{Done: done},
		exact:            in.Exact,
		unmarked:         unmarked,
		parsed:           map[string]*expression{},
		typeTables:       map[*jsontree.Value]*typeTable{},
		unknownKeys:      map[*jsontree.Value]*jsontree.Value{},
		reported:         map[findingKey]bool{},
		standIns:         &standIns{of: map[*jsontree.Value]standIn{}},
	}
	t := &expansion{run: r, source: in.Template, supplied: in.Parameters, complete: in.Complete, whole: in.Whole}
	switch {
	case in.Whole:
		r.budget, r.expressionBudget, r.renews = maxWholeWork, math.MaxInt, true
	case HasParts(in.Template):
		// Whatever Build accepted must be readable, with the nested deployments that it added.
		r.budget, r.renews, r.mostResources = splitBudget(in.MaxResources), true, 2*maxTotalResources
		r.expressionBudget = r.budget
	}
	if !in.Whole {
		t.source, t.supplied = t.withoutRepeats(t.source), t.withoutRepeats(t.supplied)
	}
	r.nextPoll = r.budget
	t.target = rootTarget(in)
	t.frame(inHeader).checkDeploymentName(t.target.deployment)
	d = t.expand()
	d.Findings, d.Stopped = diag.Sorted(r.findings), r.stopped
	return d, r.metSecret
}

// A run is the state that a template shares with those nested in it.
type run struct {
	// budget is the work that is left. Once it is below nextPoll, done is looked at.
	budget, nextPoll int
	done             <-chan struct{}
	stopped          bool
	// resources counts those of all templates, allowedResources is [Input.MaxResources],
	// and mostResources is our own limit.
	resources, allowedResources, mostResources int
	// evaluator has a budget of its own. If renews is set, it is replaced by a fresh
	// one from time to time, until they have used up expressionBudget together.
	evaluator                     *eval.Evaluator
	evaluations, expressionBudget int
	renews                        bool
	// exact is [Input.Exact]. An unmarked run takes secure values for plain ones.
	exact, unmarked, metSecret bool

	parsed     map[string]*expression
	typeTables map[*jsontree.Value]*typeTable
	// unknownKeys holds the evaluated key of each member whose key is unknown, under the member's value.
	unknownKeys map[*jsontree.Value]*jsontree.Value

	findings []diag.Finding
	reported map[findingKey]bool
	standIns *standIns
	// pending names the variables, defaults and user functions under evaluation.
	pending []string

	// The evaluated copies of strings and objects are cut from these.
	values  slab.Slab[jsontree.Value]
	members slab.Slab[jsontree.Member]
	// So are the small lists of each resource.
	itemLists     slab.Slab[*jsontree.Value]
	resourceLists slab.Slab[*Resource]
	nodeLists     slab.Slab[*node]
	paths         slab.Slab[step]
}

// An expansion is one template on its way to a [Deployment].
type expansion struct {
	*run
	source, supplied *jsontree.Value
	complete, whole  bool
	target           target
	// holder is the resource of a nested template, and outer says that its
	// parent has evaluated the template once already.
	holder *node
	parent *expansion
	outer  bool
	depth  int
	// mayBeSkipped is true if it is not certain that the template gets deployed.
	mayBeSkipped bool

	symbolic              bool
	parameters, variables declarations
	functions             map[string]*jsontree.Value
	types                 *typeTable

	// passedStandIns is true once a parameter has a stand-in.
	passedStandIns bool

	// recent holds results that other resources can reuse. particular counts the
	// events that keep a result out of it: a finding, or a value that depends on the resource.
	recent     map[*jsontree.Value]reusable
	particular int

	out   *Deployment
	nodes []*node
	index index
}

func (t *expansion) expand() *Deployment {
	t.out = &Deployment{Source: t.source, Scope: t.target.scope(), standIns: t.standIns}
	t.out.Built = t.whole || t.holder != nil && t.holder.In.Built
	t.types = t.typesOf(t.source)
	if t.holder != nil {
		t.out.Parent = t.holder.Resource
	}
	if !t.checkTemplate() {
		return t.out
	}
	t.declareFunctions()
	t.declareParameters()
	t.declareVariables()
	t.parameters.evaluateAll(t)
	t.variables.evaluateAll(t)
	t.unrollResources()
	f := t.frame(inHeader)
	var meter jsontree.Meter
	for _, n := range t.nodes {
		if t.stopped {
			return t.out
		}
		if f.evaluateProperties(n); n.deployed && !t.stopped {
			n.Size = meter.Size(n.Type, n.Body)
		}
	}
	t.resolveEdges()
	t.expandNested()
	t.evaluateOutputs()
	t.checkExistingDuplicates()
	t.checkSize()
	return t.out
}

func (t *expansion) withoutRepeats(v *jsontree.Value) *jsontree.Value {
	v, repeats := v.LastWins()
	for _, repeat := range repeats {
		t.frame(inHeader).warnf(ruleDuplicateKey, repeat.Kept,
			"the key %q occurs twice in one object, and only the last is used; remove one", clip(repeat.Key))
	}
	return v
}

// A problem is an error that knows its rule.
type problem struct{ rule, message string }

func (p *problem) Error() string { return p.message }

func problemf(rule, format string, args ...any) error {
	return &problem{rule, fmt.Sprintf(format, args...)}
}
