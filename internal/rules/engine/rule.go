// Package engine runs rules on expanded templates.
//
// A rule is a value that names the resource types that it is about. It reads
// resources through a [Field], which knows its path and keeps secrets, and
// through views, which are built on first use.
//
// The commonest functions here, and in packages view and str, are not inlined.
// Rules call them thousands of times, and the copies would make every program
// that builds a template larger.
package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A Rule is one kind of problem.
type Rule struct {
	// ID is stable: users silence rules by it.
	ID string
	// Severity is the highest that the rule reports. Where the evidence leaves
	// doubt, a rule of error severity gives a warning.
	Severity diag.Severity
	// Summary says in Markdown what must hold.
	Summary string
	// Code is the error code that Azure answers with, where it is known.
	Code string
	// Types are the resource types, in any case, that the rule is about. It
	// does not run on a template that has none of them. Nil means every type.
	Types []string
	// Fallback marks a general rule. It stays silent about a property that a
	// rule without this mark reports.
	Fallback bool
	// Data is what the rule was made from, if anything, for the manual and the tests.
	Data any

	// Resource, if set, is called for each resource of the types.
	Resource func(*Pass, *Resource)
	// Check, if set, is called once, to compare resources with each other.
	Check func(*Pass)
}

// A Subject is a group of rules.
type Subject struct {
	Name  string
	Rules []Rule
}

// A Finding is a problem with the resource that it is about.
type Finding struct {
	diag.Finding
	// About is nil for a problem outside any resource.
	About *expand.Resource
}

// A Pass gives a rule the resources, and takes its findings.
type Pass struct {
	*Graph
	ctx  context.Context
	rule *Rule
	log  Log
	// reported holds the properties that a specific rule has reported.
	reported map[spot]bool
	// beside is the other pass, if there is one, for the pass that runs the
	// fallbacks. It may be read once its done is closed.
	beside *Pass
	done   chan struct{}
}

// Report records a problem at a field, with the severity of the rule.
//
//go:noinline
func (p *Pass) Report(at Field, format string, args ...any) {
	p.ReportAs(p.rule.Severity, at, format, args...)
}

// Warn records what is likely, but not certain, to be a problem.
//
//go:noinline
func (p *Pass) Warn(at Field, format string, args ...any) {
	p.ReportAs(diag.Warning, at, format, args...)
}

// ReportAs records a problem at a field, with the given severity. A value that
// [Field.MayBeSupplied] gets only a warning.
//
//go:noinline
func (p *Pass) ReportAs(severity diag.Severity, at Field, format string, args ...any) {
	if at.MayBeSupplied() {
		severity = diag.Warning
	}
	p.ReportPath(severity, at.In, at.Path(), format, args...)
}

// ReportPath records a problem at a path in a resource.
func (p *Pass) ReportPath(severity diag.Severity, r *Resource, path, format string, args ...any) {
	if p.mayReport(r, path) {
		p.log.Reportf(p.rule.ID, severity, r.Resource, path, format, args...)
	}
}

// ReportVariant records a problem whose message is worded only if it is shown. The variant
// tells the rule's problems apart, as a format does, when repeats are folded.
func (p *Pass) ReportVariant(variant any, severity diag.Severity, at Field, message fmt.Stringer) {
	if path := at.Path(); p.mayReport(at.In, path) {
		p.log.report(p.rule.ID, variant, severity, at.In.Resource, path, "%v", message)
	}
}

// mayReport notes what a specific rule reports, and keeps a fallback from repeating it.
func (p *Pass) mayReport(r *Resource, path string) bool {
	at := spot{r.Resource, strings.ToLower(path)}
	switch {
	case !p.rule.Fallback:
		p.reported[at] = true
		return true
	case p.beside == nil:
		return !p.reported[at]
	}
	<-p.beside.done
	return !p.reported[at] && !p.beside.reported[at]
}

// ErrorIf returns the severity of a problem that may be in doubt.
func ErrorIf(certain bool) diag.Severity {
	if certain {
		return diag.Error
	}
	return diag.Warning
}

// ReportOutput records a problem that completes a sentence about an output.
func (p *Pass) ReportOutput(d *expand.Deployment, output expand.Output, severity diag.Severity, problem string) {
	var origin *diag.Origin
	for _, written := range []*jsontree.Value{output.Source, output.Source.Get("value")} {
		if written != nil && written.Origin != nil {
			origin = written.Origin
		}
	}
	finding := diag.Errorf(p.rule.ID, origin, "output %s %s", str.Quote(output.Name), problem)
	finding.Severity, finding.Path = severity, "outputs."+output.Name
	p.reportInTemplate(d, finding, output.Source)
}

// ReportParameter records a problem that completes a sentence about a parameter.
func (p *Pass) ReportParameter(d *expand.Deployment, name, problem string) {
	declaration := d.Source.Get("parameters", name)
	finding := diag.Errorf(p.rule.ID, declaration.Origin, "parameter %s %s", str.Quote(name), problem)
	finding.Severity, finding.Path = p.rule.Severity, "parameters."+name
	p.reportInTemplate(d, finding, declaration)
}

func (p *Pass) reportInTemplate(d *expand.Deployment, finding diag.Finding, written *jsontree.Value) {
	if d.Parent != nil {
		finding.Resource, finding.Path = d.Parent.Label(), "properties.template."+finding.Path
	}
	p.log.addOnce(Finding{Finding: finding, About: d.Parent}, written)
}
