package row

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
)

// As code, a row takes about 650 bytes of every program that builds a template.
// Packed, it takes a tenth of that. So the package of a service embeds its
// tables in packed form, and only its tests call the functions that write them.
//
// The packed form has a line for each table, with its subject, id, summary, the
// size of its rows and its targets between tabs. After an empty line come the
// rows of each table (see encoding.go), deflated by themselves. A check reads
// the first part in place, and a table's rows only if a template has one of its types.

// Pack returns the packed form of subjects whose rules are all tables.
func Pack(subjects []engine.Subject) (string, error) {
	var index, rows strings.Builder
	for _, subject := range subjects {
		for _, rule := range subject.Rules {
			t := TableOf(rule)
			if t == nil {
				return "", fmt.Errorf("the rule %s is not a table", rule.ID)
			}
			start := rows.Len()
			if err := deflateRows(&rows, t.All()); err != nil {
				return "", fmt.Errorf("the table %s cannot be packed: %w", t.ID, err)
			}
			fmt.Fprintf(&index, "%s\t%s\t%s\t%d\t%s\n", subject.Name, t.ID, t.Summary, rows.Len()-start, strings.Join(t.On, "\t"))
		}
	}
	return index.String() + "\n" + rows.String(), nil
}

func deflateRows(to *strings.Builder, rows []Row) error {
	encoded := make([]string, len(rows))
	for i, r := range rows {
		var err error
		if encoded[i], err = encodeRow(r); err != nil {
			return err
		}
	}
	w, _ := flate.NewWriter(to, flate.BestCompression) // The level is valid, and a builder takes every write.
	_, _ = io.WriteString(w, strings.Join(encoded, endOfRow))
	return w.Close()
}

// Unpack returns the subjects with the tables that [Pack] was given. Each table
// joins the subject of its name, or starts a new one.
func Unpack(packed string, subjects ...engine.Subject) []engine.Subject {
	return Own(nil).Unpack(packed, subjects...)
}

// Unpack is like the function [Unpack], for tables that use these forms and relations.
func (own Own) Unpack(packed string, subjects ...engine.Subject) []engine.Subject {
	index, deflated, _ := strings.Cut(packed, "\n\n")
	tables := make([]Table, strings.Count(index, "\n")+1)
	for i := range tables {
		var line string
		line, index, _ = strings.Cut(index, "\n")
		fields, t := strings.Split(line, "\t"), &tables[i]
		if line == "" {
			break // The file has yet to be written.
		}
		size, err := strconv.Atoi(fields[3])
		mustUnpack(err)
		t.ID, t.Summary, t.On = fields[1], fields[2], fields[4:]
		t.packed, deflated = packedTable{deflated[:size], own}, deflated[size:]
		at := slices.IndexFunc(subjects, func(s engine.Subject) bool { return s.Name == fields[0] })
		if at < 0 {
			at, subjects = len(subjects), append(subjects, engine.Subject{Name: fields[0]})
		}
		subjects[at].Rules = append(slices.Grow(subjects[at].Rules, len(tables)-i), t.rule())
	}
	return subjects
}

// A packedTable holds the rows of one table as [Pack] wrote them.
type packedTable struct {
	deflated string
	own      Own
}

// inflater serves all tables, because its buffers are larger than any of them.
var inflater struct {
	sync.Mutex
	reader io.Reader
	text   bytes.Buffer
}

// rows returns the encoded rows.
func (t packedTable) rows() []string {
	inflater.Lock()
	defer inflater.Unlock()
	if inflater.reader == nil {
		inflater.reader = flate.NewReader(strings.NewReader(t.deflated))
	} else {
		mustUnpack(inflater.reader.(flate.Resetter).Reset(strings.NewReader(t.deflated), nil))
	}
	inflater.text.Reset()
	_, err := inflater.text.ReadFrom(inflater.reader)
	mustUnpack(err)
	return strings.Split(inflater.text.String(), endOfRow)
}

func (t packedTable) all() (rows []Row) {
	for _, text := range t.rows() {
		d := decoder{text, t.own}
		d.needs()
		rows = append(rows, d.row())
	}
	return rows
}

// mustUnpack panics, since the data is the program's own and a test has read it.
func mustUnpack(err error) {
	if err != nil {
		panic("armsmith: the embedded tables are damaged: " + err.Error())
	}
}
