package template

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/rules"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Build writes the template and its parameters, and checks them against every
// rule. It changes nothing, and the same program always gives the same bytes.
//
// A template that fits ARM's limits and one scope is written as one flat
// template. Any other is split into nested deployments and, past 4 MB, into
// stages; see [Result.IncrementalOnly].
//
// If any finding is an error, Build returns a [*FindingsError] with all of them.
func (t *Template) Build(options ...Option) (*Result, error) {
	return t.BuildContext(context.Background(), options...)
}

// BuildContext is like [Template.Build], but stops soon after ctx is done, and
// then returns the context's error.
func (t *Template) BuildContext(ctx context.Context, options ...Option) (*Result, error) {
	if t == nil {
		return nil, diag.Err(diag.Errorf(model.RuleArgument, diag.Caller(), "the template is nil; make one with template.New"))
	}
	s := newSettings(slices.Concat(t.options, options))
	s.ctx, s.outermost, s.maxResources = ctx, true, min(cmp.Or(s.maxResources, resourceCeiling), resourceCeiling)
	result, findings := s.draft(t).build()
	findings = s.trimmed(findings)
	if err := cmp.Or(s.cancellation().Err(), diag.Err(findings...)); err != nil {
		return nil, err
	}
	result.warnings = diag.Sorted(findings)
	return result, nil
}

// resourceCeiling is the largest number of resources that Build accepts.
const resourceCeiling = 250_000

// MaxResources refuses a template with more than limit resources, with the rule
// "limit-resources", before it processes them. Each copy of a loop counts, and
// so do the resources of nested templates, but not the children that are
// written inside their parent. Without it the limit is 250,000, which is also
// the maximum. It applies to [Check] and [Expand] too.
func MaxResources(limit int) Option {
	if limit < 1 {
		return invalidOption(diag.Caller(), "template.MaxResources was given %d; give 1 or more, or leave the option out", limit)
	}
	return func(s *settings) { s.maxResources = limit }
}

// build checks and splits a draft. It returns no result if a finding is an error.
func (d *draft) build() (*Result, []Finding) {
	if d.cancellation().Err() != nil {
		return nil, nil
	}
	// The rules and the writing of the stages only read what they share, so they run side by side.
	write := sync.OnceValue(d.writeStages)
	if max(d.size, len(d.expanded.Resources)) >= parallel.Enough && !diag.HasError(d.problems) && !diag.HasError(d.expanded.Findings) {
		defer parallel.Start(func() { write() })()
	}
	flat := []*expand.Deployment{d.expanded}
	checked := slices.DeleteFunc(d.check(flat, d.reported...), func(f Finding) bool { return repeatsBuilder(f, d.problems) })
	findings := slices.Concat(d.problems, classifyExposure(checked, d.written, d.expanded))
	if diag.HasError(findings) || d.cancellation().Err() != nil {
		return nil, findings
	}
	stages := write()
	return stages.result, slices.Concat(findings, stages.errors, d.unsilenced(flat, stages.warnings))
}

// repeatsBuilder reports whether a rule's finding only repeats a more precise
// finding of the builder.
func repeatsBuilder(f Finding, problems []Finding) bool {
	switch f.Rule {
	case resolve.RuleLimit:
		return hasRule(problems, resolve.RuleLimit)
	case rules.SecretExposed:
		return hasRule(problems, model.RuleSecret)
	case rules.SecretInOutput:
		// The builder does not see into nested templates, nor into a parameter of which only a part is secure.
		return f.Resource == "" && hasRule(problems, model.RuleSecret)
	case model.RuleCycle, "dependency-missing", "dependency-on-parent":
		// The builder left out an edge to get past a cycle.
		if hasRule(problems, model.RuleCycle) {
			return true
		}
	}
	return len(problems) > 0 && (emit.MentionsInvalid(f.Message) || emit.MentionsInvalid(f.Resource))
}

// unsilenced applies [Silence] and [WarningsAsErrors] to warnings that come after the rules have run.
func (s *settings) unsilenced(stages []*expand.Deployment, warnings []Finding) []Finding {
	if len(warnings) == 0 {
		return nil
	}
	silence := s.newSilencer(stages)
	found := make([]engine.Finding, len(warnings))
	for i, f := range warnings {
		found[i] = engine.Finding{Finding: f, About: silence.owners[f.Resource]}
	}
	return s.settle(silence, found)
}

func hasRule(findings []Finding, id string) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == id })
}

// classifyExposure decides the severity of exposed secrets that only evaluation
// finds, as in a nested template. The rule can only warn, because it does not
// know about arm.Reveal.
func classifyExposure(findings []Finding, flat *emit.Template, expanded *expand.Deployment) []Finding {
	if !hasRule(findings, rules.SecretExposed) {
		return findings
	}
	allowing := map[*jsontree.Value]bool{}
	for _, written := range flat.Written {
		allowing[written.Value] = written.Unit.AllowsSecrets
	}
	allowed := map[string]bool{}
	var visit func(d *expand.Deployment, inherited bool)
	visit = func(d *expand.Deployment, inherited bool) {
		for _, r := range d.Resources {
			allows := inherited || allowing[r.Source]
			allowed[r.Label()] = allowed[r.Label()] || allows
			if r.Nested != nil {
				visit(r.Nested, allows)
			}
		}
	}
	visit(expanded, false)

	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule == rules.SecretExposed && allowed[f.Resource] })
	for i, f := range findings {
		if f.Rule == rules.SecretExposed {
			findings[i].Severity = Error
		}
	}
	return findings
}
