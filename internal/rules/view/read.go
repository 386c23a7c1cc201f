package view

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/keypath"
)

// A Read is a call of reference() or of a list function.
type Read struct {
	Call *expr.Node
	// Path holds the members and indexes that are applied to the result.
	Path []keypath.Step
	// Key is the id that the call names in lower case, or "" if that is not clear.
	Key string
	// Guarded is true in the branch of an if(), which may never be taken.
	Guarded bool

	// The call is in a field of the deployment, or else in one of its outputs.
	In     *expand.Deployment
	At     engine.Field
	Output *expand.Output
}

// Report records a problem that completes a sentence about the reader.
func (r *Read) Report(p *engine.Pass, severity diag.Severity, problem string) {
	if r.Output != nil {
		p.ReportOutput(r.In, *r.Output, severity, problem)
	} else {
		p.ReportAs(severity, r.At, "%v %s", r.At.In, problem)
	}
}

type readList struct {
	all     []Read
	visited map[*expr.Node]bool
	// named holds the ids of one deployment's resources by symbol and name, and "" for a name that several have.
	named map[string]string
}

// Reads returns every read of a graph. Expressions share their parts, and a
// shared call is listed where it is first met.
func Reads(g *engine.Graph) []Read { return engine.View(g, findReads).all }

func findReads(g *engine.Graph) *readList {
	reads := &readList{visited: map[*expr.Node]bool{}}
	for _, d := range g.Deployments {
		reads.named = nil
		for _, r := range d.Resources {
			if !engine.HoldsUnknown(r.Body) {
				continue
			}
			at := g.Of(r).Root
			if at.In.LowerType == armtype.Deployment {
				at = at.Get("properties", "parameters")
			}
			reads.search(Read{In: d, At: at})
		}
		for i := range d.Outputs {
			reads.search(Read{In: d, At: engine.Field{Value: d.Outputs[i].Value}, Output: &d.Outputs[i]})
		}
	}
	return reads
}

// search looks at every expression in a field.
func (reads *readList) search(in Read) {
	if !engine.HoldsUnknown(in.At.Value) {
		return
	}
	if tree := expr.Of(in.At.Value); tree != nil {
		reads.visit(in, tree)
	}
	outer := in.At
	for in.At = range outer.Items() {
		reads.search(in)
	}
	for _, in.At = range outer.Members() {
		reads.search(in)
	}
}

func (reads *readList) visit(in Read, n *expr.Node) {
	if len(n.Args) == 0 || reads.visited[n] {
		return
	}
	reads.visited[n] = true
	// Take the members and indexes off, down to what they are applied to.
	var path []keypath.Step
	for ; n.Op == expr.Member || n.Op == expr.Index; n = n.Args[0] {
		switch {
		case n.Op == expr.Member:
			path = append(path, keypath.Step{Key: n.Text})
		case n.Args[1].Op == expr.Int:
			path = append(path, keypath.Step{Kind: keypath.Index, Index: int(n.Args[1].Int)})
		default: // A computed key may be a secret, and ends what can be followed.
			path = nil
			reads.visit(in, n.Args[1])
		}
	}
	slices.Reverse(path)
	isList := n.Op == expr.Call && str.HasPrefixFold(n.Text, "list") && !strings.Contains(n.Text, ".")
	if (isList || n.IsCall("reference")) && len(n.Args) > 0 {
		read := in
		read.Call, read.Path, read.Key = n, path, reads.key(in.In, expand.SketchOf(n.Args[0]))
		reads.all = append(reads.all, read)
	}
	in.Guarded = in.Guarded || n.IsCall("if")
	for _, arg := range n.Args {
		reads.visit(in, arg)
	}
}

func (reads *readList) key(d *expand.Deployment, target string) string {
	if id := resourceid.ID(target); id.IsAbsolute() || target == "" {
		return id.Key()
	}
	if reads.named == nil {
		reads.named = map[string]string{}
		for _, r := range slices.Concat(d.Resources, d.Existing, d.Skipped) {
			key := resourceid.ID(r.ID).Key()
			for _, name := range []string{strings.ToLower(r.Name), strings.ToLower(r.Symbol)} {
				if other, taken := reads.named[name]; taken && other != key {
					reads.named[name] = ""
				} else {
					reads.named[name] = key
				}
			}
		}
	}
	return reads.named[strings.ToLower(target)]
}
