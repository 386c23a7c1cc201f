package expand

import (
	"math"

	"github.com/armsmith-go/armsmith/internal/interp/eval"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Azure's limits.
const (
	maxResources         = 800
	maxLoopCount         = 800
	maxParameters        = 256
	maxOutputs           = 64
	maxVariables         = 512
	documentedVariables  = 256
	maxExpression        = 81_920
	documentedExpression = 24_576
	maxTemplateSize      = 4 << 20
	maxResourceSize      = 1 << 20
	maxDeploymentName    = 64
)

// Our own limits, which bound time and memory. Work is counted in units of
// about one byte of values that are read or made.
const (
	maxWork           = 256 << 20
	maxWholeWork      = 2<<30 - 1
	maxSplitWork      = min(4<<30, math.MaxInt)
	maxValueSize      = 16 << 20
	maxValueDepth     = 512
	maxTotalResources = 250_000
	maxNesting        = 64
	maxChain          = 1024
	maxFindings       = 1000

	workPerVisit    = 16
	workPerValue    = 160
	workPerResource = 2048
	workPerFailure  = 2048
)

// splitBudget returns the work that a template with generated parts may take.
// Any template can claim to have them, so a limit on resources lowers it.
func splitBudget(allowedResources int) int {
	const perResource = 64 << 10
	if allowedResources <= 0 || allowedResources > (maxSplitWork-maxWork)/perResource {
		return maxSplitWork
	}
	return maxWork + allowedResources*perResource
}

// renewEvaluator replaces the evaluator, unless expressions have used up their budget.
func (r *run) renewEvaluator() {
	if left := r.expressionBudget - r.evaluator.Work(); left > 0 {
		r.evaluator, r.expressionBudget = &eval.Evaluator{Done: r.done}, left
	}
}

// spend takes work from the budget, and reports whether expansion goes on.
func (f *frame) spend(at *jsontree.Value, work int) bool {
	if f.budget -= work; f.budget < f.nextPoll && !f.stopped {
		f.poll(at)
	}
	return !f.stopped
}

// poll stops the expansion if the budget is spent or its context is done.
func (f *frame) poll(at *jsontree.Value) {
	const interval = 256 << 10
	select {
	case <-f.done:
		f.stop(at, "the expansion was interrupted; run it again with more time")
	default:
		if f.nextPoll = max(f.budget-interval, 0); f.budget < 0 {
			f.stop(at, "the template expands to far more than Azure's limit of 4 MB, so armsmith stops here; lower the loop counts, or repeat smaller values")
		}
	}
}

// admit reports whether count more resources are within the limits, and otherwise stops the expansion.
func (f *frame) admit(at *jsontree.Value, count int) bool {
	switch total := f.resources + count; {
	case f.allowedResources > 0 && total > f.allowedResources:
		f.errorf(ruleLimitResources, at, "the template expands to more than the %d resources that are allowed here; remove resources, or lower the loop counts", f.allowedResources)
		f.stopped = true
	case total > f.mostResources:
		f.stop(at, "the template expands to more than %d resources, so armsmith stops here; lower the loop counts", f.mostResources)
	}
	return !f.stopped
}

// spendOn charges for a whole value. Values share their parts, so one that
// doubles at each step is cheap to make and must be caught by its size.
func (f *frame) spendOn(at, v *jsontree.Value) bool {
	size := weigh(v, 0, maxValueSize)
	if size > maxValueSize {
		f.stop(at, "the value takes more than %d MiB or nests more than %d deep, so armsmith stops here; look for a value that doubles at each step", maxValueSize>>20, maxValueDepth)
	}
	return f.spend(at, size)
}

// weigh returns about the length of v as indented JSON, or anything above limit.
func weigh(v *jsontree.Value, depth, limit int) int {
	if depth > maxValueDepth {
		return limit + 1
	}
	size := workPerVisit + 2*depth + len(v.Text)
	for _, item := range v.Items {
		if size += weigh(item, depth+1, limit-size); size > limit {
			return size
		}
	}
	for _, m := range v.Members {
		if size += len(m.Key) + weigh(m.Value, depth+1, limit-size); size > limit {
			return size
		}
	}
	return size
}

// stop reports a limit of our own and ends the expansion.
func (f *frame) stop(at *jsontree.Value, format string, args ...any) {
	f.errorf(ruleLimitExpansion, at, format, args...)
	f.stopped = true
}

func (f *frame) checkExpressionLength(v *jsontree.Value, length int) {
	const fix = "split it over variables, or make its long text a variable of its own"
	switch {
	case length > maxExpression:
		f.errorf(ruleLimitExpression, v, "the expression has %d characters, and Azure allows %d; %s", length, maxExpression, fix)
	case length > documentedExpression:
		f.warnf(ruleLimitExpression, v, "the expression has %d characters, and Azure documents a limit of %d; %s", length, documentedExpression, fix)
	}
}

// checkCount reports a section with more declarations than Azure allows.
func (t *expansion) checkCount(rule, section string, count, limit int, fix string) bool {
	if count > limit {
		t.frame(inHeader, section).errorf(rule, t.source.Get(section),
			"the template has %d %s, and Azure allows %d; %s", count, section, limit, fix)
	}
	return count <= limit
}

// checkSize checks the sizes of the expanded resources and of their sum.
func (t *expansion) checkSize() {
	if t.stopped {
		return
	}
	var largest *node
	total, most := 0, 0
	shares := map[*jsontree.Value]int{}
	for _, n := range t.nodes {
		if !n.deployed {
			continue
		}
		size := n.Size
		// A nested deployment's resources are measured one by one in its own scope.
		if size > maxResourceSize && !n.isDeployment() {
			n.frame(t).errorf(ruleLimitResourceSize, n.Source,
				"the resource takes %d bytes once it is expanded, and Azure allows 1 MB (%d); move large values to a storage account, or parts to child resources", size, maxResourceSize)
		}
		total += size
		share := size
		if n.Loop != "" {
			shares[n.Source] += size
			share = shares[n.Source]
		}
		if share > most {
			largest, most = n, share
		}
	}
	for _, output := range t.out.Outputs {
		total += output.Value.Size()
	}
	if total <= maxTemplateSize || t.whole {
		return
	}
	const tooLarge = "the template takes %d bytes once it is expanded, and Azure allows 4 MB (%d)"
	if largest == nil {
		t.frame(inOutput, "outputs").errorf(ruleLimitSize, t.source.Get("outputs"), tooLarge+"; shorten the outputs", total, maxTemplateSize)
		return
	}
	largest.frame(t).errorf(ruleLimitSize, largest.Source,
		tooLarge+"; %s with its copies takes %d: make it smaller, or split the template into several deployments",
		total, maxTemplateSize, clip(largest.Label()), most)
}
