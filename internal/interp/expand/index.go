package expand

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// An index finds the nodes of a template by each spelling that dependsOn
// allows. Its keys are in lower case.
type index struct {
	// byID holds full ids, byRelative what follows their last "/providers/",
	// and byName the last segment of each name. Those two are made on first use.
	byID, byRelative, byName map[string]*match
	bySymbol                 map[string]*node
	loops                    map[string]*node
	// unknown lists the resources whose ids are not wholly known.
	unknown []*node
	// incomplete is true if an error kept a resource out of the index.
	incomplete bool
}

// A match is the nodes that have one key.
type match struct {
	nodes []*node
	first [1]*node
	group *node
}

func newIndex(size int) index {
	return index{
		byID:     make(map[string]*match, size),
		bySymbol: map[string]*node{}, loops: map[string]*node{},
	}
}

func add(matches map[string]*match, key string, n *node) *match {
	m := matches[key]
	if m == nil {
		m = new(match)
		m.nodes, matches[key] = m.first[:0], m
	}
	m.nodes = append(m.nodes, n)
	return m
}

// node returns one node that stands for all of the match, or nil for no match.
func (m *match) node() *node {
	switch {
	case m == nil:
		return nil
	case len(m.nodes) == 1:
		return m.nodes[0]
	case m.group == nil:
		m.group = groupOf(m.nodes)
	}
	return m.group
}

func groupOf(nodes []*node) *node {
	group := &node{waits: make([]edge, len(nodes))}
	for i, n := range nodes {
		group.waits[i].to = n
	}
	return group
}

func (x *index) addLoop(all *node, names ...string) {
	for _, name := range names {
		key := strings.ToLower(name)
		switch other := x.loops[key]; {
		case key == "" || other == all:
		case other != nil:
			x.loops[key] = groupOf([]*node{other, all})
		default:
			x.loops[key] = all
		}
	}
}

// register adds the frame's resource to the index, and reports a duplicate.
func (f *frame) register() {
	n, x := f.node, &f.index
	id := resourceid.Lower(n.ID)
	n.LowerID = id
	same := add(x.byID, id, n)
	if equalFold(resourceid.ResourceGroupType, n.Type) {
		add(x.byID, strings.Replace(id, "/providers/microsoft.resources/", "/", 1), n)
	}
	if n.Symbol != "" {
		x.bySymbol[strings.ToLower(n.Symbol)] = n
	}
	if !n.NameKnown && (!n.skipped || !f.symbolic || n.Conditional) {
		x.unknown = append(x.unknown, n)
	}
	if !n.existing {
		f.checkDuplicate(same)
	}
}

// checkExistingDuplicates reports existing resources that are declared twice.
// They count only if something reads them (https://github.com/Azure/bicep/issues/16801).
func (t *expansion) checkExistingDuplicates() {
	for _, n := range t.nodes {
		if n.existing && n.read {
			n.frame(t).checkDuplicate(t.index.byID[n.LowerID])
		}
	}
}

// checkDuplicate reports the frame's resource if another of those with its ID comes first.
func (f *frame) checkDuplicate(same *match) {
	n := f.node
	isSure := func(n *node) bool {
		return !n.skipped && !n.Conditional && (!n.existing || n.read) && (n.NameKnown || n.NameMarks&jsontree.Secret == 0)
	}
	if len(same.nodes) == 1 || !isSure(n) {
		return
	}
	f.spend(n.Source, len(same.nodes))
	i := slices.IndexFunc(same.nodes, func(other *node) bool { return other.deployed && isSure(other) })
	if i < 0 {
		i = slices.IndexFunc(same.nodes, isSure)
	}
	if first := same.nodes[i]; first != n {
		fix := "rename or remove one"
		if first.Source == n.Source {
			fix = "make the name differ in each copy of the loop"
		}
		sure := isAssumed(first.name) == isAssumed(n.name) && !first.uncertain && !n.uncertain
		f.under("name").refusef(sure, ruleDuplicateResource, n.name, "%s is defined twice%s; %s", clip(n.Label()), firstAt(first, n), fix)
	}
}

func (t *expansion) withRelativeID(relative string) *match {
	return t.lookUp(&t.index.byRelative, relative, func(n *node) string {
		_, own := resourceid.ID(n.LowerID).Split()
		return own
	})
}

func (t *expansion) withName(name string) *match {
	return t.lookUp(&t.index.byName, name, func(n *node) string { return strings.ToLower(resourceid.LastSegment(n.Name)) })
}

func (t *expansion) lookUp(matches *map[string]*match, key string, keyOf func(*node) string) *match {
	if *matches == nil {
		*matches = make(map[string]*match, len(t.nodes))
		for _, n := range t.nodes {
			add(*matches, keyOf(n), n)
		}
	}
	return (*matches)[key]
}

// findID returns the nodes that a full or a relative id in lower case names.
func (f *frame) findID(id string) *node {
	if n := f.index.byID[id].node(); n != nil {
		return n
	}
	scope, relative := resourceid.ID(id).Split()
	candidates := f.withRelativeID(relative)
	if candidates == nil || scope == "" {
		return candidates.node()
	}
	// What is left is the relative id of an extension resource, and scopes that are not known.
	f.spend(nil, (workPerVisit+len(id))*len(candidates.nodes))
	var found match
	for _, n := range candidates.nodes {
		if strings.HasSuffix(n.LowerID, resourceid.ProviderPrefix+strings.TrimPrefix(id, "/")) ||
			len(candidates.nodes) == 1 && (n.prefix.Kind == jsontree.Unknown || strings.Contains(string(scope), "[")) && n != f.node {
			found.nodes = append(found.nodes, n)
		}
	}
	if len(found.nodes) == 0 {
		return nil
	}
	return found.node()
}

// mayBeUnknown reports whether a name or id that matches nothing could yet be
// one of the resources whose ids are unknown.
func (f *frame) mayBeUnknown(text string) bool {
	if f.index.incomplete || !f.spend(nil, workPerValue*len(f.index.unknown)) {
		return true
	}
	_, relative := resourceid.ID(text).Split()
	return slices.ContainsFunc(f.index.unknown, func(n *node) bool {
		f.budget -= len(n.ID)
		_, pattern := resourceid.ID(n.LowerID).Split()
		if !strings.Contains(text, "/") {
			pattern = strings.ToLower(resourceid.LastSegment(n.Name))
			if n.Loop != "" && n.Conditional && n.Symbol != "" && hasPrefixFold(text, strings.TrimSuffix(n.Symbol, "0]")) {
				return true
			}
		}
		start, end := strings.IndexByte(pattern, '['), strings.LastIndexByte(pattern, ']')
		if start < 0 || end < start {
			return pattern == relative
		}
		// An unknown part of a child's name may hold a slash, which moves the other parts.
		if strings.Count(n.Name, "/") < strings.Count(n.Type, "/")-1 {
			return !strings.Contains(text, "/") || strings.HasPrefix(relative, pattern[:start])
		}
		return strings.HasPrefix(relative, pattern[:start]) && strings.HasSuffix(relative, pattern[end+1:])
	})
}

// names returns what a dependsOn entry of the same form as text could have been.
func (t *expansion) names(text string) []string {
	names := make([]string, 0, len(t.nodes))
	for _, n := range t.nodes {
		switch {
		case n.NameMarks&jsontree.Secret != 0:
		case strings.Contains(text, "/"):
			if kind := n.relative[:strings.LastIndexByte(n.relative, '/')+1]; hasPrefixFold(text, kind) {
				names = append(names, n.relative[len(kind):])
			}
		case t.symbolic:
			names = append(names, n.Symbol)
		default:
			names = append(names, resourceid.LastSegment(n.Name))
			if n.Loop != "" && n.Index == 0 {
				names = append(names, n.Loop)
			}
		}
	}
	return names
}
