package emit

import (
	"context"
	"maps"

	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/parallel"
)

// writeAhead writes units on a second core, with a copy of the emitter. The
// result waits for that, and keeps the entries for [Template.AddUnit] to take.
//
// The copy stops at a unit that needs a new declaration or has an error, since
// the two emitters would then differ. The rest is written when it is added.
func (e *Emitter) writeAhead(ctx context.Context, units []*resolve.Unit) (wait func()) {
	ahead := e.fork(len(units))
	state := func() [3]int { return [3]int{len(ahead.declarations), len(ahead.passed), len(ahead.Errors)} }
	finish := parallel.Start(func() {
		template, before := ahead.newFlat(len(units)), state()
		for _, u := range units {
			template.AddUnit(u, Span{}, Dependencies{Edges: u.Edges})
			if state() != before || ctx.Err() != nil {
				delete(ahead.entries, u)
				return
			}
		}
	})
	return func() {
		finish()
		maps.Copy(e.entries, ahead.entries)
	}
}

// fork returns an emitter that knows what e has declared, and shares nothing with it that writing a unit changes.
func (e *Emitter) fork(units int) *Emitter {
	other := newEmitter(e.Graph, e.Values, units)
	other.Modules, other.Counts, other.loopNames = e.Modules, e.Counts, e.loopNames
	other.declarations, other.passed = maps.Clone(e.declarations), maps.Clone(e.passed)
	return other
}
