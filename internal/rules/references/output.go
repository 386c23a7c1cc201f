package references

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

var outputUnknown = engine.Rule{
	ID: "output-not-found", Severity: diag.Error, Code: "DeploymentOutputEvaluationFailed",
	Summary: "An output that is read from a nested deployment is declared in its template. The value of a secure one is not read with `reference()`.",
	Types:   []string{armtype.Deployment},
	Check: func(p *engine.Pass) {
		for _, d := range p.Deployments {
			modules := slices.DeleteFunc(slices.Clone(d.Resources), func(r *expand.Resource) bool { return r.Nested == nil })
			if len(modules) == 0 {
				continue
			}
			for _, r := range d.Resources {
				reader := p.Of(r)
				values := reader.Props
				if reader.LowerType == armtype.Deployment {
					values = values.Get("parameters")
				}
				eachMissingOutput(values, r.DependsOn, func(at engine.Field, missing missingOutput) {
					p.ReportAs(missing.severity, at, "%v %v", reader, missing)
				})
			}
			for _, output := range d.Outputs {
				eachMissingOutput(engine.Field{Value: output.Value}, modules, func(_ engine.Field, missing missingOutput) {
					p.ReportOutput(d, output, missing.severity, missing.String())
				})
			}
		}
	},
}

// A missingOutput completes a sentence about whoever reads it.
type missingOutput struct {
	module   *expand.Resource
	output   choices
	severity diag.Severity
	// secure is true if the output exists, but reference() omits its value.
	secure bool
}

func (m missingOutput) String() string {
	output, module := str.Quote(m.output.wrong), str.Quote(strings.TrimPrefix(m.module.Label(), m.module.Type+"/"))
	if m.secure {
		return "reads the secure output " + output + " of deployment " + module +
			" with reference(), which omits its value; use listOutputsWithSecureValues() in languageVersion 2.0"
	}
	return "reads the output " + output + ", which deployment " + module + " does not have" + m.output.String()
}

func eachMissingOutput(at engine.Field, modules []*expand.Resource, found func(engine.Field, missingOutput)) {
	for item := range at.Items() {
		eachMissingOutput(item, modules, found)
	}
	for _, member := range at.Members() {
		eachMissingOutput(member, modules, found)
	}
	var visit func(n *expr.Node, certain bool)
	visit = func(n *expr.Node, certain bool) {
		if target, ok := engine.OutputOf(n); ok && engine.PublicTree(at.Value) != nil {
			if module := engine.Pick(modules, target); module != nil && module.Nested != nil {
				if names, known := outputNames(module.Nested); known && !str.IsOneOf(n.Text, names...) {
					found(at, missingOutput{module: module, output: choices{n.Text, names}, severity: engine.ErrorIf(certain)})
				}
			}
		}
		if module := secureSource(n, modules); module != nil {
			found(at, missingOutput{module: module, output: choices{wrong: n.Args[0].Text}, severity: diag.Warning, secure: true})
		}
		for _, arg := range n.Args {
			// The branch of an if() may never be taken.
			visit(arg, certain && (n.Op != expr.Call || !str.IsOneOf(n.Text, "if")))
		}
	}
	if n := expr.Of(at.Value); n != nil {
		visit(n, true)
	}
}

// secureSource returns the module from which n reads the value of a secure output with reference(), or nil.
func secureSource(n *expr.Node, modules []*expand.Resource) *expand.Resource {
	if n.Op != expr.Member || !str.IsOneOf(n.Text, "value") {
		return nil
	}
	target, ok := engine.OutputOf(n.Args[0])
	if !ok {
		return nil
	}
	module := engine.Pick(modules, target)
	if module == nil || module.Nested == nil || !slices.ContainsFunc(module.Nested.Outputs, func(o expand.Output) bool {
		return o.IsSecure() && strings.EqualFold(o.Name, n.Args[0].Text)
	}) {
		return nil
	}
	return module
}

// outputNames lists the outputs that a template declares, whatever their conditions.
func outputNames(d *expand.Deployment) (names []string, known bool) {
	outputs := d.Source.Get("outputs")
	for _, m := range outputs.Fields() {
		names = append(names, m.Key)
	}
	return names, (outputs == nil || outputs.Is(jsontree.Object)) && !slices.ContainsFunc(names, expr.IsExpression)
}
