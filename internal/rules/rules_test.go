package rules

import (
	"strings"
	"testing"
)

func TestEachPackageNamesTheProvidersOfItsRules(t *testing.T) {
	for i := range packages {
		p := &packages[i]
		if p.providers == "" {
			continue
		}
		for _, subject := range p.subjects() {
			for _, rule := range subject.Rules {
				if rule.Types == nil {
					t.Errorf("%s is about every type, so its package must name no providers", rule.ID)
				}
				for _, resourceType := range rule.Types {
					if !p.covers(strings.ToLower(resourceType)) {
						t.Errorf("%s would not run on %s; add its provider to %q", rule.ID, resourceType, p.providers)
					}
				}
			}
		}
	}
}
