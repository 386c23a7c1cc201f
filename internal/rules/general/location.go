package general

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/catalogue"
	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/suggest"
)

var locationMissing = engine.Rule{
	ID: "location-missing", Severity: diag.Error, Code: "LocationRequired",
	Summary: "A resource whose type needs a location has one. It is `global` for a type that belongs to no region, such as a DNS zone.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		at := r.Root.Get("location")
		switch region := confirmedRegion(r); {
		case region == notes.RegionGlobal && at.Empty():
			p.Report(at, `%v has no location; set it to "global"`, r)
		case region == notes.RegionGlobal && at.IsNot("global"):
			// The manifests may leave out regions that a provider accepts.
			p.ReportAs(engine.ErrorIf(r.Notes.Region == notes.RegionGlobal), at, `%v has the location %v, but belongs to no region; set it to "global"`, r, at)
		case region == notes.RegionParent && at.Empty():
			p.ReportAs(engine.ErrorIf(r.Notes.Region == notes.RegionParent), at, "%v has no location; give it that of its parent", r)
		case region == notes.RegionOwn && at.Empty():
			p.Report(at, `%v has no location; give it one, such as "[resourceGroup().location]"`, r)
		}
	},
}

// confirmedRegion returns how a resource is located, if a note or its provider's manifest says so.
func confirmedRegion(r *engine.Resource) notes.Region {
	if r.Extension || r.Notes.Region != notes.RegionUnknown {
		return r.Notes.Region
	}
	byType := *engine.View(r.Graph, func(*engine.Graph) *regionsByType { return &regionsByType{} })
	region, known := byType[r.LowerType]
	if !known {
		if t := catalogue.Embedded().Type(r.LowerType); t != nil && t.Tracked {
			region = notes.RegionIn(t)
		}
		byType[r.LowerType] = region
	}
	return region
}

type regionsByType map[string]notes.Region

var locationNotOffered = engine.Rule{
	ID: "location-not-offered", Severity: diag.Warning, Code: "LocationNotAvailableForResourceType",
	Summary: "A type that only a few regions offer, such as a static web app, is in one of them. Azure adds regions, so this is a warning.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		if r.Notes.Regions == nil {
			return
		}
		at := r.Root.Get("location")
		if region := engine.RegionName(at); region != "" && !at.Assumed() && !slices.Contains(r.Notes.Regions, region) {
			p.Report(at, "%v is in %v, which does not offer its type; use one of %s", r, at, strings.Join(r.Notes.Regions, ", "))
		}
	},
}

var locationMisspelt = engine.Rule{
	ID: "location-misspelt", Severity: diag.Warning, Code: "LocationNotAvailableForResourceType",
	Summary: "A location is not one letter away from the name of a region. Azure adds regions, so other names pass.",
	Resource: func(p *engine.Pass, r *engine.Resource) {
		at := r.Root.Get("location")
		given := engine.RegionName(at)
		if given == "" || slices.Contains(notes.Locations(), given) {
			return
		}
		unnumbered := strings.TrimRight(given, "0123456789")
		if slices.Contains(notes.Locations(), unnumbered) {
			return // A new region often adds a number to an old name.
		}
		if i := slices.IndexFunc(notes.Locations(), func(known string) bool { return suggest.IsSlip(given, known) }); i >= 0 {
			p.Report(at, "%v is in %v, which is not a known region; did you mean %q?", r, at, notes.Locations()[i])
		}
	},
}
