// Package rules finds what Azure's resource providers would refuse in expanded
// templates. It lists the rules. They are in a package for each subject below
// this one, and package engine runs them.
package rules

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules/ai"
	"github.com/armsmith-go/armsmith/internal/rules/aks"
	"github.com/armsmith-go/armsmith/internal/rules/apim"
	"github.com/armsmith-go/armsmith/internal/rules/appgateway"
	"github.com/armsmith-go/armsmith/internal/rules/compute"
	"github.com/armsmith-go/armsmith/internal/rules/container"
	"github.com/armsmith-go/armsmith/internal/rules/containerapp"
	"github.com/armsmith-go/armsmith/internal/rules/cosmos"
	"github.com/armsmith-go/armsmith/internal/rules/database"
	"github.com/armsmith-go/armsmith/internal/rules/dns"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/eventgrid"
	"github.com/armsmith-go/armsmith/internal/rules/firewall"
	"github.com/armsmith-go/armsmith/internal/rules/frontdoor"
	"github.com/armsmith-go/armsmith/internal/rules/general"
	"github.com/armsmith-go/armsmith/internal/rules/governance"
	"github.com/armsmith-go/armsmith/internal/rules/hdinsight"
	"github.com/armsmith-go/armsmith/internal/rules/keyvault"
	"github.com/armsmith-go/armsmith/internal/rules/messaging"
	"github.com/armsmith-go/armsmith/internal/rules/monitor"
	"github.com/armsmith-go/armsmith/internal/rules/names"
	"github.com/armsmith-go/armsmith/internal/rules/network"
	"github.com/armsmith-go/armsmith/internal/rules/redis"
	"github.com/armsmith-go/armsmith/internal/rules/references"
	"github.com/armsmith-go/armsmith/internal/rules/secrets"
	"github.com/armsmith-go/armsmith/internal/rules/shape"
	"github.com/armsmith-go/armsmith/internal/rules/storage"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/rules/vpn"
	"github.com/armsmith-go/armsmith/internal/rules/web"
)

// The ids of rules that other packages treat specially.
const (
	SecretExposed  = secrets.Exposed
	SecretInOutput = secrets.InOutput
)

// Check runs every rule on the stages of one deployment, given in their order.
// If the context ends, it returns early with what it has found.
func Check(ctx context.Context, stages []*expand.Deployment) []engine.Finding {
	types, _ := engine.Types(stages)
	return engine.Run(ctx, subjectsFor(types), stages)
}

// IsWeakPassword reports whether Azure refuses a machine's password on every system.
func IsWeakPassword(password string) bool { return compute.IsWeakPassword(password) }

// Subjects returns every built-in rule. The rules are shared, and must not be modified.
func Subjects() (all []engine.Subject) {
	for i := range packages {
		all = append(all, packages[i].subjects()...)
	}
	return all
}

// subjectsFor leaves out the packages that have no rule for any of the types.
func subjectsFor(types []string) (all []engine.Subject) {
	for i := range packages {
		if p := &packages[i]; p.providers == "" || slices.ContainsFunc(types, p.covers) {
			all = append(all, p.subjects()...)
		}
	}
	return all
}

// A rulePackage lists its rules when a template first has one of its resource providers.
type rulePackage struct {
	list func() []engine.Subject
	// providers lists namespaces without "Microsoft.", with spaces between them.
	// It is empty if a rule is about every type. A test checks it.
	providers string

	once   sync.Once
	listed []engine.Subject
}

func (p *rulePackage) subjects() []engine.Subject {
	p.once.Do(func() { p.listed = p.list() })
	return p.listed
}

// covers reports whether a type, in lower case, is of one of the package's providers.
func (p *rulePackage) covers(resourceType string) bool {
	return str.MatchAnyFold(p.providers, strings.TrimPrefix(resourceid.Namespace(resourceType), "microsoft."))
}

var packages = [...]rulePackage{
	{list: references.Subjects},
	{list: names.Subjects},
	{list: general.Subjects},
	{list: shape.Subjects},
	{list: secrets.Subjects},
	{list: network.Subjects, providers: "ApiManagement Compute Network"},
	{list: appgateway.Subjects, providers: "Network"},
	{list: firewall.Subjects, providers: "Network"},
	{list: vpn.Subjects, providers: "Network"},
	{list: dns.Subjects, providers: "Network"},
	{list: compute.Subjects, providers: "Compute DevTestLab Maintenance"},
	{list: storage.Subjects, providers: "KeyVault NetApp Network Storage"},
	{list: governance.Subjects},
	{list: database.Subjects, providers: "DBforMariaDB DBforMySQL DBforPostgreSQL Sql"},
	{list: cosmos.Subjects, providers: "Authorization DocumentDB"},
	{list: redis.Subjects, providers: "Cache"},
	{list: messaging.Subjects, providers: "EventHub ServiceBus"},
	{list: eventgrid.Subjects, providers: "EventGrid"},
	{list: hdinsight.Subjects, providers: "HDInsight"},
	{list: aks.Subjects, providers: "ContainerService"},
	{list: containerapp.Subjects, providers: "App"},
	{list: container.Subjects, providers: "ContainerInstance ContainerRegistry"},
	{list: web.Subjects, providers: "Web"},
	{list: keyvault.Subjects, providers: "Compute KeyVault Resources"},
	{list: monitor.Subjects},
	{list: ai.Subjects, providers: "CognitiveServices Search"},
	{list: apim.Subjects, providers: "ApiManagement"},
	{list: frontdoor.Subjects, providers: "Cdn Network"},
}
