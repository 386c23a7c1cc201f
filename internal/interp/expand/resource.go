package expand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A node is a resource with what expansion needs to know of it. A node without
// a Resource stands for a group of others, such as a loop.
type node struct {
	*Resource
	// deployed is false for a node that edges only pass through.
	deployed bool
	// existing and skipped, by a false condition, are the reasons for that.
	existing, skipped bool
	// uncertain is true if it is not certain that the resource is deployed.
	uncertain bool
	// read is true once something depends on the resource or reads it.
	read   bool
	parent *node
	loops  []loop
	name   *jsontree.Value
	// prefix is the id of the scope, and relative the rest of the resource's id.
	prefix   *jsontree.Value
	relative string
	// target is where a nested deployment goes.
	target *target
	// inner is true if its template is evaluated by itself alone.
	inner bool

	uses  []use
	waits []edge
	graphState
}

func (n *node) isDeployment() bool { return equalFold(typeDeployment, n.Type) }

// frame returns a frame at the top of the resource.
func (n *node) frame(t *expansion, keys ...string) *frame {
	f := t.frame(inHeader)
	f.moveTo(n)
	for _, key := range keys {
		f.enter(key)
	}
	return f
}

// moveTo starts afresh at the top of a resource, so that one frame serves many.
func (f *frame) moveTo(n *node) {
	*f = frame{expansion: f.expansion, node: n, path: f.path[:0], loops: slices.Clip(n.loops), uncertain: f.mayBeSkipped || n.uncertain}
}

// unrollResources makes a node of every resource, in the engine's order: loops last.
func (t *expansion) unrollResources() {
	resources := t.source.Get("resources")
	declared := slices.Grow(resources.Fields(), len(resources.List()))
	for _, source := range resources.List() {
		declared = append(declared, jsontree.Member{Value: source})
	}
	t.index, t.nodes = newIndex(len(declared)), make([]*node, 0, len(declared))
	f := t.frame(inHeader)
	var looped []jsontree.Member
	for _, m := range declared {
		switch {
		case t.stopped:
			return
		case !t.checkResource(m.Value):
		case present(m.Value.Get("copy")) != nil:
			looped = append(looped, m)
		default:
			f.addResource(t.newNode(m.Value, m.Key, nil))
		}
	}
	for _, m := range looped {
		t.unrollLoop(m.Value, m.Key)
	}
	if !t.whole {
		t.checkCount(ruleLimitResources, "resources", len(t.nodes), maxResources,
			"every copy of a loop counts, also under a false condition, so move some to a nested or a separate deployment")
	}
}

// newNode returns a node that is identified by its written type and name until
// they are evaluated.
func (t *expansion) newNode(source *jsontree.Value, symbol string, parent *node) *node {
	// The two are allocated apart, so that the node is freed once the expansion has ended.
	n := &node{Resource: new(Resource), parent: parent}
	n.Source, n.In, n.Symbol = source, t.out, symbol
	n.Type, n.Name = writtenText(source.Get("type")), writtenText(source.Get("name"))
	return n
}

// checkResource checks the form of a resource as it is written, and reports
// whether it can be expanded.
func (t *expansion) checkResource(source *jsontree.Value) bool {
	if !source.Is(jsontree.Object) {
		if !source.Is(jsontree.Unknown) {
			t.frame(inHeader, "resources").errorf(RuleStructure, source, `a resource is %s; give an object with "type", "apiVersion" and "name"`, show(source))
		}
		return false
	}
	if belongsToExtension(source) {
		return true // It has a form of its own.
	}
	has := func(key string) bool { return present(source.Get(key)) != nil }
	usable := has("type") && has("name")
	versioned := has("apiVersion") || t.source.Get("apiProfile") != nil
	children := present(source.Get("resources"))
	if usable && versioned && children == nil && !has("existing") &&
		!slices.ContainsFunc(source.Members, func(m jsontree.Member) bool { return roleOf(m.Key) == unknownKey }) {
		return true
	}
	f := t.newNode(source, "", nil).frame(t)
	f.checkKeys(source, "a resource", strings.Join(resourceKeys[typeKey:], " "), `remove it, or move it under "properties"`)
	f.require(source, "the resource", "type", `"Microsoft.Network/virtualNetworks"`)
	f.require(source, "the resource", "name", `"main"`)
	if !versioned {
		f.require(source, "the resource", "apiVersion", `"2024-05-01"`)
	}
	if has("existing") {
		f.needsLanguageVersion("existing resources", source.Get("existing"))
	}
	if t.symbolic && len(children.List())+len(children.Fields()) > 0 {
		f.under("resources").errorf(RuleStructure, children, "a resource with a symbolic name cannot hold others; move them to the top level, with full types and names")
	} else {
		f.expect("resources", children, jsontree.Array)
	}
	return usable
}

// belongsToExtension reports whether a resource is deployed by a Bicep extension.
// Azure's own resources can name an extension too, but they have a name.
func belongsToExtension(source *jsontree.Value) bool {
	return source.Get("name") == nil && (source.Get("import") != nil || source.Get("extension") != nil)
}

func (t *expansion) unrollLoop(source *jsontree.Value, symbol string) {
	f := t.newNode(source, symbol, nil).frame(t)
	definition := source.Get("copy")
	if definition.Kind != jsontree.Object {
		f.under("copy").errorf(ruleCopyLoop, definition, `a resource's "copy" is %s; give one object with "name" and "count"`, show(definition))
		t.index.incomplete = true
		return
	}
	f.enter("copy")
	f.checkKeys(definition, "a loop", loopKeys, "remove it")
	name, _ := f.loopName(definition)
	count, batchSize := f.loopCount(definition, name), f.batchSize(definition)
	turn := loop{name: name, open: count.Kind == jsontree.Unknown, implied: true}
	turns := int(count.Int)
	if turn.open {
		turns = 1
	}

	if !f.admit(definition, turns) {
		return
	}

	all, start := new(node), len(t.nodes)
	var previous, batch *node
	for ; turn.index < turns && !t.stopped; turn.index++ {
		n := t.newNode(source, symbol, nil)
		n.loops = []loop{turn}
		if symbol != "" {
			n.Symbol += "[" + strconv.Itoa(turn.index) + "]"
		}
		if batchSize > 0 {
			if turn.index%batchSize == 0 {
				previous, batch = batch, new(node)
			}
			batch.waits = append(batch.waits, edge{to: n})
			if previous != nil {
				n.waits = append(n.waits, edge{to: previous})
			}
		}
		f.addResource(n)
	}
	for _, n := range t.nodes[start:] {
		if turn.open {
			n.Count = count
		}
		all.waits = append(all.waits, edge{to: n})
	}
	if batchSize > 0 && !t.symbolic {
		t.checkSerialNames(t.nodes[start:], batchSize)
	}
	if turns == 0 {
		all.uses = t.usesOfEmptyLoop(source, symbol)
	}
	t.index.addLoop(all, name, symbol)
}

// checkSerialNames reports a name that recurs in a later batch of a serial
// loop. ARM makes each batch wait for the names of the one before, in whatever
// scope, so such a copy depends on itself.
func (t *expansion) checkSerialNames(copies []*node, batchSize int) {
	first := map[string]*node{}
	for _, n := range copies {
		if !n.deployed || !n.NameKnown {
			continue
		}
		name := strings.ToLower(n.Name)
		if t.whole && !n.isDeployment() {
			// Build gives the copies of each scope a template of their own.
			container, _ := resourceid.ID(n.ID).Container()
			name += container.Key()
		}
		switch earlier := first[name]; {
		case earlier == nil:
			first[name] = n
		case earlier.Index/batchSize != n.Index/batchSize && !strings.EqualFold(earlier.ID, n.ID):
			n.frame(t, "name").refusef(!n.uncertain, ruleDependencyCycle, n.Source.Get("name"),
				"copies %d and %d of a serial loop have the same name, so the later one depends on itself; put the loop's index into the name, or use languageVersion 2.0", earlier.Index, n.Index)
			return
		}
	}
}

// batchSize returns how many copies of a serial loop run at once, and 0 for a parallel loop.
func (f *frame) batchSize(definition *jsontree.Value) int {
	mode := f.typedField(definition, "mode", jsontree.String)
	size := f.typedField(definition, "batchSize", jsontree.Int)
	switch {
	case !mode.Is(jsontree.String) || equalFold("parallel", mode.Text):
		return 0
	case !equalFold("serial", mode.Text):
		f.errorf(ruleCopyLoop, mode, `the mode of the loop is %s; use "serial" or "parallel"`, show(mode))
		return 0
	case !size.Is(jsontree.Int):
		return 1
	case size.Int < 0:
		f.errorf(ruleCopyLoop, size, "the batchSize of the loop is %s; give 1 or more", show(size))
		return 1
	default:
		return int(min(size.Int, maxTotalResources))
	}
}

// headerLeniency returns how errors in the name, scope and loop counts of the
// frame's resource are treated. In languageVersion 2.0, Azure evaluates nothing of
// a resource whose condition is false (https://github.com/Azure/bicep/issues/12204 and
// https://github.com/Azure/bicep/issues/13937).
func (f *frame) headerLeniency() leniency {
	switch {
	case !f.node.skipped, f.whole: // Build writes only what older engines accept too.
		return strict
	case f.symbolic:
		return muted
	default:
		return tolerant
	}
}

// addResource evaluates all of a resource but its properties, and adds it and
// its children. It moves the frame.
func (f *frame) addResource(n *node) {
	t := f.expansion
	if len(n.loops) > 0 {
		turn := n.loops[0]
		n.Loop, n.Index, n.Conditional, n.uncertain = turn.name, turn.index, turn.open, turn.open
	}
	f.moveTo(n)
	if !f.admit(n.Source, 1) || !f.spend(n.Source, workPerResource) {
		return
	}
	t.resources++
	condition := f.typedField(n.Source, "condition", jsontree.Bool)
	if condition.Is(jsontree.Unknown) {
		n.Conditional, n.Condition = true, condition
	}
	n.uncertain = n.Conditional || isAssumed(condition)
	n.existing = isTrue(n.Source.Get("existing"))
	n.skipped = isFalse(condition)
	n.deployed = !n.existing && !n.skipped
	n.Extension = belongsToExtension(n.Source)
	f.uncertain, f.leniency = f.uncertain || n.uncertain, f.headerLeniency()
	f.evaluateHeader(f.identify())
	f.locate()
	f.collectDependsOn()

	switch {
	case n.existing:
		t.out.Existing = append(t.out.Existing, n.Resource)
	case n.deployed:
		t.out.Resources = append(t.out.Resources, n.Resource)
	default:
		t.out.Skipped = append(t.out.Skipped, n.Resource)
	}
	t.nodes = append(t.nodes, n)
	f.register()
	for _, source := range n.Source.Get("resources").List() {
		if !t.checkResource(source) {
			continue
		}
		child := t.newNode(source, "", n)
		if child.loops = n.loops; present(source.Get("copy")) != nil {
			child.frame(t, "copy").errorf(ruleCopyLoop, source.Get("copy"), "a resource that is written inside another cannot have a loop; move it to the top level, with its full type and name")
			t.index.incomplete = true
			continue
		}
		f.addResource(child)
	}
}
