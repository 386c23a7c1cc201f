package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/template"
)

func newExpandCommand() *cobra.Command {
	var (
		flags       templateFlags
		hideSecrets bool
	)
	cmd := &cobra.Command{
		Use:   "expand TEMPLATE|FOLDER",
		Short: "Print the resources that a template deploys",
		Long: `Print the resources that a template deploys, with their dependencies, and its
outputs, as JSON. Expressions and conditions are evaluated, and loops and inline
nested deployments unrolled. Nothing is sent to Azure.

Give a template file, - for standard input, or a folder that armsmith wrote.

An expression that needs a running deployment, or a parameter that has no value,
is printed as written.
The values of secure parameters are printed like any other, unless you give
--hide-secrets.`,
		Example: `  armsmith expand azuredeploy.json
  armsmith expand azuredeploy.json -p azuredeploy.parameters.json --hide-secrets
  armsmith expand azuredeploy.json --group hpc --location eastus | jq -r '.resources[].id'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := readSource(cmd, args[0])
			if err != nil {
				return err
			}
			options, err := flags.options()
			if err != nil {
				return err
			}
			expansion, err := template.Expand(source, options...)
			if err != nil {
				return err
			}
			printFindings(cmd.ErrOrStderr(), expansion.Warnings())
			out := expansion.JSON()
			// The first search starts at a rare byte, and so is many times faster.
			if !hideSecrets && bytes.Contains(out, []byte(expand.Hidden)) && bytes.Contains(out, []byte(`"`+expand.Hidden+`"`)) {
				out = expansion.JSONWithSecrets()
				fmt.Fprintln(cmd.ErrOrStderr(), "armsmith: warning: the output holds secure values; --hide-secrets leaves them out")
			}
			_, err = cmd.OutOrStdout().Write(out)
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&hideSecrets, "hide-secrets", false, `print "(secret)" in place of secure values`)
	return cmd
}
