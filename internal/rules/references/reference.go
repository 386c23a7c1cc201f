package references

import (
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/rules/view"
	"github.com/armsmith-go/armsmith/internal/suggest"
)

var referenceUnknown = engine.Rule{
	ID: "reference-not-found", Severity: diag.Error, Code: "InvalidResourceReference",
	Summary: "A subnet, probe, pool, frontend or rule that is named exists in the network or load balancer that the template declares.",
	Check: func(p *engine.Pass) {
		type partList struct {
			*engine.Family
			noun  string
			names []string
		}
		lists, exists := map[string]*partList{}, map[string]bool{}
		for _, c := range p.Collections() {
			for _, f := range p.FamiliesOf(c) {
				r, prefix := &partList{Family: f, noun: c.Noun()}, f.ParentID+"/"+strings.ToLower(c.Key())+"/"
				lists[prefix] = r
				for _, part := range f.Parts {
					name, _ := part.Name()
					r.names, exists[prefix+strings.ToLower(name)] = append(r.names, name), true
				}
			}
		}
		for _, ref := range view.References(p.Graph) {
			if ref.Owner == nil || ref.Owner.Key == ref.ID || exists[ref.ID] {
				continue
			}
			name, known := ref.At.TargetName()
			if r := lists[strings.TrimSuffix(ref.ID, resourceid.LastSegment(ref.ID))]; known && r != nil && !r.Open {
				// A linked template, or an earlier deployment, may have made the part.
				certain := ref.Owner == ref.At.In || !p.Linked && len(r.names) > 0 && !ref.Owner.Doubtful()
				p.ReportAs(engine.ErrorIf(certain), ref.At, "%v names %s %s, which %v does not have%v",
					ref.At.In, r.noun, str.Quote(name), ref.Owner, choices{name, r.names})
			}
		}
	},
}

// choices offers the names that exist in place of one that does not. It is a
// type so that the search runs only for a message that is shown.
type choices struct {
	wrong string
	known []string
}

func (c choices) String() string {
	if hint := suggest.Hint(c.wrong, c.known); hint != "" {
		return hint
	}
	if len(c.known) == 0 {
		return "; declare it there"
	}
	return "; declare it there, or name one of: " + str.List(c.known)
}

var referenceMisspelt = engine.Rule{
	ID: "reference-misspelt", Severity: diag.Warning, Code: "InvalidResourceReference",
	Summary: "A resource does not name an undeclared resource while it waits for an unused one of the same type with nearly that name.",
	Check: func(p *engine.Pass) {
		var used map[*engine.Resource]bool
		for _, ref := range view.References(p.Graph) {
			r := ref.At.In
			if ref.Owner != nil || !armtype.IsCore(r.LowerType) || ref.At.Unknown() || len(r.DependsOn) > engine.FewEdges {
				continue
			}
			if used == nil {
				used = usedResources(p.Graph)
			}
			for _, edge := range r.DependsOn {
				awaited := p.Of(edge)
				if awaited == nil || used[awaited] || !awaited.NameKnown || awaited.LowerType == r.LowerType {
					continue
				}
				rest, alike := strings.CutPrefix(ref.ID, strings.TrimSuffix(awaited.Key, resourceid.LastSegment(awaited.Key)))
				name, _, _ := strings.Cut(rest, "/")
				if own, known := awaited.OwnName(); alike && known && suggest.Nearest(name, []string{own}) != "" {
					p.Report(ref.At, "%v names %q, which the template does not declare, and waits for %v, which nothing uses; did you mean that?", r, name, awaited)
				}
			}
		}
	},
}

func usedResources(g *engine.Graph) map[*engine.Resource]bool {
	used := make(map[*engine.Resource]bool, len(view.References(g)))
	for _, ref := range view.References(g) {
		used[ref.Owner] = true
	}
	return used
}

var referenceMalformed = engine.Rule{
	ID: "reference-malformed", Severity: diag.Error,
	Summary: "The `id` of a subnet, interface, security group or the like is a full resource id of that type.",
	Check: func(p *engine.Pass) {
		for _, m := range view.Machines(p.Graph) {
			CheckID(p, m.AvailabilitySet, armtype.AvailabilitySet)
			CheckID(p, m.Props.Get("proximityPlacementGroup", "id"), armtype.ProximityGroup)
			for nic := range m.NICs.Items() {
				CheckID(p, nic.Get("id"), armtype.Interface)
			}
			for _, d := range m.Disks {
				CheckID(p, d.Body.Get("managedDisk", "id"), armtype.Disk)
			}
		}
		for _, a := range view.Addresses(p.Graph) {
			CheckID(p, a.SubnetRef, armtype.Subnet)
			CheckID(p, a.Public, armtype.PublicIP)
		}
		for _, s := range view.Subnets(p.Graph) {
			CheckID(p, s.Props.Get("networkSecurityGroup", "id"), armtype.SecurityGroup)
			CheckID(p, s.Props.Get("routeTable", "id"), armtype.RouteTable)
			CheckID(p, s.Props.Get("natGateway", "id"), armtype.NATGateway)
		}
		for _, r := range p.OfType(armtype.Interface) {
			CheckID(p, r.Props.Get("networkSecurityGroup", "id"), armtype.SecurityGroup)
		}
		for _, peering := range p.PartsOf(engine.PeeringParts) {
			CheckID(p, peering.Props.Get("remoteVirtualNetwork", "id"), armtype.Network)
		}
		for _, r := range p.OfType(armtype.ZoneLink) {
			CheckID(p, r.Props.Get("virtualNetwork", "id"), armtype.Network)
		}
		for _, r := range p.OfType(armtype.Volume) {
			CheckID(p, r.Props.Get("subnetId"), armtype.Subnet)
		}
	},
}

// CheckID reports a known text that is not the id of a resource of the type.
func CheckID(p *engine.Pass, at engine.Field, kind string) {
	switch id, known := at.Text(); {
	case known && id == "":
		// Resource Manager refuses an empty id where it checks access to the target, which is not published.
		p.Warn(at, "%v has empty text where the full id of a %s belongs; give the id, or null for none", at.In, notes.Noun(kind))
	case known && !armtype.IsIDOf(id, kind):
		// An id of another type may be a placeholder in a parameter that is not really used.
		certain := !strings.HasPrefix(id, "/subscriptions/") || p.Owner(at.ID()) != nil
		p.ReportAs(engine.ErrorIf(certain), at, "%v has %v where the full id of a %s belongs; build it with resourceId()", at.In, at, notes.Noun(kind))
	}
}
