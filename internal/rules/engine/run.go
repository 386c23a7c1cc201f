package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/stable"
)

// Run applies rules to the stages of one deployment, given in their order. The
// order of the rules does not affect the result. If the context ends, Run
// returns early with what it has found.
//
// For many resources, the rules run in two halves that take about as long. The
// first has the functions that use most views: those of particular types, and
// those that compare resources. The second has the rest, with the tables and the
// fallbacks. Each half has a graph of its own, so they share nothing that
// changes, and a rule needs no lock.
func Run(ctx context.Context, subjects []Subject, stages []*expand.Deployment) []Finding {
	var first, second, fallbacks []*Rule
	present, count := Types(stages)
	for _, subject := range subjects {
		for i := range subject.Rules {
			switch rule := &subject.Rules[i]; {
			case rule.Types != nil && !slices.ContainsFunc(present, rule.isAbout):
			case rule.Fallback:
				fallbacks = append(fallbacks, rule)
			case rule.Data != nil || rule.Types == nil && rule.Check == nil:
				second = append(second, rule)
			default:
				first = append(first, rule)
			}
		}
	}

	var findings []Finding
	if p := newPass(ctx, nil); count < parallel.Enough {
		p.run(stages, append(first, second...), fallbacks)
		findings = p.log.Findings()
	} else {
		other := newPass(ctx, p)
		wait := parallel.Start(func() { other.run(stages, second, fallbacks) })
		p.run(stages, first)
		wait()
		findings = slices.Concat(p.log.Findings(), other.log.Findings())
	}
	stable.Sort(findings, func(a, b Finding) int { return cmp.Compare(a.Rule, b.Rule) })
	return findings
}

// Types returns the types of the resources at any depth, and how many resources there are.
func Types(stages []*expand.Deployment) (types []string, count int) {
	seen := map[string]bool{}
	var visit func(*expand.Deployment)
	visit = func(d *expand.Deployment) {
		if d == nil {
			return
		}
		count += len(d.Resources)
		for _, r := range d.Resources {
			if !seen[r.Type] {
				seen[r.Type], types = true, append(types, strings.ToLower(r.Type))
			}
			visit(r.Nested)
		}
	}
	for _, d := range stages {
		visit(d)
	}
	return types, count
}

func newPass(ctx context.Context, beside *Pass) *Pass {
	return &Pass{ctx: ctx, reported: map[spot]bool{}, beside: beside, done: make(chan struct{})}
}

// run applies each group of rules in turn, to a new graph.
func (p *Pass) run(stages []*expand.Deployment, groups ...[]*Rule) {
	defer close(p.done)
	p.Graph = newGraph(stages)
	for _, rules := range groups {
		p.apply(rules)
	}
	p.Graph = nil // The findings do not need it, and it is large.
}

func (r *Rule) isAbout(resourceType string) bool {
	return r.Types == nil || str.IsOneOf(resourceType, r.Types...)
}

// apply runs all the rules for one resource together, while it is in the
// processor's cache, and then the rules that compare resources.
func (p *Pass) apply(rules []*Rule) {
	byType := make(map[string][]*Rule, len(p.byType))
	for resourceType := range p.byType {
		for _, rule := range rules {
			if rule.Resource != nil && rule.isAbout(resourceType) {
				byType[resourceType] = append(byType[resourceType], rule)
			}
		}
	}
	for _, r := range p.Resources {
		if p.ctx.Err() != nil {
			return
		}
		for _, p.rule = range byType[r.LowerType] {
			p.rule.Resource(p, r)
		}
	}
	for _, p.rule = range rules {
		if p.rule.Check != nil && p.ctx.Err() == nil {
			p.rule.Check(p)
		}
	}
}
