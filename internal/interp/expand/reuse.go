package expand

import "github.com/armsmith-go/armsmith/internal/syntax/jsontree"

// The copies of a loop, and the resources of one Go loop, share parts of their
// properties as they are written. A part that evaluates to the same in any
// resource is evaluated once, and its result is shared too.

// recentLimit keeps the table small, since most parts occur only once.
const recentLimit = 256

// A reusable is the result of evaluating an object or array, and the work that it took.
type reusable struct {
	result *jsontree.Value
	work   int
}

// container evaluates an object or an array, unless it has the result already.
func (f *frame) container(v *jsontree.Value, evaluate func(*frame, *jsontree.Value) *jsontree.Value) *jsontree.Value {
	mayRecur := f.out.Built || len(f.loops) > 0
	if !mayRecur || f.section != inProperties || f.leniency == muted || f.outer || f.again || f.arguments != nil || f.substitute != nil || f.verbatim != nil {
		return evaluate(f, v)
	}
	if known, ok := f.recent[v]; ok && f.spend(v, known.work) {
		return known.result
	}
	budget, particular := f.budget, f.particular
	result := evaluate(f, v)
	if result != v && f.particular == particular {
		if f.recent == nil {
			f.recent = map[*jsontree.Value]reusable{}
		} else if len(f.recent) == recentLimit {
			clear(f.recent)
		}
		f.recent[v] = reusable{result, budget - f.budget}
	}
	return result
}
