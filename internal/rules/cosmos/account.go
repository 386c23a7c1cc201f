package cosmos

import (
	"github.com/armsmith-go/armsmith/internal/rules/clause"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
)

const (
	accountType = "Microsoft.DocumentDB/databaseAccounts"

	docs      = "https://github.com/MicrosoftDocs/azure-databases-docs/blob/main/articles/cosmos-db/"
	limits    = docs + "concepts-limits.md"
	terraform = clause.Terraform + "cosmosdb_account"
)

// can is true if the account at the path has one of the capabilities.
func can(account row.Path, capabilities ...string) row.Cond {
	return account.At(".capabilities").Some(at("name").Is(capabilities...))
}

func isServerless(account row.Path) row.Cond {
	return can(account, "EnableServerless").Or(account.At(".capacityMode").Is("Serverless"))
}

var regions = row.Table{
	ID: "cosmos-regions", Summary: "The regions of a Cosmos DB account have failover priorities from 0 up, and allow its consistency level.",
	On: []string{accountType}, Source: row.Definitions,
	Rows: func() []row.Row {
		locations, level := at(".locations"), at(".consistencyPolicy.defaultConsistencyLevel")
		operations, seconds := at(".consistencyPolicy.maxStalenessPrefix"), at(".consistencyPolicy.maxIntervalInSeconds")
		bounded := level.Is("BoundedStaleness")
		return []row.Row{
			{If: locations.Present(), Then: locations.Count(1, row.Many), Source: row.Unconfirmed},
			{Then: locations.Distinct("failoverPriority")},
			{Each: ".locations[*]", Fix: "number the regions from 0, without gaps", Then: at("failoverPriority").Relates(indexInto, row.Outer().At(".locations"))},
			{Then: locations.Distinct("locationName"), Source: row.Unconfirmed},
			{If: bounded, Then: operations.Given().And(seconds.Given())},
			{If: bounded, Then: operations.AtLeast(10), Source: terraform},
			{If: bounded.And(locations.Count(2, row.Many)), Then: seconds.AtLeast(300).And(operations.AtLeast(100000)), Source: clause.TerraformIssues + "3551"},
			{If: at(".enableMultipleWriteLocations").On(), Then: level.IsNot("Strong"), Source: row.Unconfirmed},
			{If: isServerless(at("")), Then: locations.Count(0, 1), Source: limits},
			{If: isServerless(at("")), Then: at(".enableMultipleWriteLocations").Off(), Source: row.Unconfirmed},
		}
	},
}

var indexInto = row.Relation{
	Phrase: "less than the length of", Good: [2]any{0, []any{"x"}}, Bad: [2]any{1, []any{"x"}},
	Holds: func(priority, list engine.Field) (bool, bool) {
		n, known := priority.Number()
		return n < int64(list.Count()), known
	},
}

var features = row.Table{
	ID: "cosmos-features", Summary: "A Cosmos DB account has one API, and capabilities, keys and an identity that go together.",
	On: []string{accountType}, Source: row.Unconfirmed,
	Rows: func() []row.Row {
		self, identity := at(""), at(".defaultIdentity")
		const oneAPI = "keep the capabilities of one API"
		mongo := at("kind").Is("MongoDB")
		return []row.Row{
			{If: isServerless(self), Then: at(".enableFreeTier").Off()},
			{If: isServerless(self), Then: at(".enableBurstCapacity").Off().And(at(".enablePartitionMerge").Off())},
			{If: row.Since("2024-05-15").And(at(".capacityMode").Given()), Then: row.Not(can(self, "EnableServerless")), Fix: `use capacityMode alone`},
			{If: can(self, "EnableMongo*", "MongoDBv3.4", "mongoEnableDocLevelTTL"), Then: mongo},
			{If: mongo, Then: row.Not(can(self, "EnableCassandra", "EnableGremlin", "EnableTable", "EnableNoSQL*")), Fix: oneAPI},
			{If: can(self, "EnableCassandra"), Then: row.Not(can(self, "EnableGremlin", "EnableTable")), Fix: oneAPI},
			{If: can(self, "EnableGremlin"), Then: row.Not(can(self, "EnableTable")), Fix: oneAPI},
			{If: can(self, "MongoDBv3.4"), Then: can(self, "EnableMongo"), Warn: true, Source: terraform},
			{If: at(".apiProperties.serverVersion").Given(), Then: mongo, Warn: true, Source: row.Definitions},
			{Then: at(".keyVaultKeyUri").Matches(`(?i)https://[^/]+/keys/[^/]+/?`, "the address of a key without its version", "https://v/keys/a", "https://v/keys/a/1"), Warn: true, Source: terraform},
			{If: can(self, "EnableMongo16MBDocumentSupport"), Then: at(".keyVaultKeyUri").Absent()},
			{Then: identity.OneOf("FirstPartyIdentity", "SystemAssignedIdentity*", "UserAssignedIdentity=*"), Source: terraform},
			{If: identity.Is("SystemAssignedIdentity"), Then: at("identity.type").Is("SystemAssigned*"), Fix: "give it a system-assigned identity"},
			{If: identity.Is("UserAssignedIdentity=*"), Then: at("identity.type").Is("*UserAssigned"), Fix: "give it a user-assigned identity"},
			{Then: at(".capacity.totalThroughputLimit").AtLeast(-1), Source: terraform},
			clause.OldTLS(at(".minimalTlsVersion").Is("Tls", "Tls11")),
			{Each: ".capabilities[*]", Source: "https://github.com/hashicorp/terraform-provider-azurerm/pull/8533", Warn: true, Then: at("name").Spelt(
				"EnableServerless", "EnableCassandra", "EnableGremlin", "EnableTable", "EnableMongo", "EnableAggregationPipeline", "EnableNoSQLVectorSearch", "EnableNoSQLFullTextSearch",
				"EnableMongoRetryableWrites", "EnableMongoRoleBasedAccessControl", "DisableRateLimitingResponses", "DeleteAllItemsByPartitionKey")},
			{Each: ".capabilities[*]", Then: at("name").NoneOf("EnableMongoDB", "MongoDB", "EnableSql", "EnableNoSQL", "Enable*API", "EnableVectorSearch", "EnableFreeTier"), Why: "Cosmos DB has no such capability", Fix: `use one such as "EnableMongo" or "EnableNoSQLVectorSearch", or none for the NoSQL API`},
			{Each: ".locations[*]", If: at("isZoneRedundant").On(), Then: at("locationName").HasZones(), Fix: "use a region that has zones, or turn off isZoneRedundant"},
			{Each: ".cors[*]", Then: at("allowedOrigins").Given()},
			{If: at(".createMode").Is("Restore"), Then: at(".backupPolicy.type").OneOf("Continuous"), Warn: true, Source: terraform},
		}
	},
}

var backup = row.Table{
	ID: "cosmos-backup", Summary: "The backup policy of a Cosmos DB account has the settings of its type, within their ranges.",
	On: []string{accountType}, Source: terraform,
	Rows: func() []row.Row {
		mode, periodic := at(".backupPolicy.type"), at(".backupPolicy.periodicModeProperties")
		interval, retention := periodic.At("backupIntervalInMinutes"), periodic.At("backupRetentionIntervalInHours")
		return []row.Row{
			{If: mode.Is("Periodic"), Then: interval.Between(60, 1440).And(retention.AtMost(720))},
			{If: mode.Is("Periodic"), Then: retention.AtLeast(8), Warn: true},
			{If: mode.Is("Periodic"), Source: row.Unconfirmed, Then: retention.Relates(twiceTheInterval, interval)},
			{If: mode.Is("Continuous"), Then: periodic.Absent(), Warn: true},
			{If: mode.Is("Continuous"), Then: row.Not(can(at(""), "EnableCassandra")), Fix: "use periodic backups", Source: row.Unconfirmed},
			{If: at(".createMode").Is("Restore"), Then: at(".restoreParameters").Given()},
			{If: mode.Is("Continuous").And(at(".keyVaultKeyUri").Given()), Then: at(".defaultIdentity").Is("*AssignedIdentity*"), Fix: "make a managed identity the defaultIdentity", Source: row.Unconfirmed},
		}
	},
}

var twiceTheInterval = row.Relation{
	Phrase: "at least twice as long as", Good: [2]any{8, 240}, Bad: [2]any{8, 1440},
	Holds: func(retention, interval engine.Field) (bool, bool) {
		hours, knownHours := retention.Number()
		minutes, knownMinutes := interval.Number()
		return hours*60 >= 2*minutes, knownHours && knownMinutes
	},
}

var network = row.Table{
	ID: "cosmos-network", Summary: "The firewall of a Cosmos DB account lists public IPv4 ranges, and subnets with the service endpoint.",
	On: []string{accountType}, Source: row.Definitions,
	Rows: func() []row.Row {
		const addresses, subnets = ".ipRules[*]", ".virtualNetworkRules[*]"
		return []row.Row{
			{Each: addresses, Then: at("ipAddressOrRange").Like(row.PublicRange)},
			{Each: addresses, If: at("ipAddressOrRange").Matches(`.*:.*|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\..*`, "IPv6, or in 100.64.0.0/10", "100.64.0.1", "20.1.2.3"), Fix: "use a public IPv4 range outside 100.64.0.0/10"},
			{Each: subnets, Then: at("id").IDOf("Microsoft.Network/virtualNetworks/subnets")},
			{Each: subnets, If: at("ignoreMissingVNetServiceEndpoint").Off(), Then: clause.HasEndpoint(at("id"), "Microsoft.AzureCosmosDB"),
				Fix: `add the service endpoint "Microsoft.AzureCosmosDB" to the subnet`, Source: terraform},
		}
	},
}

var mongoCluster = row.Table{
	ID: "cosmos-mongo-cluster", Summary: "A MongoDB cluster uses only what its tier offers, and names its source if it is a replica or a restore.",
	On: []string{"Microsoft.DocumentDB/mongoClusters"}, Source: row.Unconfirmed,
	Rows: func() []row.Row {
		small, mode := at(".compute.tier").Is("Free", "M10", "M20", "M25"), at(".createMode")
		return []row.Row{
			{If: small, Then: at(".highAvailability.targetMode").OneOf("Disabled").And(at(".sharding.shardCount").AtMost(1))},
			{Then: at(".storage.sizeGb").OneOf(append(clause.Multiples(32, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024), "4095", "32767")...)},
			{If: row.Since("2024-07-01").And(mode.Default("Default").Is("Default")), Then: at(".compute.tier").Given().And(at(".storage.sizeGb").Given(), at(".sharding.shardCount").Given())},
			{If: mode.Is("Replica", "GeoReplica"), Then: at(".replicaParameters").Given()},
			{If: mode.Is("PointInTimeRestore"), Then: at(".restoreParameters").Given()},
		}
	},
}

var retiredAnalytics = row.Table{
	ID: "retired-cosmos-analytical-store", Summary: "The analytical store can no longer be turned on for a new account of the NoSQL API.",
	On: []string{accountType}, Source: "https://github.com/microsoft/Modernize-your-code-solution-accelerator/issues/433",
	Rows: func() []row.Row {
		return []row.Row{
			// An account that has it already keeps it, so this only warns.
			{If: at(".enableAnalyticalStorage").On().And(at("kind").IsNot("MongoDB"), row.Not(can(at(""), "EnableCassandra", "EnableGremlin"))), Why: "Azure refuses it for a new account", Fix: "turn it off, and mirror the data to Microsoft Fabric", Warn: true},
		}
	},
}

var mongoRole = row.Table{
	ID: "cosmos-mongo-role", Summary: "A MongoDB role or user belongs to an account that has role-based access, and is named `DATABASE.NAME`.",
	On: []string{accountType + "/mongodbRoleDefinitions", accountType + "/mongodbUserDefinitions"}, Source: row.Unconfirmed,
	Rows: func() []row.Row {
		return []row.Row{
			{Then: can(row.In(accountType), "EnableMongoRoleBasedAccessControl"), Fix: `give the account the capability "EnableMongoRoleBasedAccessControl"`},
			{Then: row.Name().StartsWith(at(".databaseName"), ".")},
		}
	},
}
