// Package keyvault checks key vaults, their keys and secrets, managed HSMs, and
// the vaults that other services rely on.
package keyvault

import (
	_ "embed"

	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
)

const (
	vaultType = "Microsoft.KeyVault/vaults"
	hsmType   = "Microsoft.KeyVault/managedHSMs"
	github    = "https://github.com/"
)

var at = row.At

//go:embed tables.bin
var packed string

// Subjects returns the rules of this package.
func Subjects() []engine.Subject {
	return row.Unpack(packed,
		engine.Subject{Name: "Key Vault", Rules: engine.Rules(&customerKey)},
	)
}

// Tables returns what the tests pack into tables.bin.
func Tables() []engine.Subject {
	return []engine.Subject{
		{Name: "Key Vault", Rules: row.Rules(
			&machineVault, &vault, &firewall, &accessPolicies, &key, &rotation, &secret, &hsm, &encryptionVault, &parameterVault,
		)},
	}
}
