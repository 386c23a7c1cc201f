package template

import (
	"slices"

	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/partition"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/parallel"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A draft is a Template written as one flat document, before the rules have
// run and before it is split. The outermost template and each module get one.
type draft struct {
	*settings
	emitter  *emit.Emitter
	written  *emit.Template
	flat     *jsontree.Value
	expanded *expand.Deployment
	// text is the JSON of flat, if that was written early. The template is then well within the limits of size.
	text []byte
	// size counts the resources as they are written, with those of the modules.
	size int
	// problems stop the build, whereas reported findings count like those of a rule.
	problems, reported []Finding
}

func (s *settings) draft(t *Template) *draft {
	graph := resolve.Resolve(s.cancellation(), resolve.Program{
		Resources: t.resources, Outputs: t.outputs, Params: s.declared,
		DefaultGroup: s.defaultGroup, Scope: s.scope, Complete: s.withDefaults(), MaxResources: s.maxResources,
		RevealsOutputs: s.revealsOutputs,
	})
	d := &draft{settings: s, size: len(graph.Units), problems: slices.Concat(s.problems, graph.Findings), reported: slices.Concat(t.findings, graph.Warnings)}
	modules := d.draftModules(graph)

	values, byName := overlay(s.parameters.tree().Fields(), modules.secrets, s.values)
	d.emitter = emit.New(graph, byName)
	d.emitter.Header, d.emitter.Modules = s.header, modules.templates
	s.countLoops(d.emitter)
	d.written = d.emitter.Flat(s.cancellation())
	d.flat = d.written.Document()
	wait := d.renderEarly()
	d.expanded = s.expandTemplate(expand.Input{Template: d.flat, Parameters: values, Whole: true})
	wait()
	d.problems = append(d.problems, d.emitter.Errors...)
	for _, f := range d.expanded.Findings {
		if f.Rule == resolve.RuleLimit {
			d.problems = append(d.problems, f) // The expansion has stopped, so this must not be silenced.
		}
	}
	for _, module := range modules.drafts {
		d.reportOverlap(module)
	}
	return d
}

// renderEarly uses the second core, which expansion leaves idle, to measure and
// write a template that will probably be deployed as it is.
func (d *draft) renderEarly() (wait func()) {
	if !d.outermost || d.size < parallel.Enough || d.size > emit.MaxCopies {
		return func() {}
	}
	return parallel.Start(func() {
		const small = maxJobSize * 3 / 4
		if d.written.Measure(small) <= small {
			d.text = render(d.flat)
		}
	})
}

// split returns the templates to deploy.
func (d *draft) split() partition.Plan {
	limits := partition.Azure()
	if d.limits != nil {
		limits = *d.limits
	}
	return partition.Split(d.cancellation(), d.emitter, d.written, d.expanded, limits)
}

// countLoops works out the counts that depend on parameters.
func (s *settings) countLoops(e *emit.Emitter) {
	probe := e.CountProbe()
	if probe == nil {
		return
	}
	// A problem in a count is reported when the whole template is expanded.
	counted := s.expandTemplate(expand.Input{Template: probe.Document(), Parameters: probe.Parameters().Get("parameters"), Whole: true})
	for _, output := range counted.Outputs {
		for i, value := range output.Value.List() {
			if count, known := value.AsInt(); known {
				e.Counts[e.Loops[i]] = int(count)
			}
		}
	}
}
