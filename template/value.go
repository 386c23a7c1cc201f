package template

import (
	"strings"

	"github.com/armsmith-go/armsmith/arm"
	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/partition"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

type buildSettings struct {
	// outermost is false for a module.
	outermost bool
	declared  []*model.Param
	// values holds the entries of the parameters file, of which the last wins.
	values       []jsontree.Member
	defaultGroup *expr.Node
	defaults     []resourceDefaults
	header       emit.Header
	problems     []Finding
	// limits are ARM's unless a test sets smaller ones.
	limits *partition.Limits
}

// Value gives a parameter its value in the parameters file. Build checks the
// template with it. If a parameter gets two values, the last one wins.
func Value[T any](param arm.Expr[T], value T) Option {
	return give(param, "value", model.NodeOf(value))
}

// SecretValue sets the value of a secret. The value is written only to the
// parameters file, which is then readable only by its owner.
func SecretValue(secret arm.Secret, value string) Option {
	return give(secret, "value", model.Text(value))
}

// VaultSecret has Azure fetch the value of a secret from a Key Vault, given by
// its full ID. An empty version means the latest. The vault must be enabled for
// template deployment.
func VaultSecret(secret arm.Secret, vaultID, name, version string) Option {
	if lower := strings.ToLower(vaultID); !strings.HasPrefix(lower, "/subscriptions/") || !strings.Contains(lower, "/providers/microsoft.keyvault/vaults/") || name == "" {
		return invalidOption(diag.Caller(), "template.VaultSecret needs the name of a secret and the full id of a vault, as in \"/subscriptions/…/resourceGroups/…/providers/Microsoft.KeyVault/vaults/…\"; it got %q and %q", name, vaultID)
	}
	return give(secret, "reference", model.NodeOf(vaultReference(vaultID, name, version)))
}

// Declare puts parameters into the template even if nothing uses them, as
// giving them a value does. Each is a result of [arm.Param] or [arm.SecretParam].
func Declare(params ...any) Option {
	options := make([]Option, len(params))
	for i, param := range params {
		options[i] = give(param, "", nil)
	}
	return func(s *settings) {
		for _, option := range options {
			option(s)
		}
	}
}

// give declares a parameter, with an entry in the parameters file unless content is nil.
func give(parameter any, key string, content *expr.Node) Option {
	origin, param := diag.Caller(), paramOf(parameter)
	if param == nil {
		return invalidOption(origin, "only a parameter can be declared or given a value; pass the result of arm.Param or arm.SecretParam itself")
	}
	var entry *jsontree.Value
	if content != nil {
		value, constant := model.Literal(content)
		if !constant {
			return invalidOption(origin, "the value of parameter %q must be a constant in valid UTF-8, because ARM evaluates nothing in a parameters file; for an expression use arm.DefaultExpr", param.Name)
		}
		value.Origin = origin
		entry = &jsontree.Value{Kind: jsontree.Object, Origin: origin, Members: []jsontree.Member{{Key: key, Value: value}}}
	}
	return func(s *settings) {
		s.declared = append(s.declared, param)
		if entry != nil {
			s.values = append(s.values, jsontree.Member{Key: param.Name, Value: entry})
		}
	}
}

func invalidOption(origin *diag.Origin, format string, args ...any) Option {
	finding := diag.Errorf(model.RuleArgument, origin, format, args...)
	return func(s *settings) { s.problems = append(s.problems, finding) }
}

// DefaultGroup deploys every resource that names no resource group to this one,
// and makes [arm.GroupID] and similar functions refer to it. The template is
// then deployed at subscription scope.
//
//	group := arm.NewGroup("hpc", "westeurope")
//	t := template.New(template.DefaultGroup(group.Name()))
func DefaultGroup[S arm.String](name S) Option {
	n := model.NodeOf(name)
	if n.Op == expr.String && n.Text == "" {
		return invalidOption(diag.Caller(), "template.DefaultGroup was given an empty string; leave the option out to deploy to a group of the deployer's choice")
	}
	return func(s *settings) { s.defaultGroup = n }
}

// overlay returns the entries of a parameters file with later ones in place of
// earlier ones, both as an object and under their names in lower case.
func overlay(lists ...[]jsontree.Member) (*jsontree.Value, map[string]*jsontree.Value) {
	object, byName := jsontree.NewObject(), map[string]*jsontree.Value{}
	for _, list := range lists {
		for _, entry := range list {
			name := strings.ToLower(entry.Key)
			if byName[name] == nil {
				object.Members = append(object.Members, entry)
			}
			byName[name] = entry.Value
		}
	}
	for i, entry := range object.Members {
		object.Members[i].Value = byName[strings.ToLower(entry.Key)]
	}
	return object, byName
}
