package clusterfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/internal/syntax/yamltree"
)

const (
	head   = "resource_group: rg\nname: etl\n"
	subnet = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/net/subnets/nodes"
	full   = head + `state: Present
location: East US
cluster_version: 5.1
os_type: Linux
tier: STANDARD
append_tags: "no"
tags: {n: 010, on: true}
cluster_definition: {kind: Kafka, component_version: {Kafka: 3.2}, gateway_rest_username: admin, gateway_rest_password: 0123}
compute_profile_roles:
- name: WorkerNode
  target_instance_count: "4"
  hardware_profile: {vm_size: Standard_E8_v3}
  disks_per_node: 2
  subnet_id: ` + subnet + `
  linux_profile: {username: ops, public_keys: ["ssh-rsa AAAA\n"]}
storage_accounts:
- {name: lake.dfs.core.windows.net, is_default: Yes, file_system: root, resource_id: /lake, msi_resource_id: /reader}
`
)

func TestEveryOptionReachesTheBody(t *testing.T) {
	const want = `{"location":"East US","tags":{"n":"010","on":"true"},"identity":{"type":"UserAssigned","userAssignedIdentities":{"/reader":{}}},` +
		`"properties":{"clusterVersion":"5.1","osType":"Linux","tier":"Standard","clusterDefinition":{"kind":"kafka","componentVersion":{"Kafka":"3.2"},` +
		`"configurations":{"gateway":{"restAuthCredential.isEnabled":"true","restAuthCredential.username":"admin","restAuthCredential.password":"0123"}}},` +
		`"computeProfile":{"roles":[{"name":"workernode","targetInstanceCount":4,"hardwareProfile":{"vmSize":"Standard_E8_v3"},` +
		`"osProfile":{"linuxOperatingSystemProfile":{"username":"ops","sshProfile":{"publicKeys":[{"certificateData":"ssh-rsa AAAA"}]}}},` +
		`"dataDisksGroups":[{"disksPerNode":2}],"virtualNetworkProfile":{"id":"/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/net","subnet":"` + subnet + `"}}]},` +
		`"storageProfile":{"storageaccounts":[{"name":"lake.dfs.core.windows.net","isDefault":true,"fileSystem":"root","resourceId":"/lake","msiResourceId":"/reader"}]}}}`
	for name, content := range map[string]string{"plain": full, "from Windows": "\uFEFF" + strings.ReplaceAll(full, "\n", "\r\n")} {
		file, warnings, err := Parse("c.yaml", []byte(content))
		if err != nil || warnings != nil {
			t.Fatalf("%s: Parse() = %v, %v", name, warnings, err)
		}
		if diff := cmp.Diff(want, string(file.Body().Compact())); diff != "" {
			t.Errorf("%s: body mismatch (-want +got):\n%s", name, diff)
		}
		if !file.ReplacesTags() || file.Absent() {
			t.Errorf("%s: ReplacesTags() = %v and Absent() = %v, want true and false", name, file.ReplacesTags(), file.Absent())
		}
	}
}

func TestFindings(t *testing.T) {
	role := func(members string) string { return head + "compute_profile_roles: [{" + members + "}]" }
	account := func(members string) string { return head + "storage_accounts: [{is_default: true, " + members + "}]" }
	tests := []struct{ content, want string }{
		{"", "c.yaml: error: resource_group: is missing"},
		{"name: etl\nresource_group: rg.", `c.yaml:2: error: resource_group: "rg." cannot name a resource group`},
		{"- a", "error: must be an object, not a list"},
		{"resource_group: rg\nname: a_b", `c.yaml:2: error: name: "a_b" cannot name a cluster`},
		{head + "stat: absent", `c.yaml:3: error: stat: unknown field "stat"; did you mean "state"?`},
		{head + "state: gone", `"gone" is none of present, absent`},
		{head + "os_type: windows", `"windows" is none of linux`},
		{head + "append_tags: perhaps", "must be true or false"},
		{head + "tags: {a: 1, A: 2}", `is the same tag as "A"`},
		{head + `cluster_definition: {gateway_rest_password: "{{ S3cret }}"}`, "holds a {{ variable }}"},
		{head + "cluster_definition: {gateway_rest_password: [S3cret]}", "must be text, not a list"},
		{head + "secret: S3cret", "c.yaml:3: warning: secret: is ignored"},
		{head + "cluster_version: 3.6", `warning: cluster_version: Azure may refuse to create version "3.6"`},
		{head + "tier: premium", "warning: tier:"},
		{head + "cluster_definition: {kind: storm}", "warning: cluster_definition.kind:"},
		{role("vm_size: a"), "compute_profile_roles[0].name: is missing"},
		{role("name: edgenode}, {name: EdgeNode"), "is listed twice"},
		{role("name: edgenode, vm_size: a, hardware_profile: {vm_size: b}"), "keep one"},
		{role("name: edgenode, subnet_id: nodes"), "is not the ID of a subnet"},
		{role("name: workernode, disks_per_node: 0"), "give at least 1"},
		{role("name: workernode, target_instance_count: 2, min_instance_count: 3"), "from 0 to the target of 2"},
		{role("name: workernode, target_instance_count: many"), "must be a whole number"},
		{role("name: zookeepernode, target_instance_count: 1"), "warning: compute_profile_roles[0].target_instance_count: is 1, but a cluster has 3"},
		{role("name: workernode, target_instance_count: 2") + "\ncluster_definition: {kind: kafka}", "warning: compute_profile_roles[0].target_instance_count: is 2, and Azure may want"},
		{account("name: data"), "is no host name"},
		{account("name: 'https://data.blob.x/?sig=S3cret'"), "is no host name"},
		{account("name: a.dfs.x, container: c"), "give file_system"},
		{account("name: a.blob.x, file_system: c"), "give container"},
		{account("name: a.dfs.x, msi_resource_id: /id"), "resource_id: is missing"},
		{account("name: a.blob.x}, {name: b.blob.x, is_default: true"), "has 2 default accounts"},
		{head + "storage_accounts: [{name: a.blob.x}]", "has 0 default accounts"},
	}
	for _, tt := range tests {
		t.Run(tt.want, func(t *testing.T) {
			_, findings, err := Parse("c.yaml", []byte(tt.content))
			if refusal, ok := errors.AsType[*diag.FindingsError](err); ok {
				findings = refusal.Findings
			}
			got := (&diag.FindingsError{Findings: findings}).Error()
			if !strings.Contains(got, tt.want) || strings.Contains(got, "S3cret") || strings.Contains(tt.want, "warning") != (err == nil) {
				t.Errorf("Parse(%q) found:\n%s\nwant %q, and no secret", tt.content, got, tt.want)
			}
		})
	}
}

func TestJSONMayHaveComments(t *testing.T) {
	file, _, err := Parse("c.json", []byte("{\n\t// The old one.\n\t\"resource_group\": \"rg\", \"name\": \"etl\", \"state\": \"absent\",\n}"))
	if err != nil || !file.Absent() {
		t.Errorf("Parse() = %v, %v; want a cluster that is absent", file, err)
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.CompileString("cluster.json", string(Schema()))
	if err != nil {
		t.Fatal(err)
	}
	for content, valid := range map[string]bool{
		full: true, head: true, head + "auth_source: cli": true, head + "$schema: x": true,
		"name: etl": false, head + "stat: absent": false, head + "state: gone": false, head + "append_tags: perhaps": false,
		"resource_group: rg\nname: a_b":                                                      false,
		head + "compute_profile_roles: [{name: zookepernode}]":                               false,
		head + "compute_profile_roles: [{name: workernode, target_instance_count: several}]": false,
	} {
		tree, err := yamltree.Parse("c.yaml", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		var document any
		if err := json.NewDecoder(bytes.NewReader(tree.Compact())).Decode(&document); err != nil {
			t.Fatal(err)
		}
		_, _, readErr := Parse("c.yaml", []byte(content))
		if schemaErr := schema.Validate(document); (schemaErr == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%q: the schema says %v and the reader %v; want valid = %v", content, schemaErr, readErr, valid)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{full, head, `{"resource_group":"rg","name":"etl","compute_profile_roles":[null]}`, "a: &a [*a]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, _, err := Parse("c.yaml", data)
		if err != nil {
			return
		}
		if _, err := jsontree.Parse("body", file.Body().Compact()); err != nil {
			t.Errorf("the body of an accepted file is not JSON: %v", err)
		}
	})
}
