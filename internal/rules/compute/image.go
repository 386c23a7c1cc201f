package compute

import (
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/vmsize"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/rules/armtype"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/rules/view"
)

// An image is what is known of the image of a machine. Zero is not known.
type image struct {
	at         engine.Field
	generation int
	arm, x64   bool
	// scsi is true if it does not boot from NVMe, and security is the security type that it asks for.
	scsi     bool
	security engine.Field
}

// declaredImage reads what a gallery's image definition, a managed image or a disk says of itself.
func declaredImage(at engine.Field, r *engine.Resource) image {
	generation, architecture := r.Props.Get("hyperVGeneration"), r.Props.Get("architecture").Or(r.Props.At("supportedCapabilities.architecture"))
	i := image{at: at, arm: architecture.Is("Arm64"), x64: architecture.Is("x64"), security: r.Props.At("securityProfile.securityType")}
	if generation.Is("V1", "V2") {
		i.generation = int(generation.Lower()[1] - '0')
	}
	if r.LowerType != armtype.Disk { // A disk takes what it leaves out from its source.
		i.x64, i.security = architecture.IsNot("Arm64"), r.Props.At("features[name=SecurityType].value")
		controllers := r.Props.At("features[name=DiskControllerTypes].value")
		i.scsi = !controllers.Unknown() && !controllers.ContainsFold("nvme")
	}
	return i
}

// imageOf reads a declared image or system disk, or the names of the best-known publishers.
func imageOf(m *view.Machine) image {
	if len(m.Disks) > 0 && m.Disks[0].System && m.Disks[0].Declared != nil {
		return declaredImage(m.Disks[0].Body.Get("managedDisk", "id"), m.Disks[0].Declared)
	}
	reference := m.Storage.Get("imageReference")
	for id := reference.Get("id").ID(); id != ""; id = engine.ParentID(id) {
		if r := m.Graph.Sole(id); r != nil && str.IsOneOf(r.LowerType, imageType, managedImageType) {
			return declaredImage(reference.Get("id"), r)
		}
	}
	publisher, offer, sku := reference.Get("publisher"), reference.Get("offer").Lower(), reference.Get("sku").Lower()
	if offer == "" || sku == "" || !publisher.Is("MicrosoftWindowsServer", "MicrosoftWindowsDesktop", "Canonical", "RedHat", "Debian", "OpenLogic", "SUSE", "almalinux", "MicrosoftSQLServer", "microsoft-dsvm") {
		return image{}
	}
	name := offer + " " + sku
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	i := image{at: reference.Get("sku"), arm: mentions("arm", "gb200", "gb300")}
	switch i.x64 = !i.arm; {
	case mentions("gen1"):
		i.generation = 1
	case i.arm, mentions("gen2", "-g2", "gensecond", "-gs", "azure-edition", "windows-11", "cvm", "ubuntu-hpc"), strings.HasPrefix(offer, "ubuntu-2"):
		i.generation = 2
	case strings.HasPrefix(offer, "windowsserver"), offer == "ubuntuserver", offer == "centos", strings.HasPrefix(offer, "0001-com-ubuntu-server"), offer == "debian-11", offer == "debian-12",
		offer == "windows-10", offer == "rhel" && strings.HasSuffix(sku, "-lvm"):
		i.generation = 1
	}
	return i
}

var imageFit = engine.Rule{
	ID: "image-generation", Severity: diag.Warning, Code: "BadRequest",
	Summary: "An image or system disk has the generation, processor and disk controller that the size boots. Trusted launch and confidential machines need generation 2, " +
		"and an image that is made for them needs such a machine.",
	Types: view.MachineTypes,
	Resource: func(p *engine.Pass, r *engine.Resource) {
		m := view.MachineOf(r)
		i, security := imageOf(m), m.Profile.Get("securityProfile", "securityType")
		switch boots := m.Class.Generation(); {
		case i.x64 && m.Class.IsArm():
			p.Report(i.at, "%v has the Arm size %v, but the image %s is for x64; choose an arm64 image, or another size", m, m.Size, i.at.Brief())
		case i.arm && m.Class.Family != "" && !m.Class.IsArm():
			p.Report(i.at, `%v has the x64 size %v, but the image %s is for Arm; choose an x64 image, or a size with a "p"`, m, m.Size, i.at.Brief())
		case i.generation != 0 && boots != 0 && i.generation != boots:
			p.Report(i.at, "%v has the size %v, which boots only generation %d, but the image %s is of generation %d; choose another image or size", m, m.Size, boots, i.at.Brief(), i.generation)
		case i.generation == 1 && security.Is("TrustedLaunch", "ConfidentialVM"):
			p.Report(i.at, "%v has the security type %v, but the image %s is of generation 1; choose its generation 2 SKU", m, security, i.at.Brief())
		case i.security.Is("TrustedLaunch", "ConfidentialVM") && security.IsNot(i.security.Lower()):
			p.Report(i.at, "%v boots %s, which is for %v only; set securityProfile.securityType to that", m, i.at.Brief(), i.security)
		case i.scsi && m.Class.NeedsNVMe():
			p.Report(i.at, `%v has the size %v, which boots only from NVMe, but the image %s does not; use a gallery image with the feature DiskControllerTypes "SCSI, NVMe"`, m, m.Size, i.at.Brief())
		}
	},
}

var ephemeralRoom = engine.Rule{
	ID: "disk-ephemeral-size", Severity: diag.Warning, Code: "NotSupported",
	Summary: "An ephemeral disk fits into the cache, temporary disk or NVMe disk of the size.",
	Types:   view.MachineTypes,
	Resource: func(p *engine.Pass, r *engine.Resource) {
		m := view.MachineOf(r)
		if len(m.Disks) == 0 || !m.Disks[0].Ephemeral() {
			return
		}
		disk := m.Disks[0].Body
		placement, at := disk.Get("diffDiskSettings", "placement"), disk.Get("diskSizeGB")
		gib, _ := at.Number()
		if at.Empty() {
			gib = imageSize(m.Storage.Get("imageReference"))
		}
		room, storage := roomAt(m.Class.Local(), placement)
		if room > 0 && m.Profile.Get("securityProfile", "securityType").Is("TrustedLaunch", "ConfidentialVM") {
			room-- // The state of the TPM takes 1 GiB.
		}
		switch {
		case room == 0:
			p.Report(disk.Get("diffDiskSettings"), `%v has an ephemeral disk, but the size %v has no %s to hold it; change the placement, or choose a size with a "d", like Standard_D2ds_v5`, m, m.Size, storage)
		case room > 0 && gib > int64(room):
			p.Report(at, "%v has an ephemeral disk of %d GiB, but the %s of the size %v holds %d; make the disk smaller, or the size larger", m, gib, storage, m.Size, room)
		}
	},
}

func roomAt(local vmsize.Local, placement engine.Field) (gib int, storage string) {
	switch {
	case placement.Is("CacheDisk"):
		return local.Cache, "cache"
	case placement.Is("ResourceDisk"):
		return local.Temp, "temporary disk"
	case placement.Is("NvmeDisk"):
		return local.NVMe, "NVMe disk"
	}
	return local.Largest(), "local storage"
}

var sizeUnknown = engine.Rule{
	ID: "size-unknown", Severity: diag.Warning, Code: "InvalidParameter",
	Summary: "A size is one that Azure offers. Only the series up to version 5 are taken to be complete.",
	Types:   view.MachineTypes,
	Resource: func(p *engine.Pass, r *engine.Resource) {
		m := view.MachineOf(r)
		// A scale set that mixes sizes has the SKU "Mix".
		if s := m.Class; m.Size.Lower() != "" && !m.Size.Is("Mix") && !s.Listed && s.Retired() == "" && (s.Family == "" || s.In("a", "b", "d", "ds", "e", "f") && s.Version <= 5) {
			p.Report(m.Size, "%v has the size %v, which Azure does not offer; write one in full, like Standard_D2s_v5", m, m.Size)
		}
	},
}

var retiredSize = engine.Rule{
	ID: "retired-size", Severity: diag.Warning, Code: "SkuNotAvailable",
	Summary: "A machine has no retired size. In a Go program it also has none of the series that are closed to new subscriptions: Av2, B, D to Dv3, Ev3, F to Fsv2, G, and L to Lsv2.",
	Types:   view.MachineTypes,
	Resource: func(p *engine.Pass, r *engine.Resource) {
		switch m := view.MachineOf(r); {
		case m.Class.Retired() != "":
			p.Report(m.Size, "%v has the size %v, which was retired on %s; choose a current series", m, m.Size, m.Class.Retired())
		case m.Class.IsRestricted() && m.Size.IsBuilt():
			p.Report(m.Size, "%v has the size %v, which new subscriptions cannot deploy since July 2026; choose a current one, like Standard_D2s_v5", m, m.Size)
		}
	},
}

var movedImage = engine.Rule{
	ID: "retired-image-offer", Severity: diag.Warning, Code: "PlatformImageNotFound",
	Summary: "A Go program takes Windows Server 2022 from the offer `windowsserver2022`, to which it moved on 2026-06-09.",
	Types:   view.MachineTypes,
	Resource: func(p *engine.Pass, r *engine.Resource) {
		image := view.MachineOf(r).Storage.Get("imageReference")
		if at := image.Get("offer"); at.Is("WindowsServer") && image.Get("sku").HasPrefix("2022-") && at.IsBuilt() {
			p.Report(at, `%v takes Windows Server 2022 from the offer "WindowsServer", which it left on 2026-06-09; `+
				"use compute.WindowsServer2022Datacenter for a new machine, and keep the offer for one that exists", r)
		}
	},
}

var imageSettings = row.Table{
	ID: "image-reference", Summary: "An image reference is complete, and a machine has a plan if, and only if, its image is sold with one.",
	On: profiles, Source: row.Unconfirmed,
	Rows: func() []row.Row {
		reference, plan := at("storageProfile.imageReference"), row.Root().At("plan")
		publisher := reference.At("publisher")
		sold := publisher.Is("paloaltonetworks", "fortinet", "checkpoint", "cisco", "f5-networks", "barracudanetworks", "bitnami", "kinvolk", "resf",
			"erockyenterprisesoftwarefoundation*", "center-for-internet-security-inc", "kali-linux", "procomputers", "tenable", "citrix", "sophos",
			"juniper-networks", "infoblox", "nvidia", "openvpn", "netgate", "zscaler*", "cognosys", "ntegralinc*")
		return []row.Row{
			{If: sold, Then: plan.Given(), Fix: "give the plan the image's publisher, its offer as the product, and its SKU as the name", Warn: true, Source: "https://github.com/mspnp/template-building-blocks/issues/350"},
			{If: publisher.Is("MicrosoftWindowsServer", "MicrosoftWindowsDesktop", "MicrosoftSQLServer", "Debian").Or(reference.At("offer").Is("0001-com-ubuntu-server-*", "UbuntuServer", "ubuntu-2*")), Then: plan.At("name").Absent()},
			{Then: plan.At("publisher").Equals(publisher).And(plan.At("product").Equals(reference.At("offer")))},
			{If: publisher.Given(), Then: reference.At("offer").Given().And(reference.At("sku").Given(), reference.At("version").Given())},
			{If: reference.At("id").Given(), Then: publisher.Absent()},
			{If: reference.At("version").IsNot("latest").And(reference.At("version").Matches(`\d.*`, "a number", "1.0.0", "x")), Then: reference.At("version").Matches(`(?i)latest|\d+\.\d+\.\d+(\.\d+)?`, `"latest" or MAJOR.MINOR.BUILD`, "1.0.0", "1.0"), Source: row.Definitions},
			{If: publisher.Is("Canonical").And(reference.At("offer").Is("UbuntuServer")), Then: reference.At("sku").NoneOf("2*"), Fix: `use the offer of that release, such as "ubuntu-24_04-lts" with the SKU "server"`},
		}
	},
}

var retiredImage = row.Table{
	ID: "retired-image", Summary: "A machine's image is of a system that still gets updates, since others leave the marketplace.",
	On: profiles, Source: row.Unconfirmed,
	Rows: func() []row.Row {
		reference := at("storageProfile.imageReference")
		publisher, offer, sku := reference.At("publisher"), reference.At("offer"), reference.At("sku")
		const why = "that system is out of support"
		return []row.Row{
			{If: offer.Is("UbuntuServer").And(sku.Is("1*")), Why: why, Fix: `use the offer "ubuntu-24_04-lts" with the SKU "server"`},
			{If: publisher.Is("OpenLogic", "CoreOS", "credativ"), Why: why, Fix: "use a current system, such as AlmaLinux, Flatcar or Debian"},
			{If: offer.Is("WindowsServer").And(sku.Is("2008*", "2012*")), Why: why, Fix: "use Windows Server 2025"},
		}
	},
}
