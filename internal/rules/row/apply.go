package row

import (
	"slices"
	"strings"
	"sync"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
)

// The prepared rows of a table are ready to be applied.
type prepared struct {
	paths pathTree
	rows  []preparedRow
}

type preparedRow struct {
	needs []pathSet
	// packed is unpacked into row when an object first has all that it needs.
	packed string
	once   sync.Once
	row    *Row
	reads  memberSet
}

func (t *Table) prepare() {
	t.prepared = new(prepared)
	if t.IsPacked() {
		packed := t.packed.rows()
		t.rows = make([]preparedRow, len(packed))
		for i, text := range packed {
			d := decoder{rest: text}
			t.rows[i].needs = t.paths.addNeeds(d.needs())
			t.rows[i].packed = d.rest
		}
		return
	}
	rows := t.All()
	t.rows = make([]preparedRow, len(rows))
	for i := range rows {
		t.rows[i].needs, t.rows[i].row = t.paths.addNeeds(rows[i].needs()), &rows[i]
	}
}

func (t *Table) check(p *engine.Pass, r *engine.Resource) {
	t.targetsOnce.Do(func() {
		t.targets = t.Targets()
		for i := range t.targets {
			t.targets[i].Type = strings.ToLower(t.targets[i].Type)
		}
	})
	for _, target := range t.targets {
		if target.Type == r.LowerType {
			r.Root.Each(target.Path, func(object engine.Field) { t.apply(p, object) })
		}
	}
}

// passedObjects holds for each table the last object in which it found nothing.
type passedObjects map[*Table]*engine.Field

func (t *Table) lastPassed(g *engine.Graph) *engine.Field {
	all := *engine.View(g, func(*engine.Graph) *passedObjects { return &passedObjects{} })
	last := all[t]
	if last == nil {
		last = new(engine.Field)
		all[t] = last
	}
	return last
}

func (t *Table) apply(p *engine.Pass, object engine.Field) {
	t.rowsOnce.Do(t.prepare)
	last := t.lastPassed(p.Graph)
	present, differing := t.paths.root.in(object.Value), changed(*last, object)
	whole, passes := subject{object, object, object}, true
	for i := range t.rows {
		entry := &t.rows[i]
		if slices.ContainsFunc(entry.needs, func(needed pathSet) bool { return needed&present == 0 }) {
			continue
		}
		switch r := entry.get(t.packed.own); {
		case entry.reads&differing == 0:
		case r.Each == "":
			passes = r.apply(p, &whole) && passes
		default:
			object.Each(r.Each, func(item engine.Field) {
				passes = r.apply(p, &subject{item: item, outer: object, start: item}) && passes
			})
		}
	}
	if passes {
		*last = object
	}
}

func (r *preparedRow) get(own Own) *Row {
	r.once.Do(func() {
		if r.row == nil {
			r.row = new((&decoder{r.packed, own}).row())
		}
		r.reads = r.row.reads()
	})
	return r.row
}

// apply reports whether the subject passes.
func (r *Row) apply(p *engine.Pass, s *subject) bool {
	switch {
	case !r.If.IsZero() && r.If.eval(s) != True:
	case r.Unique != nil:
		r.checkUnique(p, *s)
	case r.Then.IsZero() || r.Then.eval(s) == False:
		r.report(p, *s)
		return false
	}
	return true
}

func (r *Row) report(p *engine.Pass, s subject) {
	broken, given := r.Then.explain(s), r.If.explain(s)
	facts := slices.Concat(broken, given)
	at := s.item
	if i := slices.IndexFunc(facts, func(f fact) bool { return f.at.In == s.item.In }); i >= 0 {
		at = facts[i].at
	}
	// Templates declare a resource again to update it, and may then leave out what it has already.
	own := s.item.In
	partial := own.Redeclared && slices.ContainsFunc(facts, func(f fact) bool { return f.at.In == own && f.at.Value == nil })
	if partial && p.ByKey[own.Key] != own {
		return
	}
	certain := !r.Warn && !partial && !slices.ContainsFunc(facts, func(f fact) bool { return f.at.Assumed() || f.at.MayBeSupplied() })
	p.ReportVariant(r, engine.ErrorIf(certain), at, message(func() string {
		return problem(s, broken, given) + r.reason() + "; " + r.advice(s)
	}))
}

// A message is worded on demand, since most copies of a loop only add to a count.
type message func() string

func (m message) String() string { return m() }
