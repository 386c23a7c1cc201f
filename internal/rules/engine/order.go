package engine

import (
	"cmp"
	"slices"
)

// Unordered reports whether r may start before any declaration of needed is done.
func (g *Graph) Unordered(r, needed *Resource) bool {
	return needed.Key != r.Key && !g.waitsForAny(r, needed)
}

// order is a resource's place in the sequence of a deployment.
type order struct {
	Container *Resource
	stage     int32
	// position is the index among the siblings of one deployment.
	position, siblings int32
	// rank is the place in one valid sequence of all resources, from 1.
	rank int32
	// awaited has a bit for each sibling that the resource waits for, directly
	// or not. It is filled on demand.
	awaited []uint64
	// Open is true if an edge on the way is unknown, and so may lead anywhere.
	Open bool
}

// FewEdges is as many as are searched one by one.
const FewEdges = 16

func (r *Resource) depth() (n int) {
	for ; r.Container != nil; r = r.Container {
		n++
	}
	return n
}

// Waits reports whether a starts only after b is done, or may, through an
// unknown edge. Between deployments, order holds through the resources that
// contain them.
func (g *Graph) Waits(a, b *Resource) bool {
	if a.stage != b.stage {
		return a.stage > b.stage
	}
	for a.Container != b.Container {
		if a.depth() > b.depth() {
			a = a.Container
		} else {
			b = b.Container
		}
	}
	if len(a.DependsOn) <= FewEdges && slices.Contains(a.DependsOn, b.Resource) {
		return true
	}
	return g.awaitedBy(a)[b.position/64]&(1<<(b.position%64)) != 0 || a.Open
}

// waitsForAny reports whether a waits for some declaration of b's id.
func (g *Graph) waitsForAny(a, b *Resource) bool {
	for b = g.ByKey[b.Key]; b != nil; b = b.again {
		if g.Waits(a, b) {
			return true
		}
	}
	return false
}

func (g *Graph) awaitedBy(r *Resource) []uint64 {
	if r.awaited != nil {
		return r.awaited
	}
	r.awaited = make([]uint64, r.siblings/64+1) // Set before the descent, so that a cycle ends.
	r.Open = r.OpenEdges
	for _, edge := range r.DependsOn {
		next := g.Of(edge)
		if next == nil || next.Container != r.Container || next.stage != r.stage {
			continue
		}
		r.awaited[next.position/64] |= 1 << (next.position % 64)
		for i, word := range g.awaitedBy(next) {
			r.awaited[i] |= word
		}
		r.Open = r.Open || next.Open
	}
	return r.awaited
}

// InSequence sorts resources so that none comes before one that it waits for.
func (g *Graph) InSequence(resources []*Resource) {
	if !g.ranked {
		g.ranked = true
		var next int32
		for _, r := range g.Resources {
			g.rank(r, &next)
		}
	}
	slices.SortFunc(resources, func(a, b *Resource) int { return cmp.Compare(a.rank, b.rank) })
}

func (g *Graph) rank(r *Resource, next *int32) {
	if r == nil || r.rank != 0 {
		return
	}
	r.rank = -1
	for _, edge := range r.DependsOn {
		g.rank(g.Of(edge), next)
	}
	if r.Nested != nil {
		for _, inner := range r.Nested.Resources {
			g.rank(g.Of(inner), next)
		}
	}
	*next++
	r.rank = *next
}
