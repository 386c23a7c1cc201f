package main

import (
	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/cluster/blueprint"
)

func newBlueprintCommand() *cobra.Command {
	var dir string
	var options blueprint.Options
	cmd := &cobra.Command{
		Use:   "blueprint FILE -o DIR",
		Short: "Convert a Cloudify blueprint for Azure into a template",
		Long: `Convert a Cloudify (TOSCA) blueprint for Azure into a template. Local imports are
read from the blueprint's folder; nothing is fetched.

Inputs become parameters, and secrets become secure ones. What has no meaning in
ARM, and what had to be brought up to date, is reported with its file, line and
node. A blueprint that creates its resource group gives a template for a
subscription.`,
		Example: `  armsmith blueprint blueprint.yaml -o out
  armsmith blueprint blueprint.yaml -o out --inputs inputs.yaml --secrets secrets.yaml
  armsmith blueprint blueprint.yaml -o out --existing-group --strict`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := keepInputs(dir, args[0], options.InputsFile, options.SecretsFile); err != nil {
				return err
			}
			t, err := blueprint.Generate(args[0], options)
			if err != nil {
				return err
			}
			result, err := t.Build()
			if err != nil {
				return err
			}
			ignoreInterrupts(cmd.Context())
			if err := result.WriteDir(dir); err != nil {
				return err
			}
			printWritten(cmd.ErrOrStderr(), result, dir)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&dir, "output", "o", "", "the `folder` to write to")
	flags.StringVar(&options.InputsFile, "inputs", "", "a YAML `file` that maps inputs to their values")
	flags.StringVar(&options.SecretsFile, "secrets", "", "a YAML `file` that maps secrets to their values")
	flags.BoolVar(&options.ExistingGroup, "existing-group", false, "write a template for one resource group that you create yourself")
	flags.BoolVar(&options.Strict, "strict", false, "fail on anything that is left out or changed")
	_ = cmd.MarkFlagRequired("output") // The flag exists.
	return cmd
}
