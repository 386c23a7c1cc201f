package governance

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/names"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
)

// isAssignment also knows the old form of a role assignment, whose type is the
// scope's with "/providers/roleAssignments" appended.
func isAssignment(kind string) bool {
	return kind == armtype.Assignment || strings.HasSuffix(kind, "/providers/roleassignments")
}

type assignmentList []*engine.Resource

// Assignments returns the role assignments, in either form.
func Assignments(g *engine.Graph) []*engine.Resource {
	return *engine.View(g, func(g *engine.Graph) *assignmentList {
		var all assignmentList
		for _, r := range g.Resources {
			if isAssignment(r.LowerType) {
				all = append(all, r)
			}
		}
		return &all
	})
}

var roleName = engine.Rule{
	ID: "role-name", Severity: diag.Error, Code: "InvalidRoleAssignmentId",
	Summary: "The name of a role assignment or a role definition is a GUID.",
	Check: func(p *engine.Pass) {
		for _, r := range slices.Concat(Assignments(p.Graph), p.OfType(armtype.Role)) {
			if name, known := r.OwnName(); known && !resourceid.IsGUID(name) || !r.NameKnown && cannotBeGUID(r.Root.Get("name")) {
				p.Report(r.Root.Get("name"), "%v needs a GUID as its name; build one with guid(), from the scope, the principal and the role", r)
			}
		}
	},
}

// cannotBeGUID judges an unknown name by the parts of it that are known.
func cannotBeGUID(name engine.Field) bool {
	o := names.OutlineOf(name)
	return o.Hashed || o.Least > names.GUIDLength || strings.Trim(o.Sample, "0123456789abcdefABCDEF-") != ""
}

var roleDefinition = engine.Rule{
	ID: "role-definition-id", Severity: diag.Error, Code: "BadRequestFormat",
	Summary: "`roleDefinitionId` is a full resource id that ends in a GUID.",
	Check: func(p *engine.Pass) {
		for _, r := range Assignments(p.Graph) {
			at := r.Props.Get("roleDefinitionId")
			id, known := at.Text()
			if at.Empty() || known && (!at.ContainsFold("providers/microsoft.authorization/roledefinitions/") || !resourceid.IsGUID(resourceid.LastSegment(id))) {
				p.Report(at, "%v has the roleDefinitionId %v; give subscriptionResourceId('Microsoft.Authorization/roleDefinitions', GUID), with the role's GUID", r, at)
			}
		}
	},
}

var rolePrincipal = engine.Rule{
	ID: "role-principal-id", Severity: diag.Error,
	Summary: "`principalId` is a GUID, not a resource id, a name or a client id.",
	Check: func(p *engine.Pass) {
		for _, r := range Assignments(p.Graph) {
			at := r.Props.Get("principalId")
			if id, known := at.Text(); at.Empty() || known && !resourceid.IsGUID(id) {
				p.Report(at, "%v has the principalId %v; give the principal's object id, a GUID, such as reference(IDENTITY).principalId", r, at)
			} else if readsProperty(at, "clientId") {
				p.Report(at, "%v goes to a clientId, which is not the principal's object id; read principalId instead", r)
			}
		}
	},
}

// readsProperty reports whether a field is a property of a deployed resource or of its identity.
func readsProperty(at engine.Field, name string) bool {
	n := engine.PublicTree(at.Value)
	if n == nil {
		return false
	}
	source, keys := selection(n)
	if len(keys) == 2 && str.IsOneOf(keys[0], "identity", "properties") {
		keys = keys[1:]
	}
	return source.IsCall("reference") && len(keys) == 1 && strings.EqualFold(keys[0], name)
}

// selection returns the value that an expression selects from, and the keys
// that it selects. It sees through the functions that leave a GUID as it is.
func selection(n *expr.Node) (source *expr.Node, keys []string) {
	switch {
	case n.Op == expr.Member:
		source, keys = selection(n.Args[0])
		return source, append(keys, n.Text)
	case n.Op != expr.Call || len(n.Args) == 0:
	case str.IsOneOf(n.Text, "coalesce", "string", "toLower", "toUpper", "trim"):
		return selection(n.Args[0])
	case n.IsCall("tryGet") && !slices.ContainsFunc(n.Args[1:], func(key *expr.Node) bool { return key.Op != expr.String }):
		source, keys = selection(n.Args[0])
		for _, key := range n.Args[1:] {
			keys = append(keys, key.Text)
		}
		return source, keys
	}
	return n, nil
}

var rolePrincipalType = engine.Rule{
	ID: "role-principal-type", Severity: diag.Warning, Code: "PrincipalNotFound",
	Summary: "An assignment to a principal that the same deployment makes has the `principalType` `ServicePrincipal`.",
	Check: func(p *engine.Pass) {
		if len(Assignments(p.Graph)) == 0 {
			return
		}
		makers := principalMakers(p.Graph)
		for _, r := range Assignments(p.Graph) {
			principal, at := r.Props.Get("principalId"), r.Props.Get("principalType")
			if at.Is("User", "Group") && readsProperty(principal, "principalId") {
				p.Report(at, `%v goes to a managed identity but has the principalType %v; set it to "ServicePrincipal"`, r, at)
			}
			if !at.Empty() || !principal.Reads(func(n *expr.Node) bool { return n.IsCall("reference") }) {
				continue
			}
			if maker := awaitedMaker(p.Graph, r, makers); maker != nil {
				p.Report(at, `%v goes to the principal of %v, which the directory may not know yet; set principalType to "ServicePrincipal" (API version 2018-09-01-preview or later)`, r, maker)
			}
		}
	},
}

// principalMakers maps each resource that makes a principal, and each
// deployment around it, to that resource.
func principalMakers(g *engine.Graph) map[*engine.Resource]*engine.Resource {
	makers := map[*engine.Resource]*engine.Resource{}
	for _, r := range g.Resources {
		if r.LowerType == armtype.Identity || r.Root.Get("identity", "type").HasPrefix("SystemAssigned") {
			for around := r; around != nil; around = around.Container {
				makers[around] = r
			}
		}
	}
	return makers
}

// awaitedMaker returns a maker of a principal that r waits for directly, as it
// does for whatever it reads with reference().
func awaitedMaker(g *engine.Graph, r *engine.Resource, makers map[*engine.Resource]*engine.Resource) *engine.Resource {
	for ; r != nil; r = r.Container {
		for _, edge := range r.DependsOn {
			if maker := makers[g.Of(edge)]; maker != nil {
				return maker
			}
		}
	}
	return nil
}

var roleDuplicate = engine.Rule{
	ID: "role-assignment-duplicate", Severity: diag.Error, Code: "RoleAssignmentExists",
	Summary: "A principal gets a role at a scope by one assignment.",
	Check: func(p *engine.Pass) {
		type key struct {
			scope, role, principal string
			// An unknown value means the same only within one template.
			in *expand.Deployment
		}
		taken := engine.Claims[key, *engine.Resource]{}
		for _, r := range Assignments(p.Graph) {
			principal, role := r.Props.Get("principalId"), resourceid.LastSegment(r.Props.Get("roleDefinitionId").Lower())
			scope, _, _ := strings.Cut(r.Key, "/providers/microsoft.authorization/roleassignments/")
			if stated := r.Props.Get("scope"); !stated.Empty() {
				scope = stated.ID()
			}
			if principal.Empty() || principal.Secret() || role == "" || !r.NameKnown || scope == "" && !r.Props.Get("scope").Empty() {
				continue
			}
			k := key{scope: scope, role: role, principal: strings.ToLower(principal.Value.Text)}
			if principal.Unknown() {
				k.in = r.In
			}
			if rival, clash := taken.Take(k, r); clash {
				p.Report(r.Root.Get("name"), "%v gives the same role to the same principal at the same scope as %v; remove one", r, rival)
			}
		}
	},
}
