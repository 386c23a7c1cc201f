package row

import (
	"fmt"
	"strconv"
	"strings"
)

// A row is packed as what it needs, and then its fields in the order of their
// structs. A list starts with its length. Reading this takes a third of the time
// that JSON does, which counts in a command that runs for ten milliseconds.

const (
	endOfField = "\x00"
	endOfRow   = "\x01"
)

type encoder struct{ fields []string }

func encodeRow(r Row) (string, error) {
	e := new(encoder)
	encodeList(e, r.needs(), func(e *encoder, paths need) { encodeList(e, paths, (*encoder).text) })
	e.row(r)
	for _, field := range e.fields {
		if strings.ContainsAny(field, endOfField+endOfRow) {
			return "", fmt.Errorf("%q holds a separator", field)
		}
	}
	return strings.Join(e.fields, endOfField), nil
}

func encodeList[T any](e *encoder, list []T, encode func(*encoder, T)) {
	e.number(len(list))
	for _, item := range list {
		encode(e, item)
	}
}

func (e *encoder) text(text string) { e.fields = append(e.fields, text) }
func (e *encoder) number(n int)     { e.text(strconv.Itoa(n)) }
func (e *encoder) flag(set bool)    { e.text(strconv.FormatBool(set)[:1]) }

func (e *encoder) row(r Row) {
	e.text(r.Each)
	e.cond(r.If)
	e.cond(r.Then)
	encodeList(e, r.Unique, (*encoder).text)
	e.text(r.Retired)
	e.text(r.Why)
	e.text(r.Fix)
	e.flag(r.Warn)
	e.text(r.Source)
}

func (e *encoder) cond(c Cond) {
	if c.IsZero() {
		e.number(0)
		return
	}
	e.number(int(c.Op))
	encodeList(e, c.Args, (*encoder).cond)
	encodeList(e, c.Paths, (*encoder).path)
	e.text(c.Phrase)
	e.flag(c.Quiet)
	if c.Op == OpTest {
		encodeList(e, c.Test.packed(), (*encoder).text)
	}
}

func (e *encoder) path(p Path) {
	encodeList(e, p.Steps, (*encoder).step)
	e.text(p.Fallback)
	e.flag(p.Unchecked)
}

func (e *encoder) step(s Step) {
	e.number(int(s.Move))
	e.text(s.Text)
	e.text(s.Else)
}

// A decoder reads what an [encoder] has written. It panics on anything else.
type decoder struct {
	rest string
	own  Own
}

func decodeList[T any](d *decoder, decode func(*decoder) T) []T {
	n := d.number()
	if n == 0 {
		return nil
	}
	list := make([]T, n)
	for i := range list {
		list[i] = decode(d)
	}
	return list
}

func (d *decoder) text() (text string) {
	text, d.rest, _ = strings.Cut(d.rest, endOfField)
	return text
}

func (d *decoder) number() int {
	n, err := strconv.Atoi(d.text())
	mustUnpack(err)
	return n
}

func (d *decoder) flag() bool { return d.text() == "t" }

func (d *decoder) needs() []need {
	return decodeList(d, func(d *decoder) need { return decodeList(d, (*decoder).text) })
}

func (d *decoder) row() Row {
	return Row{
		Each: d.text(), If: d.cond(), Then: d.cond(), Unique: decodeList(d, (*decoder).text),
		Retired: d.text(), Why: d.text(), Fix: d.text(), Warn: d.flag(), Source: d.text(),
	}
}

func (d *decoder) cond() Cond {
	op := Op(d.number())
	if op == 0 {
		return Cond{}
	}
	n := &Node{Op: op, Args: decodeList(d, (*decoder).cond), Paths: decodeList(d, (*decoder).path), Phrase: d.text(), Quiet: d.flag()}
	if op == OpTest {
		var err error
		n.Test, err = d.own.unpackTest(decodeList(d, (*decoder).text))
		mustUnpack(err)
	}
	return Cond{n}
}

func (d *decoder) path() Path {
	return Path{&Route{Steps: decodeList(d, (*decoder).step), Fallback: d.text(), Unchecked: d.flag()}}
}

func (d *decoder) step() Step { return Step{Move: Move(d.number()), Text: d.text(), Else: d.text()} }
