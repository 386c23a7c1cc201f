package main

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/internal/azure/catalogue"
	"github.com/armsmith-go/armsmith/internal/azure/catalogue/definitions"
	"github.com/armsmith-go/armsmith/internal/azure/resourceid"
	"github.com/armsmith-go/armsmith/internal/codegen/gosource"
	"github.com/armsmith-go/armsmith/internal/codegen/packages"
)

type genFlags struct{ output, types, name string }

func newGenCommand() *cobra.Command {
	var flags genFlags
	cmd := &cobra.Command{
		Use:   "gen TYPE[@VERSION]|MODULE.json...",
		Short: "Generate typed Go packages for resource types or existing templates",
		Long: `Generate a typed Go package for each resource type or template file.

A type's package is written to DIR/NAMESPACE/VERSION/TYPE. Without a version it
takes the newest stable one, and keeps that choice when it is run again. A
template's package is written to DIR/NAME, and is named after the template's
folder unless --package is given.

The folders of the packages go to standard output. No network is used, and a
file that was not generated is never replaced.`,
		Example: `  armsmith gen Microsoft.Batch/batchAccounts Microsoft.Batch/batchAccounts/pools@2025-06-01
  armsmith gen modules/key-vault/main.json --package vault`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := packages.NewFolder(flags.output)
			plans, err := flags.plan(folder, args)
			if err != nil {
				return err
			}
			if err := cmd.Context().Err(); err != nil { // From here on, a first Ctrl-C lets the write finish.
				return err
			}
			if err := folder.Write(plans...); err != nil {
				return err
			}
			for _, p := range plans {
				if !p.Deployable {
					fmt.Fprintf(cmd.ErrOrStderr(), "%s is read-only at API version %s, so its package has no New\n", p.Type, p.APIVersion)
				}
				fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(flags.output, p.Dir))
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "azure", "write the packages below `DIR`")
	cmd.Flags().StringVar(&flags.types, "types", "", "take newer types and the descriptions from `DIR`, a checkout of Azure/bicep-types-az")
	cmd.Flags().StringVar(&flags.name, "package", "", "give a template's package this `NAME`")
	return cmd
}

// plan plans a package for each argument, and reports all that are wrong.
func (f genFlags) plan(folder *packages.Folder, args []string) ([]*packages.Package, error) {
	if err := f.check(args); err != nil {
		return nil, err
	}
	types, err := f.catalogue(slices.DeleteFunc(slices.Clone(args), isTemplateFile))
	if err != nil {
		return nil, err
	}
	plans, problems := make([]*packages.Package, len(args)), make([]error, len(args))
	for i, arg := range args {
		if isTemplateFile(arg) {
			plans[i], problems[i] = f.planModule(folder, arg)
		} else {
			resourceType, version, _ := strings.Cut(arg, "@")
			plans[i], problems[i] = folder.Plan(types, resourceType, version)
		}
	}
	return plans, errors.Join(problems...)
}

func (f genFlags) check(args []string) error {
	modules := 0
	for _, arg := range args {
		if isTemplateFile(arg) {
			modules++
		} else if module := filepath.Join(arg, "main.json"); isFile(module) {
			return usageErrorf("%s is a folder; give the template in it, %s", arg, module)
		} else if strings.HasSuffix(arg, "@") {
			return usageErrorf("%s has no version after the @; give one, or leave the @ out", arg)
		}
	}
	switch {
	case f.output == "":
		return usageErrorf("--output is empty; give a folder")
	case f.name != "" && modules != 1:
		return usageErrorf("--package names the package of one template file, but there are %d", modules)
	case f.name != "" && !isPackageName(f.name):
		return usageErrorf("--package is %q, which cannot name a Go package and its folder; try %q", f.name, gosource.PackageName(f.name))
	}
	return nil
}

// isPackageName also allows the capitals and underscores that a generated name never has.
func isPackageName(name string) bool {
	return token.IsIdentifier(name) && name[0] != '_' && !strings.HasSuffix(name, "_test") &&
		gosource.PackageName(name) == strings.ToLower(strings.ReplaceAll(name, "_", ""))
}

// isTemplateFile tells the name of a file from that of a resource type.
func isTemplateFile(arg string) bool {
	extension := strings.ToLower(filepath.Ext(arg))
	return extension == ".json" || extension == ".jsonc" || isFile(arg)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func (f genFlags) catalogue(types []string) (*catalogue.Catalogue, error) {
	if f.types == "" || len(types) == 0 {
		return catalogue.Embedded(), nil
	}
	namespaces := make([]string, len(types))
	for i, resourceType := range types {
		namespaces[i] = resourceid.Namespace(resourceType)
	}
	return definitions.Load(f.types, namespaces...)
}

func (f genFlags) planModule(folder *packages.Folder, file string) (*packages.Package, error) {
	if f.name != "" {
		return folder.PlanModule(file, f.name)
	}
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	return folder.PlanModule(file, gosource.PackageName(filepath.Base(filepath.Dir(absolute))))
}
