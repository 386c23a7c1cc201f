package jsontree

// A Meter returns the sizes of values, as [Value.Size] does. It measures only
// how a value differs from the last one of its group, and so skips the parts
// that the resources of one loop share. The zero Meter is ready for use.
type Meter struct{ last map[string]*measured }

type measured struct {
	value *Value
	size  int
}

// Size returns the size of v. A group, such as a resource type, names values that may be alike.
func (m *Meter) Size(group string, v *Value) int {
	last := m.last[group]
	if last == nil {
		if m.last == nil {
			m.last = map[string]*measured{}
		}
		last = &measured{v, v.Size()}
		m.last[group] = last
	}
	last.value, last.size = v, last.size+growth(last.value, v)
	return last.size
}

// growth returns to.Size() - from.Size().
func growth(from, to *Value) (difference int) {
	switch {
	case from == to:
		return 0
	case from == nil || to == nil || from.Kind != to.Kind || len(from.Items) != len(to.Items) || len(from.Members) != len(to.Members):
		return to.Size() - from.Size()
	case to.Kind == String || to.Kind == Unknown:
		return textGrowth(from.Text, to.Text)
	case to.Kind != Array && to.Kind != Object:
		return to.Size() - from.Size()
	}
	for i, item := range to.Items {
		difference += growth(from.Items[i], item)
	}
	for i, m := range to.Members {
		difference += textGrowth(from.Members[i].Key, m.Key) + growth(from.Members[i].Value, m.Value)
	}
	return difference
}

func textGrowth(from, to string) int {
	if from == to {
		return 0
	}
	return quotedSize(to) - quotedSize(from)
}
