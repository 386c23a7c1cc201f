package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/resolve"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
)

func (w *writer) attribute(f model.Attribute) *expr.Node {
	if slices.Contains(w.active, f) {
		return w.invalid()
	}
	w.active = append(w.active, f)
	defer func() { w.active = w.active[:len(w.active)-1] }()

	switch r := f.Resource; f.Kind {
	case model.ID:
		if r.IsGroup() && r.ID == nil {
			return groupID(w.subscriptionID(r.Subscription), w.lower(r.Name))
		}
		return w.resourceID(r)
	case model.Name:
		own := w.appendOwnSegments(nil, r)
		return own[len(own)-1]
	case model.APIVersion:
		return expr.NewString(w.apiVersion(r))
	case model.GroupID:
		if level := w.Locate(r).Scope; level != scope.ResourceGroup {
			return w.errorf(model.RuleArgument, "%s is not in a resource group but on the %s, so it has no GroupID; use its ScopeID", r.Label(), level)
		}
		return w.scopeID(w.Locate(r))
	case model.SubscriptionID:
		if level := w.Locate(r).Scope; level > scope.Subscription {
			return w.errorf(model.RuleArgument, "%s is not in a subscription but on the %s, so it has no SubscriptionID; use its ScopeID", r.Label(), level)
		}
		return w.subscriptionID(w.Locate(r).Subscription)
	case model.ScopeID:
		return w.scopeID(w.Locate(r))
	default:
		return w.defaultLocation(r)
	}
}

// resourceID returns the id by which dependsOn knows a resource.
func (w *writer) resourceID(r *model.Resource) *expr.Node {
	if r.ID != nil {
		return w.lower(r.ID)
	}
	typeAndNames := w.appendSegments(append(make([]*expr.Node, 0, 4), w.typeOf(r).literal), r)
	if extended := extendedBy(r); extended != nil {
		return callWith("extensionResourceId", typeAndNames, w.lower(model.AttributeOf(extended, model.ID)))
	}
	return w.idIn(w.Locate(r), typeAndNames)
}

// extendedBy returns the resource that r, or its outermost parent, extends.
func extendedBy(r *model.Resource) *model.Resource {
	for r.Parent != nil {
		r = r.Parent
	}
	return r.Extends
}

// scopeID returns the id of a resource group, a subscription or a management
// group, or "/" for the tenant.
func (w *writer) scopeID(p model.Placement) *expr.Node {
	switch {
	case p.Scope == scope.Tenant:
		return expr.NewString("/")
	case p.Scope == scope.ManagementGroup:
		return expr.NewCall("tenantResourceId", expr.NewString(resourceid.ManagementGroupType), w.managementGroupName(p.ManagementGroup))
	case p.Scope == scope.Subscription:
		return expr.NewCall("concat", expr.NewString(resourceid.SubscriptionPrefix), w.subscriptionID(p.Subscription))
	case p.Group == nil:
		return w.homeGroup("id")
	default:
		return groupID(w.subscriptionID(p.Subscription), w.lower(p.Group))
	}
}

// idIn leaves out the subscription and the group where they go without saying.
func (w *writer) idIn(p model.Placement, typeAndNames []*expr.Node) *expr.Node {
	implied := p.Subscription == nil && w.frame != otherTarget
	switch {
	case p.Scope == scope.Tenant:
		return callWith("tenantResourceId", typeAndNames)
	case p.Scope == scope.ManagementGroup:
		return callWith("extensionResourceId", typeAndNames, w.scopeID(p))
	case p.Scope == scope.Subscription && implied:
		return callWith("subscriptionResourceId", typeAndNames)
	case p.Scope == scope.Subscription:
		return callWith("subscriptionResourceId", typeAndNames, w.subscriptionID(p.Subscription))
	}
	switch implied = implied && w.Root.Scope == scope.ResourceGroup; {
	case implied && p.Group == nil:
		return callWith("resourceId", typeAndNames)
	case implied:
		return callWith("resourceId", typeAndNames, w.lower(p.Group))
	case p.Group == nil:
		return callWith("resourceId", typeAndNames, w.subscriptionID(p.Subscription), w.homeGroup("name"))
	default:
		return callWith("resourceId", typeAndNames, w.subscriptionID(p.Subscription), w.lower(p.Group))
	}
}

// callWith returns a call of an id function, with the qualifiers before the type.
func callWith(function string, typeAndNames []*expr.Node, qualifiers ...*expr.Node) *expr.Node {
	if len(qualifiers) == 0 {
		return expr.NewCall(function, typeAndNames...)
	}
	return expr.NewCall(function, slices.Concat(qualifiers, typeAndNames)...)
}

// writtenID lowers a call of resourceId, subscriptionResourceId or
// managementGroupResourceId that the program makes itself. What the call leaves
// out is filled in wherever the template around it would supply something else.
func (w *writer) writtenID(call *expr.Node) *expr.Node {
	given := resolve.TypeArgument(call)
	if given == 1 && call.IsCall("subscriptionResourceId") && w.isAboveSubscriptions(call.Args[0]) {
		// Azure names role and policy definitions so, at these scopes.
		return w.lowerArgs(expr.NewCall("tenantResourceId", call.Args[1:]...))
	}
	call = w.lowerArgs(call)
	home, isResourceID := w.Home(), call.IsCall("resourceId")
	switch {
	case given < 0 || given > 1 || w.frame != otherTarget && (w.DefaultGroup == nil || !isResourceID):
		return call
	case isResourceID && home.Scope == scope.ResourceGroup && given == 0:
		return callWith(call.Text, call.Args, w.subscriptionID(home.Subscription), w.homeGroup("name"))
	case isResourceID && home.Scope == scope.ResourceGroup:
		return callWith(call.Text, call.Args, w.subscriptionID(home.Subscription))
	case isResourceID && given == 1:
		return callWith("subscriptionResourceId", call.Args)
	case given == 1:
		return call
	case call.IsCall("managementGroupResourceId"):
		return callWith(call.Text, call.Args, w.managementGroupName(nil))
	case w.Root.Scope > scope.Subscription:
		return callWith("tenantResourceId", call.Args)
	default:
		return callWith("subscriptionResourceId", call.Args, w.subscriptionID(nil))
	}
}

// isAboveSubscriptions reports whether n asks for the subscription of a resource
// on a management group or the tenant.
func (w *writer) isAboveSubscriptions(n *expr.Node) bool {
	attribute, ok := n.Symbol.(model.Attribute)
	return ok && attribute.Kind == model.SubscriptionID && w.Locate(attribute.Resource).Scope > scope.Subscription
}

// appendSegments appends the names of r and its parents, outermost first.
func (w *writer) appendSegments(names []*expr.Node, r *model.Resource) []*expr.Node {
	if r.Parent != nil {
		names = w.appendSegments(names, r.Parent)
	}
	if r.Intermediate != "" {
		names = append(names, expr.NewString(r.Intermediate))
	}
	return w.appendOwnSegments(names, r)
}

func (w *writer) appendOwnSegments(names []*expr.Node, r *model.Resource) []*expr.Node {
	name, count := w.lower(r.Name), r.OwnSegments()
	if r.ID != nil && r.Parent == nil {
		return append(names, name)
	}
	for i := range count {
		switch {
		case name.Op == expr.String && strings.Count(name.Text, "/") != count-1:
			names = append(names, w.invalid())
		case count == 1:
			names = append(names, name)
		case name.Op == expr.String:
			names = append(names, expr.NewString(strings.Split(name.Text, "/")[i]))
		default:
			names = append(names, expr.NewIndex(expr.NewCall("split", name, expr.NewString("/")), expr.NewInt(int64(i))))
		}
	}
	return names
}

// fullName joins the segments of r's name. The result for a child is always an
// expression: the published schemas test a literal against the pattern of one segment.
func (w *writer) fullName(r *model.Resource) *expr.Node {
	segments := w.appendSegments(make([]*expr.Node, 0, 4), r)
	if len(segments) == 1 {
		return segments[0]
	}
	placeholders := make([]string, len(segments))
	for i := range placeholders {
		placeholders[i] = "{" + strconv.Itoa(i) + "}"
	}
	return expr.NewCall("format", append([]*expr.Node{expr.NewString(strings.Join(placeholders, "/"))}, segments...)...)
}
