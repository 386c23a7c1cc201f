// Package redis checks Azure Cache for Redis, its Enterprise tiers, and Azure Managed Redis.
package redis

import (
	_ "embed"

	"github.com/armsmith-go/armsmith/internal/rules/clause"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
)

var at = row.At

//go:embed tables.bin
var packed string

// Own lists the functions that the packed tables call.
var Own = row.Own{&clause.NoHigher}

// Subjects returns the rules of this package.
func Subjects() []engine.Subject {
	return Own.Unpack(packed,
		engine.Subject{Name: "Redis", Rules: engine.Rules(&sharedSubnet)},
	)
}

// Tables returns what the tests pack into tables.bin.
func Tables() []engine.Subject {
	return []engine.Subject{
		{Name: "Redis", Rules: row.Rules(&firewall, &tier, &settings, &network, &patching, &access, &link, &cluster, &database, &retired)},
	}
}
