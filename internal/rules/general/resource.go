package general

import (
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/rules/view"
)

// region returns the location of a resource, which for a subnet is its network's.
func region(g *engine.Graph, r *engine.Resource) engine.Field {
	if r.LowerType == armtype.Subnet {
		if r = g.Sole(engine.ParentID(r.Key)); r == nil {
			return engine.Field{}
		}
	}
	return r.Root.Get("location")
}

// CheckRegion reports two resources that must share a region and do not.
func CheckRegion(p *engine.Pass, at engine.Field, other *engine.Resource) {
	here, there := region(p.Graph, at.In), region(p.Graph, other)
	if a, b := engine.RegionName(here), engine.RegionName(there); a != b && a != "" && b != "" && !other.Redeclared {
		p.ReportAs(engine.ErrorIf(!here.Assumed() && !there.Assumed()), at,
			"%v is in %v but needs %v, which is in %v; put both in one region", at.In, here, other, there)
	}
}

var locationMismatch = engine.Rule{
	ID: "location-mismatch", Severity: diag.Error, Code: "InvalidResourceReference",
	Summary: "A machine, interface or load balancer is in the region of the networks, addresses, groups and disks that it uses.",
	Check: func(p *engine.Pass) {
		for _, ref := range view.References(p.Graph) {
			if ref.Owner != nil && staysInRegion(ref.At.In.LowerType, ref.Owner.LowerType) {
				CheckRegion(p, ref.At, ref.Owner)
			}
		}
		for _, r := range p.OfType(armtype.Extension, armtype.Pool, armtype.Volume) {
			if parent := p.Sole(engine.ParentID(r.Key)); parent != nil {
				CheckRegion(p, r.Root.Get("location"), parent)
			}
		}
	},
}

// staysInRegion reports whether a type can use another only within its region.
// Peerings, global load balancers and private endpoints' targets reach further.
func staysInRegion(user, used string) bool {
	switch user {
	case armtype.Network, armtype.Subnet:
		return str.IsOneOf(used, armtype.SecurityGroup, armtype.RouteTable, armtype.NATGateway)
	case armtype.Machine, armtype.ScaleSet, armtype.Interface, armtype.AvailabilitySet:
		return str.IsOneOf(used, armtype.Network, armtype.Subnet, armtype.Interface, armtype.PublicIP, armtype.SecurityGroup, armtype.AppGroup,
			armtype.Balancer, armtype.AvailabilitySet, armtype.ProximityGroup, armtype.Disk)
	case armtype.Balancer, armtype.Gateway, armtype.AppGateway, armtype.Bastion, armtype.Firewall, armtype.NATGateway, armtype.PrivateEndpoint, armtype.Volume, armtype.Cluster:
		return str.IsOneOf(used, armtype.Network, armtype.Subnet, armtype.PublicIP, armtype.PublicPrefix)
	}
	return false
}

var locationCount = engine.Rule{
	ID: "location-count", Severity: diag.Warning,
	Summary: "A deployment to a subscription, a management group or a tenant has at most 10 distinct locations.",
	Check: func(p *engine.Pass) {
		const most = 10
		for _, d := range p.Deployments {
			if level, _ := scope.OfSchema((engine.Field{Value: d.Source}).Get("$schema").Lower()); level == scope.ResourceGroup {
				continue
			}
			regions := map[string]bool{"": true}
			for _, expanded := range d.Resources {
				at := p.Of(expanded).Root.Get("location")
				if regions[engine.RegionName(at)] = true; len(regions)-1 > most {
					p.Report(at, "%v brings the deployment to more than %d distinct locations; split it by region", at.In, most)
					break
				}
			}
		}
	},
}

var zoneInvalid = engine.Rule{
	ID: "zone-invalid", Severity: diag.Error,
	Summary: "A zone is a small number. A virtual machine, disk, NAT gateway or proximity group has at most one.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		zones := r.Root.Get("zones")
		if zones.Count() > 1 && str.IsOneOf(r.LowerType, armtype.Machine, armtype.Disk, armtype.ProximityGroup, armtype.Volume) ||
			zones.Count() > 1 && r.LowerType == armtype.NATGateway && r.Root.Get("sku", "name").IsNot("StandardV2") {
			p.Report(zones, "%v names the zones %v, but can be in only one; keep one of them", r, zones)
		}
		for zone := range zones.Items() {
			if text, _ := zone.Text(); text != "" && armtype.IsCore(r.LowerType) && (len(text) > 1 || !str.AllDigits(text) || text == "0") {
				p.Report(zone, `%v names the zone %v; give "1", "2" or "3", one to an item`, r, zone)
			}
		}
	},
}

// tags returns the resource's own tags, or those that a tags resource puts on its scope.
func tags(r *engine.Resource) engine.Field {
	if r.LowerType == "microsoft.resources/tags" {
		return r.Props.Get("tags")
	}
	return r.Root.Get("tags")
}

var tagCount = engine.Rule{
	ID: "tag-count", Severity: diag.Error,
	Summary: "A resource has at most 50 tags.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		const most = 50
		if tags := tags(r); len(tags.Value.Fields()) > most {
			p.Report(tags, "%v has %d tags; keep at most %d", r, len(tags.Value.Members), most)
		}
	},
}

var tagInvalid = engine.Rule{
	ID: "tag-invalid", Severity: diag.Error, Code: "InvalidTagNameCharacters",
	Summary: "A tag's name has at most 512 characters (128 on a storage account) and none of `< > % & \\ ? /`. Its value has at most 256.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		if tags := tags(r); !tags.Secret() {
			for name, value := range tags.Members() {
				checkTag(p, name, value)
			}
		}
	},
}

func checkTag(p *engine.Pass, name string, value engine.Field) {
	const longestValue, forbidden = 256, `<>%&\?/`
	r, longestName := value.In, 512
	if r.LowerType == armtype.Account {
		longestName = 128
	}
	text, _ := value.Reveal()
	switch {
	case strings.HasPrefix(name, "["):
		// The name is an expression that could not be worked out.
	case str.Length(name) > longestName:
		p.Report(value, "%v: the name of tag %s has %d characters; shorten it to at most %d", r, str.Quote(name), str.Length(name), longestName)
	case strings.ContainsAny(name, forbidden) && !str.HasPrefixFold(name, "hidden-"): // Azure's own link tags hold ids.
		p.Report(value, "%v: the name of tag %s holds one of %s; remove that character", r, str.Quote(name), forbidden)
	}
	if str.Length(text) > longestValue {
		p.Report(value, "%v: the value of tag %s has %d characters; shorten it to at most %d", r, str.Quote(name), str.Length(text), longestValue)
	}
}
