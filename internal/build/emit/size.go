package emit

import "github.com/armsmith-go/armsmith/internal/syntax/jsontree"

// progress says how many units of a template have been measured, and their total size.
type progress struct {
	meter        jsontree.Meter
	count, total int
}

// Measure sets the size of each unit of a finished template, and returns about how
// long the template and its parameters are. It stops early once that exceeds limit.
func (t *Template) Measure(limit int) int {
	for s := &t.measured; s.count < len(t.Written) && s.total <= limit; s.count++ {
		written := &t.Written[s.count]
		written.Size = s.meter.Size(written.Unit.Resource.Type, written.Value)
		s.total += written.Size
	}
	total := t.measured.total + t.OutputSize() + t.emitter.Header.Size()
	for _, declarations := range [...][]*Declaration{t.Params, t.Variables} {
		for i := 0; i < len(declarations) && total <= limit; i++ {
			total += declarations[i].Size()
		}
	}
	return total
}
