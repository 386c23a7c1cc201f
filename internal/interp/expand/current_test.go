package expand

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armsmith-go/armsmith/internal/azure/scope"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// The tests in this file cover what Azure accepts today and the engine of
// mid-2024 refuses, so their expectations are not compared with that engine.

// symbolic returns a template in languageVersion 2.0 with a nullable parameter "p".
func symbolic(resources string, sections ...string) string {
	return wrap(`languageVersion: "2.0", parameters: {p: {type: "string", nullable: true}}, resources: {` + resources + `}, ` + strings.Join(sections, ", "))
}

// https://github.com/Azure/bicep/issues/12204,
// https://github.com/Azure/bicep/issues/13937 and
// https://github.com/Azure/bicep/issues/15448.
func TestNothingOfASkippedResourceIsEvaluated(t *testing.T) {
	const fails = `"[split(parameters('p'), '/')[2]]"`
	for name, keys := range map[string]string{
		"a failing name":          `name: ` + fails,
		"an empty name":           `name: ""`,
		"a null name":             `name: "[parameters('p')]"`,
		"too many segments":       `name: "a/b"`,
		"the group":               `name: "a", existing: true, subscriptionId: ` + fails + `, resourceGroup: ` + fails,
		"the scope":               `name: "a", scope: ` + fails,
		"the location and tags":   `name: "a", location: ` + fails + `, tags: {a: ` + fails + `}, sku: "[1]"`,
		"a loop's count":          `name: "a", properties: {copy: [{name: "x", count: "[length(parameters('p'))]", input: 1}]}`,
		"dependsOn":               `name: "a", dependsOn: ["gone", ` + fails + `, "[parameters('p')]", "r"]`,
		"a reference":             `name: "a", properties: {x: "[reference('gone').x]"}`,
		"a misplaced reference()": `name: "[reference('other').x]"`,
	} {
		t.Run(name, func(t *testing.T) {
			with := func(condition string) Input {
				return input(t, symbolic(`r: {type: "A.B/c", apiVersion: "2020-01-01", condition: `+condition+`, `+keys+`}, other: `+thing("other")), "")
			}
			clean(t, with("false"))
			if got := rulesOf(Expand(with("true"))); len(got) == 0 || !strings.HasPrefix(got[0], "error") {
				t.Errorf("with a true condition the rules are %v, want an error", got)
			}
		})
	}
}

func TestASkippedResourceHidesNoErrorOfOthers(t *testing.T) {
	d := Expand(input(t, symbolic(`off: `+thing("[parameters('p').x]", "condition: false")+`, on: `+thing("on", `dependsOn: ["off", "gone"]`)), ""))
	if diff := cmp.Diff([]string{"error " + ruleDependsOn}, rulesOf(d)); diff != "" {
		t.Errorf("rules mismatch (-want +got):\n%s", diff)
	}
}

func TestWhatBicepEmitsToday(t *testing.T) {
	const extensions = `extensions: {graph: {name: "MicrosoftGraph", version: "1.0.0"}}`
	for name, template := range map[string]string{
		"a null kind":       symbolic(`r: ` + thing("a", `kind: "[parameters('p')]", location: "[null()]"`)),
		"this.exists()":     symbolic(`r: ` + thing("a", `properties: {x: "[if(not(empty(target('full'))), tryGet(target('full'), 'properties'), 1)]"}`)),
		"options":           symbolic(`r: ` + thing("a", `"@options": {onlyIfNotExists: [], waitUntil: ["[lambda('x', lambdaVariables('x').ready)]", "PT20S"]}`)),
		"roles and inputs":  symbolic(``, output("roleDefinitions('Reader').id", "externalInputs('a')", "deployer().objectId")),
		"an extension":      symbolic(`app: {extension: "graph", type: "Microsoft.Graph/applications@v1.0", properties: {uniqueName: "a"}}`, extensions, output("reference('app').appId", "extensions('graph').config")),
		"optional members":  symbolic(``, output("resourceGroup().managedBy", "uri(deployment().properties.templateLink.uri, 'a.json')", "environment().vmImageAliasDoc")),
		"an unread twin":    symbolic(`a: ` + thing("a", "existing: true") + `, b: ` + thing("a", "existing: true") + `, c: ` + thing("a")),
		"an unknown key":    wrap(`parameters: {id: {type: "string"}}, ` + list(nested("d", "outer", wrap(list(thing("a", `identity: {ids: {"[parameters('id')]": {}}}`))), ""))),
		"a key read sooner": wrap(list(nested("d", "outer", wrap(list(thing("a", `identity: {ids: {"[reference(resourceId('A.B/c', 'x'), '2020-01-01').id]": {}}}`))), ""))),
	} {
		t.Run(name, func(t *testing.T) { clean(t, input(t, template, "")) })
	}
}

func TestAnExistingResourceThatIsReadMustBeUnique(t *testing.T) {
	d := Expand(input(t, symbolic(`a: `+thing("a", "existing: true")+`, b: `+thing("a", "existing: true"), output("reference('a').x", "reference('b').x")), ""))
	if diff := cmp.Diff([]string{"error " + ruleDuplicateResource}, rulesOf(d)); diff != "" {
		t.Errorf("rules mismatch (-want +got):\n%s", diff)
	}
}

func TestAnExpressionEntryIsUnknown(t *testing.T) {
	d := clean(t, input(t, wrap(`parameters: {p: {type: "int", defaultValue: 1}}, `+output("parameters('p')")), `{p: {expression: "[externalInputs('a')]"}}`))
	if got := d.Outputs[0].Value.Items[0]; got.Kind != jsontree.Unknown {
		t.Errorf("the parameter is %s, want it unknown", got.Compact())
	}
}

func TestScopeOverridesTheSchema(t *testing.T) {
	in := input(t, wrap(list(thing("a", `location: "[deployment().location]"`))), "")
	in.Scope = new(scope.Subscription)
	d := clean(t, in)
	if got, want := d.Resources[0].ID, subscriptionID+"/providers/A.B/c/a"; got != want || d.Scope != scope.Subscription {
		t.Errorf("got %s at the scope of a %v, want %s", got, d.Scope, want)
	}
}

func TestNestedDeploymentsBetweenScopes(t *testing.T) {
	const corp, other = "/providers/Microsoft.Management/managementGroups/corp", "/subscriptions/" + otherGUID
	targets := []struct {
		keys, id string
		scope    scope.Scope
	}{
		{`location: "x", scope: "/"`, "", scope.Tenant},
		{`location: "x", scope: "Microsoft.Management/managementGroups/corp"`, corp, scope.ManagementGroup},
		{`location: "x", scope: "` + corp + `"`, corp, scope.ManagementGroup},
		{`location: "x", subscriptionId: "` + otherGUID + `"`, other, scope.Subscription},
		{`location: "x", scope: "` + other + `"`, other, scope.Subscription},
		{`subscriptionId: "` + otherGUID + `", resourceGroup: "g"`, other + "/resourceGroups/g", scope.ResourceGroup},
		{`scope: "` + other + `/resourceGroups/g"`, other + "/resourceGroups/g", scope.ResourceGroup},
	}
	for _, from := range scope.All() {
		for _, to := range targets {
			in := input(t, wrap(list(nested("d", "inner", wrap(list(thing("a"))), "", to.keys))), "")
			in.Scope = &from
			d := Expand(in)
			var want []string
			if from < scope.ManagementGroup && to.scope == scope.ManagementGroup {
				want = []string{"warning " + ruleNestedDeployment}
			}
			inner := d.Resources[0].Nested
			if !cmp.Equal(want, rulesOf(d)) || inner.Scope != to.scope || inner.Resources[0].ID != to.id+"/providers/A.B/c/a" {
				t.Errorf("from a %v with %s: got %s in a %v, and %v", from, to.keys, inner.Resources[0].ID, inner.Scope, findings(d))
			}
		}
	}
}

func TestExpansionStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d := ExpandContext(ctx, input(t, wrap(list(thing("[concat('a', copyIndex())]", `copy: {name: "l", count: 800}`))), ""))
	if got := findings(d); len(d.Resources) > 0 || len(got) != 1 || !strings.Contains(got[0], "interrupted") {
		t.Errorf("got %d resources and %v, want none and one error", len(d.Resources), got)
	}
}

func TestMaxResourcesRefusesALoopBeforeItIsUnrolled(t *testing.T) {
	in := input(t, wrap(list(thing("b"), thing("[concat('a', copyIndex())]", `copy: {name: "l", count: 10}`))), "")
	in.MaxResources = 11
	clean(t, in)
	in.MaxResources = 10
	if d := Expand(in); len(d.Resources) != 1 || !cmp.Equal(rulesOf(d), []string{"error " + ruleLimitResources}) {
		t.Errorf("got %d resources and %v, want 1 and an error", len(d.Resources), findings(d))
	}
}
