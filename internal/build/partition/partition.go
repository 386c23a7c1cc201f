// Package partition cuts a resource graph into templates that ARM takes.
//
// One mechanism serves other scopes, deferred reads and ARM's limits. Each unit
// gets a level above all that it depends on in other templates. Units of one
// target and level share nested deployments, called parts, so no two parts can
// depend on each other. The parts and the remaining units, in order, are then
// cut into stages.
package partition

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A Plan is the templates to deploy, in order.
type Plan struct {
	Stages []*Stage
	// Split is true if there is more than one stage, or any part.
	Split bool
	// Findings are errors. Warnings can be silenced, like those of a rule.
	Findings, Warnings []diag.Finding
}

// A Stage is one template of a plan.
type Stage struct {
	*emit.Template
	// Plain is true if the stage holds only single resources, with few
	// dependencies, that read just as they do in the flat template. It then has no
	// problem that the flat template lacks, and need not be expanded to find one.
	Plain bool
}

// Split partitions the graph of e, given its flat template and the expansion of
// that. If ctx is done, it soon returns a plan that is incomplete.
func Split(ctx context.Context, e *emit.Emitter, flat *emit.Template, expanded *expand.Deployment, limits Limits) Plan {
	p := &planner{Emitter: e, limits: limits}
	p.measure(flat, expanded)
	p.followReads(expanded)
	if p.fitsFlat(flat) {
		return Plan{Stages: []*Stage{{Template: flat}}}
	}
	if p.tangled != nil {
		p.errorf(model.RuleCycle, p.tangled, "it and other loops read single copies of each other by name, so Build cannot order them in separate deployments; read the copies through their handles, with arm.At")
		return Plan{Findings: p.findings}
	}
	if !p.arrange(false) || p.rootCount() > limits.Resources {
		p.arrange(true)
	}
	return p.write(ctx)
}

type planner struct {
	*emit.Emitter
	limits Limits
	// nodes are found by their unit, and by their object in the flat template.
	nodes    map[*resolve.Unit]*node
	bySource map[*jsontree.Value]*node
	// order has each node after those that it depends on, unless one is tangled
	// in a cycle.
	order   []*node
	tangled *node
	// outputs stands for all the outputs. It is not among the other nodes.
	outputs *node
	// entries are the items of the top templates, in order.
	entries  []*entry
	findings []diag.Finding
	// local is the buffer of [planner.route].
	local []resolve.Edge
}

// A node is a unit with its sizes and its position in the plan.
type node struct {
	*resolve.Unit
	// edges are those of the unit, followed by those that ARM infers from reads.
	edges []resolve.Edge
	needs []*emit.Declaration
	// copies counts those at one target.
	copies int
	// text is the size as written, and copySize that of the largest expanded copy.
	text, copySize int
	dependents     int
	atRoot         bool
	// deferred is true if the unit reads something that exists only after those
	// it depends on.
	deferred bool
	// readsItself is true if one copy reads another.
	readsItself bool

	nested bool
	// alone is true for a loop whose spans get a part each.
	alone bool
	level int
	// leader is a step towards the node that stands for all that this one is joined to.
	leader *node
	// cluster lists those nodes, in the one that stands for them.
	cluster []*node
	pieces  []*piece
}

func (n *node) cost(copies int) cost {
	return cost{amounts{count: copies, text: n.text, expanded: copies * n.copySize}, n.needs}
}

// A piece is a span of a node's copies.
type piece struct {
	node  *node
	span  emit.Span
	entry *entry
}

// An entry is one item of a top template: a part, or a unit by itself.
type entry struct {
	pieces []*piece
	nested bool
	level  int
	load   load
	stage  int
	part   *emit.Part
}

// measure makes the nodes.
func (p *planner) measure(flat *emit.Template, expanded *expand.Deployment) {
	nodes := make([]node, len(flat.Written))
	p.order = make([]*node, len(nodes))
	p.nodes, p.bySource = make(map[*resolve.Unit]*node, len(nodes)), make(map[*jsontree.Value]*node, len(nodes))
	flat.Measure(math.MaxInt)
	for i, written := range flat.Written {
		u := written.Unit
		nodes[i] = node{
			Unit: u, edges: slices.Clip(u.Edges), needs: distinct(written.Needs), atRoot: u.Target.Key == p.Root.Key,
			copies: p.Copies(u.InnerLoops()), text: written.Size,
		}
		p.order[i], p.nodes[u], p.bySource[written.Value] = &nodes[i], &nodes[i], &nodes[i]
		for _, e := range u.Edges {
			p.nodes[e.To].dependents++
		}
	}
	for _, r := range expanded.Resources {
		size := r.Size
		for _, entry := range r.Source.Get("dependsOn").List() {
			// An entry becomes an id, which is about as long as the resource's own.
			size += len(entry.Text) + len(r.ID)
		}
		if n := p.bySource[r.Source]; n != nil {
			n.copySize = max(n.copySize, size)
		}
	}
	for _, n := range p.order {
		n.copySize = cmp.Or(n.copySize, n.text)
	}

	size := flat.OutputSize()
	p.outputs = &node{Unit: &resolve.Unit{Reads: p.OutputReads}, needs: distinct(flat.OutputNeeds), text: size, copySize: size}
	for _, u := range p.OutputUnits {
		p.outputs.edges = append(p.outputs.edges, resolve.Edge{To: u, RunTime: true})
	}
}

// outputCost returns what the outputs add to a template that holds them itself.
func (p *planner) outputCost() cost {
	c := p.outputs.cost(1)
	c.count = 0
	return c
}

// fitsFlat reports whether the flat template can be deployed as it is.
func (p *planner) fitsFlat(flat *emit.Template) bool {
	var total load
	total.add(cost{p.outputCost().amounts, slices.Concat(flat.Params, flat.Variables)})
	for _, n := range p.order {
		if !n.atRoot || n.deferred {
			return false
		}
		total.amounts = total.plus(n.cost(n.copies).amounts)
	}
	return !p.outputs.deferred && total.within(p.topLimit())
}

// topLimit returns the limits for the content of a top template.
func (p *planner) topLimit() amounts {
	size := p.limits.TemplateBytes - p.Header.Size()
	return amounts{count: p.limits.Resources, params: p.limits.Parameters, variables: p.limits.Variables, text: size, expanded: size}
}

// rootCount returns how many resources the entries make in a single stage.
func (p *planner) rootCount() (count int) {
	for _, e := range p.entries {
		count += p.costAtTop(e).count
	}
	return count
}

// arrange makes the entries. Unless crowded, all that can stays in the top
// template, and it gives up and reports false if that alone is too much.
func (p *planner) arrange(crowded bool) bool {
	atTarget := map[string]int{}
	for _, n := range p.order {
		atTarget[n.Target.Key] += n.copies
	}
	atTop := 0
	for _, n := range p.order {
		if p.assign(n, crowded, atTarget[n.Target.Key] > p.limits.Resources); !n.nested {
			atTop += n.copies
		}
	}
	if atTop > p.limits.Resources && !crowded {
		return false
	}

	// The nodes of one layer can share parts.
	type layer struct {
		target string
		level  int
	}
	layers := map[layer][]*node{}
	var used []layer
	p.entries = nil
	for _, n := range p.order {
		switch at := (layer{n.Target.Key, n.level}); {
		case n.alone:
			p.cut(n)
		case !n.nested:
			p.newEntry(n).take(n, emit.Span{}, n.copies)
		case layers[at] == nil:
			used = append(used, at)
			fallthrough
		default:
			layers[at] = append(layers[at], n)
		}
	}
	for _, at := range used {
		p.pack(layers[at])
	}
	slices.SortStableFunc(p.entries, func(a, b *entry) int { return cmp.Compare(a.level, b.level) })
	return true
}

// assign decides whether a node is nested, and gives it its level.
func (p *planner) assign(n *node, crowded, targetIsFull bool) {
	limit := p.limits.nested()
	fitsPart := p.fitsPart(n)
	tooLong := n.copies > 1 && (n.copies > limit.count || new(load).with(n.cost(n.copies)).expanded > limit.expanded)
	// A count that the deployer can raise gets a part to grow in.
	mayGrow := slices.ContainsFunc(n.InnerLoops(), func(l *model.Loop) bool { return l.Count.Op != expr.Int })
	n.alone = tooLong || mayGrow && fitsPart && (crowded || targetIsFull)
	n.nested = !n.atRoot || n.deferred || n.alone || crowded && fitsPart
	for _, e := range n.edges {
		// ARM reads a resource of another template as soon as a deployment starts,
		// whatever dependsOn says. So the reader needs a deployment that starts later.
		n.nested = n.nested || e.RunTime && p.nodes[e.To].nested
	}

	n.level, n.leader, n.cluster, n.pieces = 0, n, nil, nil
	for _, e := range n.edges {
		to := p.nodes[e.To]
		// Nodes that many others depend on go first, so that their parts need not
		// depend on each other.
		isHub := targetIsFull && to.dependents > p.limits.Resources/8
		if !n.nested && !to.nested || canShare(n, to, e) && !isHub {
			n.level = max(n.level, to.level)
		} else {
			n.level = max(n.level, to.level+1)
		}
	}
}

func (p *planner) fitsPart(n *node) bool {
	return new(load).with(n.cost(min(n.copies, 1))).within(p.limits.nested())
}

// canShare reports whether an edge may be within one part.
func canShare(from, to *node, e resolve.Edge) bool {
	leavesGroup := slices.ContainsFunc(e.Loose, func(l *model.Loop) bool { return slices.Contains(to.Target.Loops, l) })
	return from.nested && to.nested && !from.deferred && !from.alone && !to.alone && from.Target.Key == to.Target.Key && !leavesGroup
}

func (p *planner) newEntry(first *node) *entry {
	e := &entry{nested: first.nested, level: first.level}
	p.entries = append(p.entries, e)
	return e
}

func (e *entry) take(n *node, span emit.Span, copies int) {
	taken := &piece{n, span, e}
	e.pieces, n.pieces = append(e.pieces, taken), append(n.pieces, taken)
	e.load.add(n.cost(copies))
}

// cut gives each span of a loop a part. The last span has no end, so that a
// count from a parameter can still grow until that part is full.
func (p *planner) cut(n *node) {
	limit := p.limits.nested()
	room := limit.expanded - new(load).with(n.cost(0)).expanded
	size := max(min(limit.count, room/n.copySize), 1)
	if batch := emit.Batch(n.InnerLoops()); 0 < batch && batch < size {
		size -= size % batch
	}
	start := 0
	for ; n.copies-start > size; start += size {
		p.newEntry(n).take(n, emit.Span{Start: start, Size: size}, size)
	}
	p.newEntry(n).take(n, emit.Span{Start: start}, n.copies-start)
}

// pack fills parts with the nodes of one target and level. Nodes that are joined
// by edges stay together where they fit, so that parts can deploy side by side.
func (p *planner) pack(nodes []*node) {
	for _, n := range nodes {
		for _, e := range n.edges {
			if to := p.nodes[e.To]; to.level == n.level {
				to.find().leader = n.find()
			}
		}
	}
	var leaders []*node
	for _, n := range nodes {
		leader := n.find()
		if leader.cluster == nil {
			leaders = append(leaders, leader)
		}
		leader.cluster = append(leader.cluster, n)
	}
	limit := p.limits.nested()
	var open *entry
	for _, leader := range leaders {
		var total amounts
		for _, n := range leader.cluster {
			total = total.plus(n.cost(n.copies).amounts)
		}
		if open != nil && !open.load.plus(total).within(limit) {
			open = nil
		}
		for _, n := range leader.cluster {
			if open == nil || !open.load.with(n.cost(n.copies)).within(limit) {
				open = p.newEntry(n)
			}
			open.take(n, emit.Span{}, n.copies)
		}
	}
}

func (n *node) find() *node {
	for n.leader != n {
		n.leader = n.leader.leader
		n = n.leader
	}
	return n
}
