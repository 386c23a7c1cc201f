package partition

import (
	"context"
	"slices"

	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/diag"
)

const (
	// partOverhead is a generous size for a nested deployment with nothing in it.
	partOverhead = 1500
	// partIDSize is a generous size for the id of a part in dependsOn.
	partIDSize = 500
)

// costAtTop returns what an entry adds to the template that holds it.
func (p *planner) costAtTop(e *entry) cost {
	if !e.nested {
		n := e.pieces[0].node
		return n.cost(n.copies)
	}
	copies, text := p.Copies(e.pieces[0].node.Target.Loops), partOverhead+e.load.text*5/4
	params := slices.DeleteFunc(slices.Clone(e.load.needs), func(d *emit.Declaration) bool { return d.Param == nil })
	// The part's name and condition are worked out at the top, and may read variables.
	for _, end := range []*piece{e.pieces[0], e.pieces[len(e.pieces)-1]} {
		params = append(params, end.node.needs...)
	}
	return cost{amounts{count: copies, text: text, expanded: copies * text}, distinct(params)}
}

// write cuts the entries into stages, and writes them.
func (p *planner) write(ctx context.Context) Plan {
	plan := Plan{Stages: []*Stage{{p.NewTemplate(), true}}}
	var stage load
	limit := p.topLimit()
	// makeRoom starts a new stage unless there is room for c and for its dependsOn.
	makeRoom := func(c cost, dependsOn int) *Stage {
		if stage.text > 0 && !stage.with(c).plus(amounts{text: dependsOn}).within(limit) {
			plan.Stages, stage, dependsOn = append(plan.Stages, &Stage{p.NewTemplate(), true}), load{}, 0
		}
		stage.add(c)
		stage.text += dependsOn
		return plan.Stages[len(plan.Stages)-1]
	}
	for _, e := range p.entries {
		if ctx.Err() != nil {
			return plan
		}
		top := makeRoom(p.costAtTop(e), partIDSize*p.partsBefore(e, len(plan.Stages)-1))
		if !stage.within(limit) {
			rule, what := stage.excess(limit)
			p.errorf(rule, e.pieces[0].node, "it cannot be split further, and takes %s", what)
		}
		e.stage = len(plan.Stages) - 1
		p.writeEntry(top.Template, e)
		top.Plain = top.Plain && p.isPlain(top.Template, e)
		plan.Split = plan.Split || e.nested
	}
	if len(p.Outputs) > 0 {
		top := makeRoom(p.outputCostAtTop(), 0)
		plan.Split = p.writeOutputs(top.Template, len(plan.Stages)-1) || plan.Split
		top.Plain = false
	}
	p.declareUnused(plan.Stages)
	plan.Warnings = volatileDefaults(plan.Stages)
	plan.Split, plan.Findings = plan.Split || len(plan.Stages) > 1, p.findings
	return plan
}

// isPlain reports whether an entry that has been written leaves its stage [Stage.Plain].
func (p *planner) isPlain(top *emit.Template, e *entry) bool {
	if e.nested {
		top = e.part.Template
	}
	return !top.Rewritten && !slices.ContainsFunc(e.pieces, func(piece *piece) bool {
		n := piece.node
		return len(n.Loops) > 0 || n.Reads.Any || n.Resource.IsDeployment() || len(n.edges) > ManyDependencies/p.limits.Resources || !p.fitsPart(n)
	})
}

// partsBefore counts the parts that an entry would depend on in a stage.
func (p *planner) partsBefore(e *entry, stage int) int {
	outer := waiting{stage: stage}
	e.stage = stage
	for _, piece := range e.pieces {
		p.route(piece, &outer)
	}
	return len(outer.Parts)
}

// outputCostAtTop returns what the outputs add to the last stage, in a part of
// their own if they may need one.
func (p *planner) outputCostAtTop() cost {
	c, edges := p.outputCost(), p.outputs.edges
	if p.outputs.deferred || slices.ContainsFunc(edges, func(e resolve.Edge) bool { return p.nodes[e.To].nested }) {
		size := partOverhead + 2*c.text
		c.amounts = c.plus(amounts{count: 1, text: size, expanded: size})
		c.needs = distinct(slices.Concat(c.needs, p.nodes[edges[0].To].needs, p.nodes[edges[len(edges)-1].To].needs))
	}
	return c
}

func (p *planner) writeEntry(top *emit.Template, e *entry) {
	outer := waiting{stage: e.stage}
	first := e.pieces[0]
	if !e.nested {
		outer.Edges = p.route(first, &outer)
		top.AddUnit(first.node.Unit, first.span, outer.Dependencies)
		return
	}
	e.part = p.NewPart(first.node.Target, first.span.Start)
	e.part.Grow(len(e.pieces))
	for _, piece := range e.pieces {
		e.part.AddUnit(piece.node.Unit, piece.span, emit.Dependencies{Edges: p.route(piece, &outer)})
	}
	for _, piece := range e.pieces {
		if n := piece.node; n.readsItself && (len(n.pieces) > 1 || len(n.Target.Loops) > 0) {
			p.errorf(model.RuleLoop, n, "its copies read each other by name, and Build must put them into separate deployments, where ARM does not order such reads; make the copies that are read a resource of their own")
		}
	}
	if n := first.node; first.span.Start > 0 && (n.Serial || emit.Batch(n.InnerLoops()) > 0) {
		outer.waitFor(n.pieces[slices.Index(n.pieces, first)-1].entry)
	}
	if size := top.AddPart(e.part, outer.Dependencies).Size(); size > p.limits.ResourceBytes {
		p.errorf("limit-resource-size", first.node, "it needs a nested deployment, which would take %d bytes, over the limit of %d for one resource; move large strings, such as scripts, to a storage account", size, p.limits.ResourceBytes)
	}
}

// route returns the edges of a piece that are within its own template, and adds
// the entries that the others lead to. The result is valid until the next call.
func (p *planner) route(from *piece, outer *waiting) []resolve.Edge {
	p.local = p.local[:0]
	for i, e := range from.node.edges {
		to := p.nodes[e.To]
		inStep := len(e.Loose) == 0 && slices.Equal(from.node.Loops, to.Loops) && len(from.node.Target.Loops) == len(to.Target.Loops)
		for _, target := range to.pieces {
			switch {
			case inStep && !from.span.Overlaps(target.span):
			case target.entry == from.entry, !from.entry.nested && !target.entry.nested && target.entry.stage == outer.stage:
				// Within one template, ARM infers the other edges itself.
				if i < len(from.node.Edges) {
					p.local = append(p.local, e)
				}
			default:
				outer.waitFor(target.entry)
			}
		}
	}
	return p.local
}

// waiting gathers what one entry depends on within its stage. Earlier stages
// have ended before it starts.
type waiting struct {
	emit.Dependencies
	stage int
	seen  map[*entry]bool
}

func (w *waiting) waitFor(e *entry) {
	if e.stage != w.stage || w.seen[e] {
		return
	}
	if w.seen == nil {
		w.seen = map[*entry]bool{}
	}
	w.seen[e] = true
	if e.nested {
		w.Parts = append(w.Parts, e.part)
	} else {
		w.Units = append(w.Units, e.pieces[0].node.Unit)
	}
}

// writeOutputs gives outputs that read from a part, or that are deferred, a
// deployment of their own, as a resource would get. It reports whether it did.
func (p *planner) writeOutputs(top *emit.Template, stage int) (nested bool) {
	outer := waiting{stage: stage}
	var read []*resolve.Unit
	for _, e := range p.outputs.edges {
		read = append(read, e.To)
		for _, piece := range p.nodes[e.To].pieces {
			outer.waitFor(piece.entry)
		}
	}
	if len(outer.Parts) == 0 && (!p.outputs.deferred || len(outer.Units) == 0) {
		top.AddOutputs()
		return false
	}
	part := p.NewOutputPart(read)
	top.AddPart(part, outer.Dependencies)
	top.AddOutputsOf(part)
	return true
}

// declareUnused puts each parameter that nothing uses into the first stage with room.
func (p *planner) declareUnused(stages []*Stage) {
	for _, param := range p.Params {
		if slices.ContainsFunc(stages, func(s *Stage) bool { return s.Has(param) }) {
			continue
		}
		at := slices.IndexFunc(stages, func(s *Stage) bool { return len(s.Params) < p.limits.Parameters })
		if at < 0 {
			p.findings = append(p.findings, diag.Errorf("limit-parameters", param.Origin,
				"parameter %q is not used, and the template has the %d that ARM allows; remove it", param.Name, p.limits.Parameters))
			continue
		}
		stages[at].AddParam(param)
	}
}

// volatileDefaults warns of the parameters that each of several stages would
// give a value of its own.
func volatileDefaults(stages []*Stage) (warnings []diag.Finding) {
	uses := map[*emit.Declaration]int{}
	for _, stage := range stages {
		for _, d := range stage.Params {
			if uses[d]++; uses[d] == 2 && d.IsVolatile() {
				warnings = append(warnings, diag.Warningf(model.RuleStageDefault, d.Param.Origin,
					"parameter %q is used in several stages, and its default comes out differently in each; if they must agree, as on a name or a password, give it a value", d.Name))
			}
		}
	}
	return warnings
}

func (p *planner) errorf(rule string, about *node, format string, args ...any) {
	finding := diag.Errorf(rule, about.Resource.Origin, format, args...)
	finding.Resource = about.Resource.Label()
	p.findings = append(p.findings, finding)
}
