package deploy

import (
	"github.com/armsmith-go/armsmith/deploy/internal/clusterfile"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/template"
)

// A ClusterFile describes an HDInsight cluster with the option names of
// Ansible's module azure_rm_hdinsightcluster. No fmt verb shows its secrets.
type ClusterFile struct {
	// Request is for [Client.PlanCluster] and [Client.ApplyCluster].
	Request ClusterRequest
	// Subscription and Cloud are the file's subscription_id and
	// cloud_environment, or empty. The caller creates a client for them.
	Subscription, Cloud string
	// Warnings are the findings in the file that are not errors.
	Warnings []template.Finding
}

// ReadClusterFile reads and checks a file of YAML or JSON, offline. Problems
// in it are a [*template.FindingsError]. A file that only updates or deletes a cluster
// can omit the settings that are needed to create one.
func ReadClusterFile(name string) (*ClusterFile, error) {
	data, err := jsontree.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return ParseClusterFile(name, data)
}

// ParseClusterFile is like [ReadClusterFile], but takes the file's content. The name
// is only used in messages.
func ParseClusterFile(name string, data []byte) (*ClusterFile, error) {
	file, warnings, err := clusterfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return &ClusterFile{
		Subscription: file.Subscription, Cloud: string(file.Cloud), Warnings: warnings,
		Request: ClusterRequest{
			Group: file.Group, Absent: file.Absent(), ReplaceTags: file.ReplacesTags(),
			fromFile: func() (string, *jsontree.Value) { return file.Name, file.Body() },
		},
	}, nil
}

// ClusterFileSchema returns the JSON Schema of a [ClusterFile].
func ClusterFileSchema() ([]byte, error) { return clusterfile.Schema(), nil }
