// Package row lets a constraint of an Azure service be written as one row of a
// table, and words its message.
//
//	{If: at("sku.name").IsNot("Premium"), Then: at(".zoneRedundant").Off(), Source: tiers}
//
// A condition is true, false or unknown. A row reports a problem only if its If
// is true and its Then is false, so an unknown value keeps it silent.
package row

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
)

// Definitions is the source of a row that the descriptions or bounds in Azure's
// type definitions state.
const Definitions = "https://github.com/Azure/bicep-types-az"

// Unconfirmed is the source of a row that no page, code or report is known to
// state. Such a row only warns, and the manual marks it.
const Unconfirmed = "unconfirmed"

// A Table is one rule: the constraints on one kind of object.
type Table struct {
	// ID is the rule's id, which users silence. Summary says in Markdown what the rows cover.
	ID, Summary string
	// On lists what the rows apply to. An entry is a resource type, optionally
	// followed by a space and the path of objects in it, as in
	// "Microsoft.Network/virtualNetworks .subnets[*]". Several entries let the
	// same rows cover a child that is written inline or standalone.
	On []string
	// Source is that of the rows that name none.
	Source string
	// Rows is called once, when a template first has one of the types. A packed table has none.
	Rows func() []Row

	packed packedTable
	// A check prepares the targets, with their types in lower case, and the rows when it first needs each.
	targetsOnce, rowsOnce sync.Once
	targets               []Target
	*prepared
}

// A Row is one constraint.
type Row struct {
	// Each, if set, applies the row to every item of a list or member of an
	// object, as in ".rules[*].properties.ports[*]". Paths then start at the item.
	Each string
	// If says when the row applies. Without it, the row always does.
	If Cond
	// Then is what must hold. Without it, If itself is the problem.
	Then Cond
	// Unique, in place of Then, lists keys in which no two child resources of one
	// parent agree. [Path.Distinct] does the same for the items of a list.
	Unique []string
	// Retired is the retirement date of what If describes.
	Retired string
	// Why is an optional clause for the message, such as "only Premium has zones".
	Why string
	// Fix replaces the advice that is derived from Then. A row without Then needs it.
	Fix string
	// Warn makes the finding a warning. An error needs a source that says that Azure refuses.
	Warn bool
	// Source is the address of the page, code or report that states the constraint.
	Source string
}

// A Target is one entry of [Table.On].
type Target struct{ Type, Path string }

// Targets returns the entries of On.
func (t *Table) Targets() []Target {
	targets := make([]Target, len(t.On))
	for i, entry := range t.On {
		resourceType, path, _ := strings.Cut(entry, " ")
		targets[i] = Target{resourceType, Expand(path)}
	}
	return targets
}

// Rules returns the rule of each table.
//
//go:noinline
func Rules(tables ...*Table) []engine.Rule {
	rules := make([]engine.Rule, len(tables))
	for i, t := range tables {
		rules[i] = t.rule()
	}
	return rules
}

func (t *Table) rule() engine.Rule {
	// Every check starts by making all rules, so the types are copied only if some have a path.
	types := t.On
	if slices.ContainsFunc(types, func(entry string) bool { return strings.Contains(entry, " ") }) {
		types = slices.Clone(types)
		for i := range types {
			types[i], _, _ = strings.Cut(types[i], " ")
		}
	}
	return engine.Rule{ID: t.ID, Severity: diag.Error, Summary: t.Summary, Types: types, Data: t, Resource: t.check}
}

// IsPacked reports whether [Unpack] has made the table.
func (t *Table) IsPacked() bool { return t.packed.deflated != "" }

// TableOf returns the table that a rule was made from, or nil.
func TableOf(rule engine.Rule) *Table {
	t, _ := rule.Data.(*Table)
	return t
}

// All returns the rows, each with its path in full, its source, and the severity that goes with that.
func (t *Table) All() []Row {
	if t.IsPacked() {
		return t.packed.all()
	}
	rows := t.Rows()
	for i := range rows {
		r := &rows[i]
		r.Each, r.Source = Expand(r.Each), cmp.Or(r.Source, t.Source)
		r.Warn = r.Warn || r.Source == Unconfirmed
	}
	return rows
}
