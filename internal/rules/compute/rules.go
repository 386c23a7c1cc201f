// Package compute checks machines, scale sets, disks and images.
package compute

import (
	_ "embed"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
)

var at = row.At

//go:embed tables.bin
var packed string

// Subjects returns the rules of this package.
func Subjects() []engine.Subject {
	return row.Unpack(packed, []engine.Subject{
		{Name: "Machines", Rules: engine.Rules(
			&adminName, &adminPassword, &loginMissing, &sshKeyPath, &sshKeyData, &customData, &computerName,
			&placementConflict, &availabilitySKU, &availabilityDomains, &spotInSet, &spotSettings,
			&extensionDuplicate, &bootDiagnostics, &scaleSetCapacity, &proximityZone,
		)},
		{Name: "Disks", Rules: engine.Rules(
			&diskLUN, &diskInUse, &diskSize, &diskCaching, &diskUltra, &diskMixed, &diskSource, &diskZone, &retiredDisks,
		)},
		{Name: "Sizes and images", Rules: engine.Rules(
			&sizePremium, &sizeDisks, &sizeNetwork, &imageDisk, &imageSystem, &imageFit, &ephemeralRoom, &sizeUnknown, &retiredSize, &movedImage,
		)},
	}...)
}

// Tables returns what the tests pack into tables.bin.
func Tables() []engine.Subject {
	return []engine.Subject{
		{Name: "Machine settings", Rules: row.Rules(
			&machineSettings, &systemSettings, &securitySettings, &sizeFeatures,
			&scaleSetSettings, &extensionSettings, &setExtension, &handlerSettings, &extensionOrder, &retiredExtension,
			&shutdown, &runCommand, &maintenance, &patchAssignment, &reservation, &hostGroup, &host,
		)},
		{Name: "Managed disks and images", Rules: row.Rules(
			&imageSettings, &retiredImage, &diskSharing, &diskSettings, &snapshot, &encryptionSet, &managedImage, &galleryImage, &galleryVersion,
		)},
	}
}
