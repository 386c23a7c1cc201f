package emit

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
)

// Azure's published schemas refuse some valid literals. This file writes
// expressions of the same value instead, so that output passes the schemas as
// they are. Package notes says which. See also fullName.

// schemaBody hides from the schemas the values that they wrongly refuse.
func (e *Emitter) schemaBody(u *resolve.Unit) *expr.Node {
	body, flaw := u.Body, e.typeOf(u.Resource).Schema
	if flaw.WholeNumbers {
		body = expr.Rewrite(body, func(n *expr.Node) *expr.Node {
			if n.Op == expr.Float {
				return expr.NewCall("json", expr.NewString(n.Text))
			}
			return n
		})
	}
	for _, path := range flaw.Hidden {
		switch value := model.Lookup(body, path); {
		case value == nil:
			continue
		case value.Op == expr.String:
			body, _ = model.Put(body, path, computed(value)) // The path exists, so this cannot fail.
		case value.Op == expr.Object || value.Op == expr.Array:
			body, _ = model.Put(body, path, expr.NewCall("coalesce", value))
		}
		body = model.Seal(body)
	}
	return body
}

// plainName writes a result of fullName as a literal if all its segments are.
func plainName(name *expr.Node) *expr.Node {
	if !name.IsCall("format") {
		return name
	}
	var segments []string
	for _, segment := range name.Args[1:] {
		if segment.Op != expr.String {
			return name
		}
		segments = append(segments, segment.Text)
	}
	return expr.NewString(strings.Join(segments, "/"))
}

// schemaName writes a name in a form that the schemas accept. It moves one that
// they find too long into a variable.
func (w *writer) schemaName(u *resolve.Unit, span Span) *expr.Node {
	name, flaw := w.fullName(u.Resource), w.typeOf(u.Resource).Schema
	if flaw.PlainName && u.Resource.Parent != nil {
		return plainName(name)
	}
	if flaw.NameLimit == 0 || len(text(name)) <= flaw.NameLimit {
		return name
	}

	own := w.writer(w.frame, w.origin)
	own.enter(u, span)
	loops := w.loopsIn(u)
	var value *expr.Node
	if len(loops) == 0 {
		value = own.fullName(u.Resource)
	} else {
		ordinal := &model.Loop{From: number(0), Count: number(0)}
		value = expr.NewCall("map", expr.NewCall("range", number(0), own.count(loops)), own.lambda(ordinal, func() *expr.Node {
			index := own.lower(expr.NewSymbol(ordinal))
			defer own.bindLoops(loops, func(offset *expr.Node) *expr.Node { return arithmetic("add", index, offset) })()
			return own.fullName(u.Resource)
		}))
	}
	read := w.need(own.variable("$name"+digest(value.String()), value))
	if len(loops) == 0 {
		return read
	}
	return expr.NewIndex(read, copyIndexFrom(span.Start)(number(0)))
}

// digest returns a short, stable hash of the strings.
func digest(texts ...string) string {
	hash := fnv.New64a()
	var terminated []byte
	for _, s := range texts {
		terminated = append(append(terminated[:0], s...), 0)
		_, _ = hash.Write(terminated) // A hash never fails to write.
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
