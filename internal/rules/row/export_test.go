package row

import (
	"strings"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
)

// Exhaustive returns the rule of a table in a form that skips no row.
func Exhaustive(rule engine.Rule) engine.Rule {
	t := TableOf(rule)
	rows := t.All()
	rule.Resource = func(p *engine.Pass, r *engine.Resource) {
		for _, target := range t.Targets() {
			if !strings.EqualFold(target.Type, r.Type) {
				continue
			}
			r.Root.Each(target.Path, func(object engine.Field) {
				for i := range rows {
					object.Each(rows[i].Each, func(item engine.Field) { rows[i].apply(p, &subject{item: item, outer: object, start: item}) })
				}
			})
		}
	}
	return rule
}
