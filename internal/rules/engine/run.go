package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/stable"
)

// Run applies rules to the stages of one deployment, given in their order. The
// order of the rules does not affect the result. If the context ends, Run
// returns early with what it has found.
//
// The tables and the fallbacks run beside the other rules: they take about as
// long, and need few of the same views. Each half has a graph of its own, so
// they share nothing that changes, and a rule needs no lock.
func Run(ctx context.Context, subjects []Subject, stages []*expand.Deployment) []Finding {
	var functions, tables, fallbacks []*Rule
	for _, subject := range subjects {
		for i := range subject.Rules {
			switch rule := &subject.Rules[i]; {
			case rule.Fallback:
				fallbacks = append(fallbacks, rule)
			case rule.Data != nil:
				tables = append(tables, rule)
			default:
				functions = append(functions, rule)
			}
		}
	}
	first := newPass(ctx, nil)
	second := newPass(ctx, first)
	wait := parallel.Start(func() { second.run(stages, tables, fallbacks) })
	first.run(stages, functions)
	wait()

	findings := slices.Concat(first.log.Findings(), second.log.Findings())
	stable.Sort(findings, func(a, b Finding) int { return cmp.Compare(a.Rule, b.Rule) })
	return findings
}

func newPass(ctx context.Context, beside *Pass) *Pass {
	return &Pass{ctx: ctx, reported: map[spot]bool{}, beside: beside, done: make(chan struct{})}
}

// run applies each group of rules in turn, to a new graph.
func (p *Pass) run(stages []*expand.Deployment, groups ...[]*Rule) {
	defer close(p.done)
	p.Graph = newGraph(stages)
	present := slices.Collect(maps.Keys(p.byType))
	for _, rules := range groups {
		p.apply(slices.DeleteFunc(rules, func(rule *Rule) bool { return rule.Types != nil && !slices.ContainsFunc(present, rule.isAbout) }))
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
