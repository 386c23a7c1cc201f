package expand

import (
	"strings"
	"sync"
)

// A keyRole says how expansion treats a key of a resource.
type keyRole uint8

const (
	unknownKey keyRole = iota
	typeKey
	nameKey
	versionKey
	propertiesKey
	controlKey  // steers the deployment, and is no part of the body
	verbatimKey // is not evaluated
	stringKey   // must be a string
	objectKey   // must be an object
	otherKey
)

// resourceKeys lists the keys that Azure knows in a resource, by role.
var resourceKeys = [...]string{
	typeKey: "type", nameKey: "name", versionKey: "apiVersion", propertiesKey: "properties",
	controlKey:  "dependsOn condition copy resources existing",
	verbatimKey: "comments metadata @options",
	stringKey:   "location kind scope resourceGroup subscriptionId",
	objectKey:   "tags sku identity plan",
	otherKey:    "zones id managedBy managedByExtended extendedLocation scale placement import extension asserts",
}

// keyRoles has each key in its usual spelling and in lower case.
var keyRoles = sync.OnceValue(func() map[string]keyRole {
	roles := map[string]keyRole{}
	for role, keys := range resourceKeys {
		for key := range strings.FieldsSeq(keys) {
			roles[key], roles[strings.ToLower(key)] = keyRole(role), keyRole(role)
		}
	}
	return roles
})

func roleOf(key string) keyRole {
	// Nearly every resource has the first few, and comparing is faster than hashing.
	for role := typeKey; role <= propertiesKey; role++ {
		if key == resourceKeys[role] {
			return role
		}
	}
	if role, usual := keyRoles()[key]; usual {
		return role
	}
	return keyRoles()[strings.ToLower(key)]
}

// AcceptsKey reports whether Azure reads a key of a resource, if parent is empty,
// or a key of the resource's member parent. It refuses a template with any other
// key there, even one that the type's definition has, such as "etag".
func AcceptsKey(parent, key string) bool {
	switch strings.ToLower(parent) {
	case "":
		return roleOf(key) != unknownKey
	case "sku":
		return hasWord(skuKeys, key)
	case "plan":
		return hasWord(planKeys, key)
	default:
		return true
	}
}
