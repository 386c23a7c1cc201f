package row

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A pathSet has a bit for each path of a [pathTree]. Past 64 paths the bits are
// used again, and a set may then seem to hold more than it does.
type pathSet uint64

// A pathTree holds the paths that the rows of a table need.
type pathTree struct {
	root  pathNode
	count int
}

type pathNode struct {
	key string
	// own has the path that ends here, if any, and all has those below too.
	own, all pathSet
	children []pathNode
}

// addNeeds puts the paths of the needs into the tree, and returns those of each.
func (t *pathTree) addNeeds(needs []need) []pathSet {
	sets := make([]pathSet, len(needs))
	for i, paths := range needs {
		for _, path := range paths {
			sets[i] |= t.add(&t.root, path)
		}
	}
	return sets
}

func (t *pathTree) add(n *pathNode, path string) (added pathSet) {
	if path == "" {
		if n.own == 0 {
			n.own, t.count = 1<<(t.count%64), t.count+1
		}
		added = n.own
	} else {
		key, rest, _ := strings.Cut(path, ".")
		i := slices.IndexFunc(n.children, func(child pathNode) bool { return child.key == key })
		if i < 0 {
			i, n.children = len(n.children), append(n.children, pathNode{key: key})
		}
		added = t.add(&n.children[i], rest)
	}
	n.all |= added
	return added
}

// in returns the paths from n on that v has, or may have.
func (n *pathNode) in(v *jsontree.Value) pathSet {
	switch {
	case v == nil:
		return 0
	case v.Kind == jsontree.Unknown:
		return n.all
	}
	found := n.own
	for i := range n.children {
		child := &n.children[i]
		if child.key != anyKey {
			if at := v.IndexOf(child.key); at >= 0 {
				found |= child.in(v.Members[at].Value)
			}
			continue
		}
		for _, item := range v.Items {
			found |= child.in(item)
		}
		for _, m := range v.Members {
			found |= child.in(m.Value)
		}
	}
	return found
}
