package secrets

import (
	"slices"

	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

var clearText = engine.Rule{
	ID: "secret-clear-text", Severity: diag.Warning,
	Summary: "A password, shared key or client secret comes from a secure parameter or a vault, not from the template's text or a plain parameter.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		if r.LowerType != armtype.Deployment {
			findClearText(p, r.Props)
		}
	},
}

// isCredential keeps the catalogue from being asked about every value.
func isCredential(key string) bool {
	return str.EndsInOneOf(key, "password", "secret", "sharedKey", "accountKey")
}

func holdsCredential(v *jsontree.Value) bool {
	for _, m := range v.Fields() {
		if m.Value != nil && m.Value.Kind >= jsontree.Array {
			if holdsCredential(m.Value) {
				return true
			}
		} else if isCredential(m.Key) {
			return true
		}
	}
	return slices.ContainsFunc(v.List(), holdsCredential)
}

func findClearText(p *engine.Pass, f engine.Field) {
	if !holdsCredential(f.Value) {
		return
	}
	for item := range f.Items() {
		findClearText(p, item)
	}
	for key, at := range f.Members() {
		if r := f.In; isCredential(key) && at.Lower() != "" && notes.SecretAt(r.Type, r.APIVersion, at.Path()) {
			p.Report(at, "%v has its %s in clear text, where all who can read the template or the deployment's history see it; take it from a secure parameter", r, key)
		}
		findClearText(p, at)
	}
}

var constantDefault = engine.Rule{
	ID: "secret-default", Severity: diag.Warning,
	Summary: "A secure parameter has no constant default, which would be in the template for all to read.",
	Check: func(p *engine.Pass) {
		for _, d := range p.Deployments {
			for _, m := range d.Source.Get("parameters").Fields() {
				if given := m.Value.Get("defaultValue"); given != nil && holdsSecureConstant(given, expand.TypeOf(d.Source, m.Value)) {
					p.ReportParameter(d, m.Key, "is secure, but its default is written in the template; remove the default, and give the value at deployment")
				}
			}
		}
	},
}

// holdsSecureConstant reports whether a secure part of a value is a constant.
func holdsSecureConstant(v *jsontree.Value, declared expand.DeclaredType) bool {
	if declared.IsSecure() || !declared.HasSecurePart() {
		return declared.IsSecure() && holdsConstant(v)
	}
	for i, item := range v.Items {
		if holdsSecureConstant(item, declared.Item(i)) {
			return true
		}
	}
	return slices.ContainsFunc(v.Fields(), func(m jsontree.Member) bool { return holdsSecureConstant(m.Value, declared.Member(m.Key)) })
}

// holdsConstant reports whether a value as it is written has text that is the same in every deployment.
func holdsConstant(v *jsontree.Value) bool {
	text, isText := v.AsString()
	if !isText || !expr.IsExpression(text) {
		return text != "" || slices.ContainsFunc(v.Fields(), func(m jsontree.Member) bool { return holdsConstant(m.Value) })
	}
	tree, err := expr.Parse(text)
	if err != nil {
		return false
	}
	hasText, varies := false, false
	expr.Walk(tree, func(n *expr.Node) bool {
		hasText = hasText || n.Op == expr.String && n.Text != ""
		varies = varies || n.Op == expr.Call && !str.IsOneOf(n.Text, "concat", "format", "base64", "base64ToString", "replace", "string", "toLower", "toUpper", "trim", "createObject")
		return !varies
	})
	return hasText && !varies
}
