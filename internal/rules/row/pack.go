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
// Packed, it takes about an eighth of that. So the package of a service embeds its
// tables in packed form, and only its tests call the functions that write them.
//
// The packed form has a line "#name" for each subject, and then one for each of
// its tables: the id, summary, size of the rows and targets, between tabs.
// After an empty line come the rows of each table (see encoding.go), deflated
// by themselves. A check reads the first part in place, and a table's rows only
// if a template has something that they apply to.

// dictionary holds text that most tables have, which makes each of them smaller.
var dictionary = []byte("https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/resources/ https://github.com/Azure/azure-cli/issues/ " +
	"https://github.com/hashicorp/terraform-provider-azurerm/issues/ https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/ " +
	"Microsoft.Network/virtualNetworks/subnets userAssignedIdentities Standard Premium Enabled Disabled sku.name location " +
	"Matches Between OneOf Count Distinct Length Like IDOf Equals " + Definitions + endOfRow + Unconfirmed + endOfRow +
	"1\x001\x00properties.\x00\x001\x000\x001\x001\x000\x00properties.\x00\x00\x00f\x00\x00f\x001\x00Given\x000\x00\x00\x00\x00f\x00")

// Pack returns the packed form of subjects whose rules are all tables.
func Pack(subjects []engine.Subject) (string, error) {
	var index, rows strings.Builder
	for _, subject := range subjects {
		fmt.Fprintf(&index, "#%s\n", subject.Name)
		for _, rule := range subject.Rules {
			t := TableOf(rule)
			if t == nil {
				return "", fmt.Errorf("the rule %s is not a table", rule.ID)
			}
			start := rows.Len()
			if err := deflateRows(&rows, t.All()); err != nil {
				return "", fmt.Errorf("the table %s cannot be packed: %w", t.ID, err)
			}
			fmt.Fprintf(&index, "%s\t%s\t%d\t%s\n", t.ID, t.Summary, rows.Len()-start, strings.Join(t.On, "\t"))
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
	w, _ := flate.NewWriterDict(to, flate.BestCompression, dictionary) // The level is valid, and a builder takes every write.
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
	if index == "" {
		return subjects // The file has yet to be written.
	}
	for subject := range strings.SplitSeq(index, "\n#") {
		name, lines, _ := strings.Cut(strings.TrimPrefix(subject, "#"), "\n")
		at := slices.IndexFunc(subjects, func(s engine.Subject) bool { return s.Name == name })
		if at < 0 {
			at, subjects = len(subjects), append(subjects, engine.Subject{Name: name})
		}
		tables := make([]Table, strings.Count(lines, "\n")+1)
		rules := slices.Grow(subjects[at].Rules, len(tables))
		for i := range tables {
			var line string
			line, lines, _ = strings.Cut(lines, "\n")
			deflated = tables[i].unpack(line, deflated, own)
			rules = append(rules, tables[i].rule())
		}
		subjects[at].Rules = rules
	}
	return subjects
}

// unpack fills in a table from its line and the start of the rows. It returns the rest of those.
func (t *Table) unpack(line, deflated string, own Own) string {
	var size string
	for _, field := range [...]*string{&t.ID, &t.Summary, &size} {
		*field, line, _ = strings.Cut(line, "\t")
	}
	n, err := strconv.Atoi(size)
	mustUnpack(err)
	t.On, t.packed = strings.Split(line, "\t"), packedTable{deflated[:n], own}
	return deflated[n:]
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
		inflater.reader = flate.NewReaderDict(strings.NewReader(t.deflated), dictionary)
	} else {
		mustUnpack(inflater.reader.(flate.Resetter).Reset(strings.NewReader(t.deflated), dictionary))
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
