package expand

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A findingCase has one finding. says is the part of the finding that names the
// culprit or the fix.
type findingCase struct{ name, template, parameters, rule, says string }

func repeated(count int, format string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, ", ")
}

// refusals are the errors that the engine refuses too.
func refusals() []findingCase {
	const each = "[concat('a', copyIndex())]"
	typedParameter := func(definition, value string) string {
		return wrap(`languageVersion: "2.0", resources: {}, definitions: {t: ` + definition + `}, parameters: {p: {"$ref": "#/definitions/t", defaultValue: ` + value + `}}`)
	}
	return []findingCase{
		{"no contentVersion", `{"$schema": "https://x/2019-04-01/deploymentTemplate.json#", resources: []}`, "", RuleStructure, `lacks "contentVersion"`},
		{"no apiVersion", wrap(list(`{type: "A.B/c", name: "a"}`)), "", RuleStructure, `A.B/c/a: the resource lacks "apiVersion"`},
		{"a condition that is text", wrap(list(thing("a", `condition: "true"`))), "", RuleStructure, `condition is "true"; give a value of type bool`},
		{"a tag that is an object", wrap(list(thing("a", `tags: {t: {}}`))), "", RuleStructure, "tags.t: t is an object"},
		{"a group on a plain resource", wrap(list(thing("a", `resourceGroup: "g"`))), "", RuleStructure, "move the resource into a nested deployment"},
		{"existing without a language version", wrap(list(thing("a", `existing: true`))), "", RuleStructure, `add "languageVersion": "2.0"`},
		{"a misspelt type", wrap(`parameters: {p: {type: "strng", defaultValue: ""}}`), "", RuleStructure, `did you mean "string"?`},
		{"a key of the template", wrap(`varaibles: {}`), "", ruleUnknownKey, `did you mean "variables"?`},
		{"a required key of the template", `{"$schema": "https://x/2019-04-01/deploymentTemplate.json#", contentVersion: "1.0.0.0", resorces: []}`, "", ruleUnknownKey, `did you mean "resources"?`},
		{"a key of a resource", wrap(list(thing("a", `dependOn: []`))), "", ruleUnknownKey, `did you mean "dependsOn"?`},
		{"a key of a sku", wrap(list(thing("a", `sku: {name: "n", teir: "t"}`))), "", ruleUnknownKey, `did you mean "tier"?`},
		{"a computed key twice", wrap(list(thing("a", `properties: {k: 1, "[concat('k')]": 2}`))), "", ruleDuplicateKey, `the key "k" occurs twice`},
		{"bad syntax under a false condition", wrap(list(thing("a", `condition: false, properties: {x: "[concat(]"}`))), "", ruleSyntax, "properties.x"},
		{"an index out of range, once for a loop", wrap(`variables: {v: [1]}, ` + list(thing(each, `copy: {name: "l", count: 9}, tags: {t: "[variables('v')[copyIndex()]]"}`))), "", ruleEvaluation, "A.B/c/a1: tags.t: in [variables('v')[copyIndex()]]"},
		{"an index out of range in any context", wrap(output("createArray(resourceGroup().location)[1]")), "", ruleEvaluation, "outputs.o.value[0]"},
		{"an argument of a user function", wrap(`functions: [{namespace: "my", members: {f: {parameters: [{name: "n", type: "int"}], output: {type: "int", value: 1}}}}], ` + output("my.f('x')")), "", ruleEvaluation, `the argument "n" of my.f() is "x"`},
		{"the result of a user function", wrap(`functions: [{namespace: "my", members: {f: {output: {type: "int", value: "x"}}}}], ` + output("my.f()")), "", ruleEvaluation, `the result of my.f() is "x"`},
		{"a bound that is written as text", wrap(`parameters: {p: {type: "int", defaultValue: 1, minValue: "2"}}`), "", ruleParameterValue, "below its minValue of 2"},
		{"a bound that is an expression", wrap(`parameters: {p: {type: "int", defaultValue: 1, minValue: "[add(0, 1)]"}}`), "", RuleStructure, "give a plain integer"},
		{"outer scope with symbolic names", wrap(`languageVersion: "2.0", resources: {d: ` + nested("d", "outer", wrap(list()), "") + `}`), "", ruleNestedDeployment, `use "inner"`},
		{"a misspelt parameter", wrap(`parameters: {count: {type: "int", defaultValue: 1}}, ` + output("parameters('cuont')")), "", ruleUndeclaredParam, `did you mean "count"?`},
		{"a value for no parameter", wrap(list()), `{extra: {value: 1}}`, ruleUndeclaredParam, `p.json:1: error: parameters: a value is given for the parameter "extra"`},
		{"inner scope and the parent's parameter", wrap(`parameters: {p: {type: "int", defaultValue: 1}}, ` + list(nested("d", "inner", wrap(output("parameters('p')")), ""))), "", ruleUndeclaredParam, "sees only its own declarations"},
		{"outer scope and its own variable", wrap(list(nested("d", "outer", wrap(`variables: {v: 1}, `+output("variables('v')")), ""))), "", ruleUndeclaredVariable, `{"scope": "inner"}`},
		{"a parameter read as a variable", wrap(`parameters: {p: {type: "int", defaultValue: 1}}, variables: {unused: "[variables('p')]"}`), "", ruleUndeclaredVariable, "write parameters('p')"},
		{"a cycle of variables", wrap(`variables: {a: "[variables('b')]", b: ["[variables('a')]"]}`), "", ruleValueCycle, "variables('a') -> variables('b') -> variables('a')"},
		{"reference in a variable", wrap(`variables: {v: "[reference('a')]"}, ` + list(thing("a"))), "", rulePlacement, `in the variable "v"`},
		{"list in tags", wrap(list(thing("a", `tags: {t: "[listKeys('A.B/c/b', '2020-01-01').k]"}`))), "", rulePlacement, "in a resource's tags"},
		{"reference in a default", wrap(`parameters: {p: {type: "object", defaultValue: "[reference('A.B/c/b', '2020-01-01')]"}}`), "", rulePlacement, `default of the parameter "p"`},
		{"reference of a reference", wrap(list(thing("a")) + ", " + output("reference(reference('a').id, '2020-01-01')")), "", rulePlacement, "itself read from a running deployment"},
		{"utcNow outside a default", wrap(output("utcNow()")), "", rulePlacement, "only in a parameter's default"},
		{"resourceGroup in a subscription", wrapFor("subscriptionDeployment", output("resourceGroup()")), "", rulePlacement, "deployment to a subscription"},
		{"copyIndex without a loop", wrap(list(thing(each))), "", ruleCopyIndex, `add "copy"`},
		{"copyIndex without a property loop's name", wrap(list(thing("a", `properties: {copy: [{name: "x", count: 1, input: "[copyIndex()]"}]}`))), "", ruleCopyIndex, "write copyIndex('x')"},
		{"a count of 801", wrap(list(thing(each, `copy: {name: "l", count: 801}`))), "", ruleCopyLoop, "is 801; keep it from 0 to 800"},
		{"a negative count in a property", wrap(list(thing("a", `properties: {copy: [{name: "x", count: -1, input: 1}]}`))), "", ruleCopyLoop, "is -1"},
		{"JSON text as a loop's item", wrap(list(thing("a", `properties: {copy: [{name: "x", count: 1, input: "[string(createArray('a'))]"}]}`))), "", ruleSyntax, "evaluates it once more"},
		{"a loop in a loop", wrap(`variables: {copy: [{name: "x", count: 1, input: {copy: [{name: "y", count: 1, input: 1}]}}]}`), "", ruleCopyLoop, `"y" is inside the loop "x"`},
		{"a loop of a child", wrap(list(thing("a", list(typed("d", "b", `copy: {name: "l", count: 1}`))))), "", ruleCopyLoop, "move it to the top level"},
		{"too few names", wrap(output("resourceId('A.B/c/d', 'x')")), "", ruleResourceID, "needs 2 names"},
		{"a slash in a name", wrap(output("resourceId('A.B/c/d', 'x/y')")), "", ruleResourceID, "only the type may hold a slash"},
		{"a group for a subscription", wrap(output("resourceId('g', 'h', 'A.B/c', 'x')")), "", ruleResourceID, `reads "g" as a subscription id`},
		{"a file without a value", wrap(`parameters: {p: {type: "int"}}`), `{}`, ruleParameterMissing, "add it to the parameters file"},
		{"a nested deployment without a value", wrap(list(nested("d", "inner", wrap(`parameters: {p: {type: "secureString"}}`), ""))), "", ruleParameterMissing, "deployments/d: properties.template.parameters.p"},
		{"a value of another type", wrap(`parameters: {p: {type: "int"}}`), `{p: {value: "1"}}`, ruleParameterValue, `p.json:1: error: parameters.p: the value of the parameter "p" is "1", of type string`},
		{"a default in another case", wrap(`parameters: {p: {type: "string", defaultValue: "a", allowedValues: ["A"]}}`), "", ruleParameterValue, `use one of ["A"]`},
		{"a default above its maximum", wrap(`parameters: {p: {type: "int", defaultValue: 4, maxValue: 3}}`), "", ruleParameterValue, "is 4, above its maxValue of 3"},
		{"a short default", wrap(`parameters: {p: {type: "string", defaultValue: "ab", minLength: 3}}`), "", ruleParameterValue, "has 2 characters, below its minLength of 3"},
		{"a missing property", typedParameter(`{type: "object", properties: {a: {type: "int"}, b: {type: "int", nullable: true}}}`, `{}`), "", ruleParameterValue, `lacks the property "a"`},
		{"a sealed object", typedParameter(`{type: "object", properties: {size: {type: "int", nullable: true}}, additionalProperties: false}`, `{sise: 1}`), "", ruleParameterValue, `did you mean "size"?`},
		{"an item of another type", typedParameter(`{type: "array", prefixItems: [{type: "bool"}], items: {type: "int"}}`, `[true, 1, "x"]`), "", ruleParameterValue, `at [2] is "x"`},
		{"a variant that does not exist", typedParameter(`{type: "object", discriminator: {propertyName: "k", mapping: {a: {type: "object", properties: {k: {type: "string", allowedValues: ["a"]}}}}}}`, `{k: "b"}`), "", ruleParameterValue, `has "b" as its "k"`},
		{"an output of another type", wrap(`outputs: {o: {type: "string", value: 1}}`), "", ruleOutputValue, `the output "o" is 1`},
		{"a child without its parent's name", wrap(list(typed("A.B/c/d", "x"))), "", ruleNameSegments, `"parent/child"`},
		{"an empty name", wrap(list(thing(""))), "", ruleNameSegments, "the name is empty"},
		{"the same name in another case", wrap(list(thing("a"), thing("A"))), "", ruleDuplicateResource, "A.B/c/A is defined twice, here and at t.json:1"},
		{"the same name in a loop", wrap(list(thing("a", `copy: {name: "l", count: 3}`))), "", ruleDuplicateResource, `by copies 0 and 1 of the loop "l"`},
		{"a misspelt dependency", wrap(list(thing("network"), thing("b", `dependsOn: ["netwrok"]`))), "", ruleDependsOn, `did you mean "network"?`},
		{"an id of nothing", wrap(list(thing("b", `dependsOn: ["[resourceId('A.B/c', 'Gone')]"]`))), "", ruleDependsOn, `dependsOn[0]: dependsOn names "A.B/c/Gone"`},
		{"an id at another level", wrap(list(thing("a"), thing("b", `dependsOn: ["[subscriptionResourceId('A.B/c', 'a')]"]`))), "", ruleDependsOn, "the template's A.B/c/a is in"},
		{"a name where symbols are used", wrap(`languageVersion: "2.0", resources: {x: ` + thing("name") + `, y: ` + thing("b", `dependsOn: ["name"]`) + `}`), "", ruleDependsOn, `names "name"`},
		{"an outside resource without a version", wrap(output("reference(resourceId('A.B/c', 'old'))")), "", ruleReference, "an API version"},
		{"a name of two resources", wrap(list(thing("a"), typed("A.B/z", "a")) + ", " + output("reference('a')")), "", ruleAmbiguous, "both A.B/c/a and A.B/z/a"},
		{"a cycle through reference", wrap(list(thing("a", `dependsOn: ["b"]`), thing("b", `properties: {x: "[reference('a').x]"}`))), "", ruleDependencyCycle, "A.B/c/a -> A.B/c/b -> A.B/c/a"},
		{"a loop that waits for itself", wrap(list(thing(each, `copy: {name: "l", count: 1}, dependsOn: ["l"]`))), "", ruleDependencyCycle, "A.B/c/a0 depends on itself"},
		{"a child that does not wait", wrap(list(thing("a", list(typed("d", "b"))))), "", ruleNestedChild, "add the parent to dependsOn"},
		{"a long deployment name", wrap(list(nested("[concat('"+strings.Repeat("x", 52)+"', uniqueString(resourceGroup().id))]", "inner", wrap(list()), ""))), "", ruleDeploymentName, "has 65 characters"},
		{"a space in a deployment name", wrap(list(nested("a b", "inner", wrap(list()), ""))), "", ruleDeploymentName, `"a b"`},
		{"a location for a group", wrap(list(nested("d", "inner", wrap(list()), "", `location: "x"`))), "", ruleNestedDeployment, `cannot have a "location"`},
		{"no location for a subscription", wrapFor("subscriptionDeployment", list(nested("d", "inner", wrap(list()), ""))), "", ruleNestedDeployment, `needs a "location"`},
		{"801 resources, most skipped", wrap(list(thing(each, `copy: {name: "l", count: 800}, condition: false`), thing("b"))), "", ruleLimitResources, "801 resources, and Azure allows 800"},
		{"257 parameters", wrap(`parameters: {` + repeated(257, `p%d: {type: "int", defaultValue: 1}`) + `}`), "", ruleLimitParameters, "allows 256"},
		{"513 variables", wrap(`variables: {` + repeated(513, `v%d: 1`) + `}`), "", ruleLimitVariables, "allows 512"},
		{"65 outputs", wrap(`outputs: {` + repeated(65, `o%d: {type: "int", value: 1}`) + `}`), "", ruleLimitOutputs, "allows 64"},
		{"a long expression", wrap(`variables: {v: "[concat('` + strings.Repeat("x", 82000) + `')]"}`), "", ruleLimitExpression, "variables.v: the expression has 82012 characters"},
		{"a long result", wrap(`variables: {v: "` + strings.Repeat("x", 70000) + `", w: "[concat(variables('v'), variables('v'))]"}`), "", ruleLimitExpression, "more than 131072 characters"},
	}
}

// sizeErrors are those that Azure refuses and its offline engine does not.
func sizeErrors() []findingCase {
	text := `variables: {v: "` + strings.Repeat("x", 100_000) + `"}, `
	return []findingCase{
		{"4 MB", wrap(text + list(thing("small"), thing("[concat('a', copyIndex())]", `copy: {name: "l", count: 42}, properties: {x: "[variables('v')]"}`))), "", ruleLimitSize, "with its copies takes 42"},
		{"1 MB", wrap(text + list(thing("a", `properties: {copy: [{name: "x", count: 11, input: "[variables('v')]"}]}`))), "", ruleLimitResourceSize, "A.B/c/a: the resource takes 110"},
	}
}

func checkFindings(t *testing.T, severity string, tests []findingCase) {
	t.Helper()
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			d := Expand(input(t, tt.template, tt.parameters))
			if diff := cmp.Diff([]string{severity + " " + tt.rule}, rulesOf(d)); diff != "" {
				t.Fatalf("rules mismatch (-want +got):\n%s\n%s", diff, strings.Join(findings(d), "\n"))
			}
			if got := d.Findings[0]; !strings.Contains(got.String(), tt.says) || got.Line == 0 {
				t.Errorf("the finding is\n%v\nwant a line, and %s", got, tt.says)
			}
		})
	}
}

func TestErrors(t *testing.T) { checkFindings(t, "error", slices.Concat(refusals(), sizeErrors())) }

// The engine accepts these, since only a running deployment shows the conflict
// (https://github.com/Azure/bicep/issues/10816).
func TestADeploymentCannotReplaceOneAroundIt(t *testing.T) {
	empty := wrap(list())
	twice := func(keys ...string) string {
		return wrap(list(nested("app", "inner", wrap(list(nested("middle", "inner", wrap(list(nested("APP", "inner", empty, "", keys...))), ""))), "")))
	}
	checkFindings(t, "error", []findingCase{
		{"two levels down", twice(), "", ruleDeploymentName, "rename one"},
		{"the outermost", wrap(list(nested("[deployment().name]", "inner", empty, ""))), "", ruleDeploymentName, "rename one"},
	})
	clean(t, input(t, twice(`resourceGroup: "other"`), ""))
	clean(t, input(t, wrap(list(nested("main", "inner", empty, ""))), "")) // The outermost name is only assumed.
}

func TestWarnings(t *testing.T) {
	const context = "may not hold in the real subscription"
	checkFindings(t, "warning", []findingCase{
		{"a part of the group's name", wrap(output("split(resourceGroup().name, '-')[1]")), "", ruleEvaluation, context},
		{"a tag of the group", wrap(output("resourceGroup().tags.owner")), "", ruleEvaluation, context},
		{"a negative count under a false condition", wrap(list(thing("a", `condition: false, properties: {copy: [{name: "x", count: -1, input: 1}]}`))), "", ruleCopyLoop, "is -1"},
		{"an empty name under a false condition", wrap(list(thing("", "condition: false"))), "", ruleNameSegments, "Azure may overlook this"},
		{"the location among allowed values", wrap(`parameters: {p: {type: "string", defaultValue: "[resourceGroup().location]", allowedValues: ["eastus"]}}`), "", ruleParameterValue, context},
		{"a dependency in a named group", wrap(list(thing("a"), thing("b", `dependsOn: ["[resourceId('prod', 'A.B/c', 'a')]"]`))), "", ruleDependsOn, context},
		{"an error under an unknown condition", wrap(`parameters: {on: {type: "bool"}}, ` + list(thing("a", `condition: "[parameters('on')]", properties: {x: "[div(1, 0)]"}`))), "", ruleEvaluation, "unless a condition"},
		{"an undeclared variable under a false condition", wrap(list(thing("a", `condition: false, properties: {x: "[variables('v')]"}`))), "", ruleUndeclaredVariable, "while the resource is not deployed"},
		{"a read that an unknown condition may leave out", wrap(`parameters: {on: {type: "bool"}}, ` + output("if(parameters('on'), reference('gone').x, null())")), "", ruleReference, `names "gone"`},
		{"a secret that the file lacks", wrap(`parameters: {p: {type: "secureString"}}`), `{}`, ruleParameterMissing, "supply the secret"},
		{"a repeated key", wrap(`variables: {v: 1, v: 2}`), "", ruleDuplicateKey, "only the last is used"},
		{"257 variables", wrap(`variables: {` + repeated(257, `v%d: 1`) + `}`), "", ruleLimitVariables, "documents a limit of 256"},
	})
}

func TestAGivenContextMakesAWarningAnError(t *testing.T) {
	in := input(t, wrap(output("split(resourceGroup().name, '-')[1]")), "")
	in.Context.Group = "plain"
	if diff := cmp.Diff([]string{"error " + ruleEvaluation}, rulesOf(Expand(in))); diff != "" {
		t.Errorf("rules mismatch (-want +got):\n%s", diff)
	}
}

func TestEveryErrorIsReportedOnceWithItsPosition(t *testing.T) {
	d := Expand(input(t, wrap(`
		variables: {size: "[parameters('size')]"},
		`+list(thing("a", `
			dependsOn: ["gone"],
			properties: {x: "[add(variables('size'), 1)]", list: [1,
				"[copyIndex()]"]}`))), ""))
	want := []string{
		`t.json:2: error: variables.size: the parameter "size" is not declared; declare it under "parameters" [undeclared-parameter]`,
		`t.json:4: error: A.B/c/a: dependsOn[0]: dependsOn names "gone", which the template does not declare; declare the resource, or remove the entry: a resource that exists already needs none [depends-on-undefined]`,
		`t.json:6: error: A.B/c/a: properties.list[1]: copyIndex() is used outside a loop; add "copy" with a name and a count, or remove the call [copy-index]`,
	}
	if diff := cmp.Diff(want, findings(d)); diff != "" {
		t.Errorf("findings mismatch (-want +got):\n%s", diff)
	}
}

func TestEveryRuleIsListedAndTested(t *testing.T) {
	tested := []string{ruleLimitExpansion}
	for _, tt := range slices.Concat(refusals(), sizeErrors()) {
		tested = append(tested, tt.rule)
	}
	var listed []string
	for _, rule := range Rules() {
		listed = append(listed, rule.ID)
	}
	slices.Sort(tested)
	slices.Sort(listed)
	if diff := cmp.Diff(slices.Compact(tested), listed); diff != "" {
		t.Errorf("rules mismatch (-tested +listed):\n%s", diff)
	}
}
