package row

import (
	"strings"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// The resources of one loop share most of their values. A row that has passed
// one of them need not look at the next, unless a value that it reads differs.

// A memberSet holds members of an object and of its properties, as a bit for the
// hash of each key. So it may seem to hold more than it does.
type memberSet uint64

const (
	// surroundings stands for all that is outside the object, and always differs.
	// So a row that reads allMembers, which includes it, is never skipped.
	surroundings memberSet = 1
	allMembers             = ^memberSet(0)
)

// memberAt returns the member that a path of a [need] is in.
func memberAt(keys string) memberSet {
	key, rest, _ := strings.Cut(keys, ".")
	if strings.EqualFold(key, "properties") {
		key, _, _ = strings.Cut(rest, ".")
	}
	if key == "" || key == anyKey {
		return allMembers
	}
	return memberNamed(key)
}

func memberNamed(key string) memberSet {
	const caseBit = 'a' - 'A'
	var hash uint
	for i := range len(key) {
		hash = 31*hash + uint(key[i]|caseBit)
	}
	return 2 << (hash % 63)
}

// reads returns the members that decide whether the row finds a problem.
func (r *Row) reads() memberSet {
	switch {
	case r.Unique != nil, r.If.IsZero() && r.Then.IsZero():
		return allMembers
	case r.Each != "":
		return memberAt(keysOf(r.Each)) | r.If.reads(r.Each) | r.Then.reads(r.Each)
	}
	return r.If.reads("") | r.Then.reads("")
}

// reads returns the members that c reads, if its paths start at item.
func (c Cond) reads(item string) (read memberSet) {
	switch {
	case c.IsZero():
		return 0
	case len(c.Paths) > 1 && c.Test.recipe == nil:
		return allMembers // A package's own comparison may read anything.
	}
	for _, p := range c.Paths {
		read |= p.reads(item)
	}
	if len(c.Args) > 0 && c.Paths != nil {
		item = join(item, c.Paths[0].Steps[0].Text)
	}
	for _, arg := range c.Args {
		read |= arg.reads(item)
	}
	return read
}

func (p Path) reads(item string) memberSet {
	for _, step := range p.Steps {
		if step.Move != MoveAt {
			return allMembers
		}
	}
	first := p.Steps[0]
	read := memberAt(keysOf(join(item, first.Text)))
	if first.Else != "" {
		read |= memberAt(keysOf(join(item, first.Else)))
	}
	return read
}

// changed returns the members in which an object differs from one that has passed, if any has.
func changed(passed, object engine.Field) memberSet {
	if passed.Secret() != object.Secret() {
		return allMembers
	}
	return surroundings | changedMembers(passed.Value, object.Value)
}

func changedMembers(from, to *jsontree.Value) (set memberSet) {
	if !from.Is(jsontree.Object) || !to.Is(jsontree.Object) || from.Marks != to.Marks || len(from.Members) != len(to.Members) {
		return allMembers
	}
	for i, m := range to.Members {
		switch old := from.Members[i]; {
		case old.Key != m.Key:
			return allMembers
		case old.Value == m.Value:
		case strings.EqualFold(m.Key, "properties"):
			set |= memberNamed(m.Key) | changedMembers(old.Value, m.Value)
		default:
			set |= memberNamed(m.Key)
		}
	}
	return set
}
