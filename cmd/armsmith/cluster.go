package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/cluster/container"
	"github.com/armsmith-go/armsmith/cluster/container/apimodel"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

type clusterFlags struct {
	dir, location        string
	caCertificate, caKey string
	generate             container.Options
	write                container.WriteOptions
}

func newClusterCommand() *cobra.Command {
	var f clusterFlags
	cmd := &cobra.Command{
		Use:   "cluster APIMODEL [-o DIR]",
		Short: "Generate a Kubernetes, Swarm or DC/OS cluster from an acs-engine API model",
		Long: `Generate a Kubernetes, Swarm Mode, Swarm or DC/OS cluster from an API model of
acs-engine or aks-engine. It uses no network.

DIR gets the template, its parameters, the completed apimodel.json and, for
Kubernetes, certificates and kubeconfigs. Keep apimodel.json: it holds the
cluster's keys, and generates the same files again. A second run into the same
folder reuses the keys that it finds there. An apimodel.json that you wrote
yourself is never overwritten.`,
		Example: `  armsmith cluster kubernetes.json -o out
  armsmith cluster kubernetes.json -o out --location westeurope
  armsmith cluster kubernetes.json --ca-certificate ca.crt --ca-key ca.key`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.dir, "output", "o", "", "the `folder` to write to (default _output/<dnsPrefix>)")
	flags.StringVar(&f.location, "location", "", "the `region`, in place of the model's")
	flags.StringVar(&f.caCertificate, "ca-certificate", "", "a PEM `file` with the certificate authority to use")
	flags.StringVar(&f.caKey, "ca-key", "", "a PEM `file` with that authority's private key")
	flags.BoolVar(&f.generate.Classic, "classic", false, "add the parameter and outputs of Azure Container Service")
	flags.BoolVar(&f.write.ParametersOnly, "parameters-only", false, "leave out the template")
	flags.BoolVar(&f.write.Compact, "compact", false, "write the template and parameters without white space")
	flags.BoolVar(&f.write.ReplaceKeys, "replace-keys", false, "overwrite different keys that the folder already holds")
	cmd.MarkFlagsRequiredTogether("ca-certificate", "ca-key")
	return cmd
}

func (f *clusterFlags) run(cmd *cobra.Command, file string) error {
	model, err := f.load(file)
	if err != nil {
		return err
	}
	dir := f.dir
	if dir == "" {
		dir = filepath.Join("_output", filepath.Base(model.DNSPrefix()))
	}
	if err := keepInputs(dir, file, f.caCertificate, f.caKey); err != nil {
		return err
	}
	model, reused := container.ReuseKeys(model, dir)
	cluster, err := container.Generate(model, f.generate)
	if err != nil {
		return err
	}

	ignoreInterrupts(cmd.Context())
	result, err := cluster.WriteDir(dir, f.write)
	if errors.Is(err, container.ErrKeysExist) {
		return fmt.Errorf("%w; choose another folder, or pass --replace-keys", err)
	} else if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	if reused {
		fmt.Fprintf(stderr, "reused the keys in %s\n", filepath.Join(dir, "apimodel.json"))
	}
	printWritten(stderr, result, dir)
	return nil
}

// load reads the model, and lets the flags override it.
func (f *clusterFlags) load(file string) (*apimodel.Model, error) {
	model, err := apimodel.Load(file)
	if err != nil {
		return nil, err
	}
	if f.location != "" {
		model.Location = f.location
	}
	if f.caCertificate == "" && f.caKey == "" {
		return model, nil
	}
	keys := &model.Properties.Certificates
	if keys.CACertificate, err = readPEM(f.caCertificate); err != nil {
		return nil, err
	}
	keys.CAPrivateKey, err = readPEM(f.caKey)
	return model, err
}

func readPEM(file string) (apimodel.Secret, error) {
	text, err := jsontree.ReadText(file)
	if err == nil && text == "" {
		err = fmt.Errorf("%s is empty; give a file in PEM", file)
	}
	return apimodel.Secret(text), err
}
