package shape

import (
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
)

// A flaw is a way in which a value can depart from its definition.
type flaw uint8

const (
	noFlaw flaw = iota
	unknownProperty
	missingProperty
	wrongType
	notInEnum
	outOfBounds
	patternMismatch
)

// A problem is one way in which a resource departs from its definition.
type problem struct {
	flaw     flaw
	in       *engine.Resource
	path     string
	severity diag.Severity
	// message gives the problem and its fix. It shows no secret.
	message string
}

// problems is the view of the problems of all resources, which one walk finds.
type problems struct{ all []problem }

func findProblems(g *engine.Graph) *problems {
	var w walker
	for _, d := range engine.View(g, describeAll).used {
		w.checkResources(d)
	}
	return &problems{w.problems}
}

func report(p *engine.Pass, f flaw) {
	for _, found := range engine.View(p.Graph, findProblems).all {
		if found.flaw == f {
			p.ReportPath(found.severity, found.in, found.path, "%v: %s", found.in, found.message)
		}
	}
}

var propertyUnknown = engine.Rule{
	ID: "unknown-property", Severity: diag.Error, Code: "BadRequest",
	Summary:  "A resource has only the properties of its API version. Compute refuses others; most providers ignore them, which is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, unknownProperty) },
}

var propertyMissing = engine.Rule{
	ID: "missing-property", Severity: diag.Warning, Code: "BadRequest",
	Summary:  "A resource has the properties that its definition requires. Providers have defaults for some of them, so this is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, missingProperty) },
}

var propertyType = engine.Rule{
	ID: "wrong-type", Severity: diag.Error,
	Summary: "A property has the type that its API version gives it. Numbers and booleans may be written as text. " +
		"Where the definitions are not confirmed, this is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, wrongType) },
}

var propertyValue = engine.Rule{
	ID: "unknown-value", Severity: diag.Warning, Code: "InvalidParameter",
	Summary:  "A property with a set of values has one of them. Azure adds values without a new API version, so this is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, notInEnum) },
}

var propertyBounds = engine.Rule{
	ID: "out-of-bounds", Severity: diag.Warning, Code: "InvalidParameter",
	Summary:  "A number or a length is within the bounds that Azure publishes. Those lag behind the services, so this is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, outOfBounds) },
}

var propertyPattern = engine.Rule{
	ID: "pattern-mismatch", Severity: diag.Warning, Code: "InvalidParameter",
	Summary:  "A text matches the pattern that Azure publishes for its property. Some patterns are too narrow, so this is a warning.",
	Fallback: true,
	Check:    func(p *engine.Pass) { report(p, patternMismatch) },
}
