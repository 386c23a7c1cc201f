// Package network checks virtual networks and the network services.
package network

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
		{Name: "Networks and subnets", Rules: engine.Rules(
			&prefixInvalid, &prefixHostBits, &prefixReserved, &addressSpaceOverlap,
			&subnetOutside, &subnetOverlap, &subnetSize, &subnetFull, &subnetDedicated, &subnetDedicatedSize, &subnetAttachment, &subnetDelegated,
			&peeringOverlap, &peeringDuplicate, &peeringGateway,
		)},
		{Name: "Addresses and interfaces", Rules: engine.Rules(
			&addressInvalid, &addressOutside, &addressReserved, &addressDuplicate, &primaryMissing, &networksMixed, &interfaceInUse, &interfaceIncomplete,
			&publicDynamic, &publicLabel, &publicLabelDuplicate, &publicInUse, &publicSKU, &idleTimeout, &retiredPublicIP, &retiredOutbound,
		)},
		{Name: "Security rules and routes", Rules: engine.Rules(
			&securityPriority, &securityConflict, &securityPort, &securityAddress, &securityFields, &routeNextHop, &routeConflict,
		)},
		{Name: "Load balancers", Rules: engine.Rules(
			&balancerFrontend, &balancerPort, &balancerFrontendClash, &balancerBackendClash, &natRuleInUse, &balancerProbe, &balancerSNAT, &balancerOutbound,
			&poolMember, &probeInactive, &retiredBalancer,
		)},
		{Name: "Gateways and private DNS", Rules: engine.Rules(
			&natAddresses, &natNetworks, &gatewayDuplicate, &gatewayActive, &zoneName, &zoneRegistration, &zoneLinkDuplicate, &retiredGateway,
		)},
		{Name: "Network settings", Rules: engine.Rules(&serviceTraffic, &serviceRoute)},
		{Name: "Private link", Rules: engine.Rules(&endpointGroup, &endpointZone, &linkServicePool)},
	}...)
}

// Tables returns what the tests pack into tables.bin.
func Tables() []engine.Subject {
	return []engine.Subject{
		{Name: "Network settings", Rules: row.Rules(
			&virtualNetwork, &subnetSettings, &peeringSettings, &interfaceSettings,
			&publicSettings, &prefixSettings, &natSettings, &balancerSettings, &poolAddresses, &ruleSettings, &routeSettings, &flowLog, &partName,
		)},
		{Name: "Private link", Rules: row.Rules(&privateEndpoint, &linkService, &zoneGroup)},
	}
}
