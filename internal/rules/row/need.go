package row

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Most rows are about a property that most resources leave out. So a table
// first looks for the properties that its rows need, all in one pass, and then
// unpacks and applies only the rows that can find something.

// A need lists paths of which an object must have one for a row to find a
// problem in it. A path consists of keys, of which anyKey matches every item or member.
type need []string

const anyKey = "*"

// needs returns needs that must all be met. The list may be incomplete.
func (r *Row) needs() []need {
	item := Expand(r.Each)
	var own []need
	if item != "" {
		own = []need{{keysOf(item)}}
	}
	return slices.Concat(own, r.If.needs(True, item), r.Then.needs(False, item))
}

// needs returns what an object needs for c to have a truth, at the given path in it.
func (c Cond) needs(truth Truth, item string) []need {
	switch {
	case c.IsZero():
		return nil
	case c.Op == OpNot:
		return c.Args[0].needs(-truth, item)
	case c.Op == OpTest && len(c.Paths) == 1:
		return c.Paths[0].needs(item, func(f engine.Field) bool { return c.Test.Holds(f, engine.Field{}) == truth })
	case c.Op == OpTest:
		// The comparisons of this package are unknown without their first value or its default. Others may not be.
		return c.Paths[0].needs(item, func(f engine.Field) bool { return c.Test.recipe == nil || f.Given() })
	case c.Paths != nil:
		// A list without items leaves Some false, and Every true.
		return c.Paths[0].needs(item, func(engine.Field) bool { return truth != c.decisive() })
	case truth != c.decisive():
		var all []need
		for _, arg := range c.Args {
			all = append(all, arg.needs(truth, item)...)
		}
		return all
	}
	// One argument is enough, so one need of each goes into a single need.
	var either need
	for _, arg := range c.Args {
		needs := arg.needs(truth, item)
		if len(needs) == 0 {
			return nil
		}
		either = append(either, needs[len(needs)-1]...)
	}
	return []need{either}
}

// needs returns the keys that the path starts with, unless what it leads to without them suffices.
func (p Path) needs(item string, suffices func(engine.Field) bool) []need {
	steps := p.Steps
	if steps[0].Move == MoveOuter {
		steps, item = steps[1:], ""
	}
	if len(steps) == 0 || steps[0].Move != MoveAt {
		return nil
	}
	var without engine.Field
	switch turn := slices.IndexFunc(steps, func(s Step) bool { return s.Move != MoveAt }); {
	case turn >= 0 && steps[turn].Move != MoveTo:
		return nil
	case turn >= 0:
		without.Value = &unknown
	case p.Fallback != "":
		without.Value = jsontree.NewString(p.Fallback)
	}
	if suffices(without) {
		return nil
	}
	for _, step := range steps {
		switch {
		case step.Move != MoveAt:
			return []need{{keysOf(item)}}
		case step.Else != "":
			return []need{{keysOf(join(item, step.Text)), keysOf(join(item, step.Else))}}
		}
		item = join(item, step.Text)
	}
	return []need{{keysOf(item)}}
}

func join(path, more string) string { return strings.Trim(path+"."+more, ".") }

// keysOf returns a path up to its first selector other than "[*]".
func keysOf(path string) string {
	keys, _, _ := strings.Cut(strings.ReplaceAll(path, "[*]", "."+anyKey), "[")
	return strings.Trim(keys, ".")
}
