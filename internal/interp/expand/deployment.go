// Package expand does offline what ARM does with a template before it deploys:
// it evaluates expressions, unrolls loops and resolves dependencies.
package expand

import (
	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// Context says where a template is deployed. An empty field gets an assumed
// value, and whatever is computed from that is marked [jsontree.Assumed].
type Context struct {
	Tenant, ManagementGroup, Subscription, Group, Location, Deployment string
}

// Input is what [Expand] works on.
type Input struct {
	Template *jsontree.Value
	// Parameters is the inner object of a parameters file, or nil.
	Parameters *jsontree.Value
	// Complete says that Parameters is all that the deployer will give, so that
	// a parameter without a value is an error and not merely unknown.
	Complete bool
	Context  Context
	// Scope, if set, is used in place of the one that the template's $schema names.
	Scope *scope.Scope
	// MaxResources, if positive, limits the resources of all templates together.
	// A loop that would exceed it is refused before it is unrolled.
	MaxResources int
	// Whole says that Template is a program's whole resource graph, before the
	// builder partitions it. The limits that partitioning lifts (resources,
	// loop counts, total size, parameters, variables) do not apply to its top
	// level, and any resource may name its "resourceGroup" and "subscriptionId".
	// One with "subscriptionId" alone lies directly in that subscription.
	Whole bool
	// Exact makes the result fit for comparison and not for [Describe]. Unknown
	// keys are sketches, and the text of an unknown value with the mark
	// [jsontree.Secret] spells out the secrets in it, so it must never be shown.
	Exact bool
}

// A Deployment is one expanded template.
type Deployment struct {
	// Source is the template as it was written.
	Source *jsontree.Value
	// Scope is where the template is deployed.
	Scope scope.Scope
	// Parent is the resource that holds a nested template, and nil at the top.
	Parent *Resource
	// Resources are those that get deployed; Skipped have a false condition;
	// Existing are only read.
	Resources, Skipped, Existing []*Resource
	Outputs                      []Output
	// Findings are the problems with the template language and its limits. Those of nested
	// deployments are gathered at the top.
	Findings []diag.Finding
	// Built is true for the graph of a Go program (see [Input.Whole]) and for the templates nested in it.
	Built bool
	// Stopped is true at the top if a limit ended the expansion early.
	Stopped bool
	// AwaitsParameters is true at the top if the template was expanded without a parameters
	// file, and has a parameter that needs a value.
	AwaitsParameters bool

	standIns *standIns
}

// A Resource is one resource after loops are unrolled.
type Resource struct {
	// ID, Type and Name are in full, also for a child written inside its parent.
	ID, Type, Name, APIVersion string
	// LowerID is ID in lower case.
	LowerID string
	// NameKnown is false if ID and Name hold the text of an unknown value. Such
	// ids still compare equal where they were computed the same way.
	NameKnown bool
	// NameMarks are the marks of the name. If they include [jsontree.Secret],
	// a message must show [Resource.Label] and neither ID nor Name.
	NameMarks jsontree.Marks
	// Extension is true for a resource of a Bicep extension, such as Microsoft
	// Graph or Kubernetes. It is not an Azure resource, and has only properties.
	Extension bool
	// OpenEdges is true if the resource may depend on more than DependsOn shows,
	// because something that it names is unknown.
	OpenEdges bool
	// Conditional is true if the condition is unknown.
	Conditional bool
	// Condition and Count are the condition and the loop's count, where they are unknown.
	Condition, Count *jsontree.Value
	// Body is the evaluated resource object: name, location, tags, properties
	// and the like, without copy, condition, dependsOn and child resources.
	Body *jsontree.Value
	// Source is the object in the template, shared by all copies of a loop.
	Source *jsontree.Value
	// Loop names the copy loop, and Index is this copy's position in it.
	Loop  string
	Index int
	// DependsOn holds the deployed resources of the same template that this one
	// depends on directly.
	DependsOn []*Resource
	// In is the deployment that holds the resource.
	In *Deployment
	// Nested is the expanded template of a nested deployment, or nil.
	Nested *Deployment
	// Symbol is the symbolic name, with the index in a loop, or empty.
	Symbol string
	// Reads are the calls that read a run-time value.
	Reads []Read
	// Size is the length of Body as compact JSON. It is 0 if the resource is not
	// deployed, or if expansion stopped before it.
	Size int

	// shownID and shownName replace ID and Name in print, if the name has a stand-in.
	shownID, shownName string
}

// Label returns the type and name for a finding. A name that is computed from
// a secret appears as it was written.
func (r *Resource) Label() string {
	if r.NameMarks&jsontree.Secret != 0 {
		return r.Type + "/" + writtenText(r.Source.Get("name"))
	}
	return r.Type + "/" + r.Name
}

// An Output is one evaluated output.
type Output struct {
	Name, Type    string
	Value, Source *jsontree.Value
	// Declared tells which parts of the output are of a secure type.
	Declared DeclaredType
	Reads    []Read
}
