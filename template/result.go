package template

import (
	"slices"
	"sync/atomic"

	"github.com/armsmith-go/armsmith/internal/build/partition"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A Result is a template that is ready to deploy, in one or more stages. It
// does not change, it is safe for concurrent use, and no fmt verb shows its secrets.
//
// As a [Source], the result of a build has the resources as the program defined
// them, without the nested deployments and stages that Build added.
type Result struct {
	stages []Stage
	// whole is the graph before it was split. A result that was read has none.
	whole    Stage
	split    bool
	warnings []Finding
	// partial is true for one stage that was read without the others.
	partial bool
}

// Stages returns the deployments to run, each after the one before has
// succeeded. There is only one unless the template would exceed 4 MB, or ARM's
// limits for parameters and variables.
func (r *Result) Stages() []Stage {
	if r == nil {
		return nil
	}
	return slices.Clone(r.stages)
}

// Warnings returns the findings of the build, none of which is an error.
func (r *Result) Warnings() []Finding {
	if r == nil {
		return nil
	}
	return slices.Clone(r.warnings)
}

// IncrementalOnly reports whether the result has several stages, or nested
// deployments that the builder made. Such a result must not be deployed in
// complete mode, which would delete what the other parts have deployed.
func (r *Result) IncrementalOnly() bool { return r != nil && r.split }

func (r *Result) expand(s *settings) []*expand.Deployment {
	if r == nil {
		return (*Document)(nil).expand(s)
	}
	if r.whole.documents != nil && !s.asWritten {
		return []*expand.Deployment{r.whole.expand(s, true)}
	}
	deployments := make([]*expand.Deployment, len(r.stages))
	for i, stage := range r.stages {
		deployments[i] = stage.expand(s, false)
	}
	return deployments
}

// A Stage is one deployment: a template and its parameters.
type Stage struct {
	// documents is a function so that no fmt verb can print a secret.
	documents func() (template, parameters *jsontree.Value)
	// text, if set, returns the template's JSON to its first caller, and then nil.
	text func() *[]byte
}

func newStage(template, parameters *jsontree.Value) Stage {
	return Stage{documents: func() (_, _ *jsontree.Value) { return template, parameters }}
}

// withText returns the stage with its template's JSON, which is written already.
func (s Stage) withText(text []byte) Stage {
	var unused atomic.Pointer[[]byte]
	unused.Store(&text)
	s.text = func() *[]byte { return unused.Swap(nil) }
	return s
}

func (s Stage) trees() (template, parameters *jsontree.Value) {
	if s.documents == nil {
		return nil, nil
	}
	return s.documents()
}

// Template returns the template as JSON. It is indented, unless that would take
// it past ARM's limit for a file.
func (s Stage) Template() []byte {
	if s.text != nil {
		if text := s.text(); text != nil {
			return *text
		}
	}
	template, _ := s.trees()
	return render(template)
}

// Parameters returns the parameters file as JSON. It holds the values of secrets.
func (s Stage) Parameters() []byte {
	_, parameters := s.trees()
	return render(parameters)
}

func render(document *jsontree.Value) []byte {
	if document == nil {
		return nil
	}
	return document.IndentedWithin(partition.Azure().TemplateBytes)
}

// holdsSecret reports whether the parameters file has the value of a secure parameter.
func (s Stage) holdsSecret() bool {
	template, parameters := s.trees()
	return slices.ContainsFunc(parameters.Get("parameters").Fields(), func(entry jsontree.Member) bool {
		return entry.Value.Get("value") != nil && expand.MayBeSecure(template.Get("parameters", entry.Key))
	})
}

func (s Stage) expand(settings *settings, whole bool) *expand.Deployment {
	template, parameters := s.trees()
	// A file given to all stages at once may hold values for the others.
	given := slices.DeleteFunc(slices.Clone(settings.parameters.tree().Fields()), func(entry jsontree.Member) bool {
		return !whole && template.Get("parameters", entry.Key) == nil
	})
	values, _ := overlay(parameters.Get("parameters").Fields(), given)
	return settings.expandTemplate(expand.Input{Template: template, Parameters: values, Complete: settings.parameters != nil, Whole: whole})
}
