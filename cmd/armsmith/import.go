package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/codegen/gosource"
	"github.com/armsmith-go/armsmith/internal/codegen/importer"
	"github.com/armsmith-go/armsmith/internal/codegen/importer/roundtrip"
	"github.com/armsmith-go/armsmith/internal/codegen/packages"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/template"
)

type importFlags struct {
	output, packages, parameters string
	silence                      []string
	force, noCompare             bool
}

func newImportCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import TEMPLATE -o DIR",
		Short: "Turn an existing template into a Go program",
		Long: `Turn an existing template into a Go program that builds an equal one.

The program is a main package in DIR, which must be in a Go module. It is source
to keep and edit. The packages that it needs are generated into the module's
folder "azure", and shared with other imports and with armsmith gen.

The command shows the template's own findings, and what it left out or changed.
It then runs the program with the go command, expands both templates, and says
what differs. The names of the files that it wrote go to standard output.`,
		Example: `  armsmith import azuredeploy.json -o cmd/network
  armsmith import main.json -p main.parameters.json -o cmd/app --force`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.output == "" {
				return usageErrorf("give the folder for the program with -o")
			}
			return flags.run(cmd, args[0])
		},
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the main package into `DIR`")
	cmd.Flags().StringVar(&flags.packages, "packages", "", "write the generated packages below `DIR` (default: azure, beside go.mod)")
	cmd.Flags().StringVarP(&flags.parameters, "parameters", "p", "", "compare with the values in `FILE`; none of them enters the program")
	cmd.Flags().StringSliceVar(&flags.silence, "silence", nil, "make the program suppress the findings of the rules with these `IDS`")
	cmd.Flags().BoolVar(&flags.force, "force", false, "replace the program's files if they exist")
	cmd.Flags().BoolVar(&flags.noCompare, "no-compare", false, "do not run the program to compare its result with the template")
	return cmd
}

// An original is the template that is imported.
type original struct {
	name string
	data []byte
	// values is the inner object of the parameters file, or nil.
	values *jsontree.Value
}

func (f *importFlags) run(cmd *cobra.Command, path string) error {
	in, err := f.read(cmd.InOrStdin(), path)
	if err != nil {
		return err
	}
	if err := cmd.Context().Err(); err != nil { // From here on, a first Ctrl-C lets the write finish.
		return err
	}
	program, err := f.write(in)
	if err != nil {
		return err
	}
	for _, file := range program.Files {
		fmt.Fprintln(cmd.OutOrStdout(), file.Path)
	}
	stderr := cmd.ErrOrStderr()
	printOtherSources(stderr, f.output, program.Files)
	printFindings(stderr, program.Findings)
	printFindings(stderr, program.Notes)
	errorIDs := ruleIDs(program.Findings, diag.Error)
	if !f.noCompare {
		// Build refuses a few things that are only a warning in a template.
		ownIDs := slices.Concat(errorIDs, ruleIDs(program.Findings, diag.Warning))
		outcome, err := roundtrip.Run(cmd.Context(), f.output, ownIDs)
		if err != nil {
			fmt.Fprintf(stderr, "not compared: %v\nIf the module lacks armsmith, run 'go get %s' and import again.\n", err, importer.LibraryPath)
		} else {
			in.compare(stderr, program, outcome)
			errorIDs = stillFailing(ownIDs, outcome.Findings)
		}
	}
	f.printHowToSilence(stderr, errorIDs, program.Findings)
	return cmd.Context().Err()
}

func (f *importFlags) read(stdin io.Reader, path string) (in original, err error) {
	if in.name, in.data, err = readInput(stdin, path); err != nil {
		return in, err
	}
	if _, err = template.Parse(in.name, in.data); err != nil || f.parameters == "" {
		return in, err
	}
	name, data, err := readInput(stdin, parametersPath(f.parameters))
	if err != nil {
		return in, err
	}
	if _, err = template.ParseParameters(name, data); err != nil {
		return in, err
	}
	root, err := jsontree.Parse(name, data)
	if err != nil {
		return in, err
	}
	in.values = expand.ParameterValues(root)
	return in, nil
}

// write writes the program and its packages, or else nothing.
func (f *importFlags) write(in original) (*importer.Program, error) {
	module, err := gosource.FindModule(f.output)
	if err != nil {
		return nil, fmt.Errorf("%w\nThe program needs a module that requires armsmith, as after:\n  go mod init example.com/infra\n  go get %s", err, importer.LibraryPath)
	}
	if f.packages == "" {
		f.packages = filepath.Join(module.Root, "azure")
	}
	options := importer.Options{Dir: f.output, Folder: packages.NewFolder(f.packages), Silence: f.silence}
	if options.FolderPath, err = module.ImportPath(f.packages); err != nil {
		return nil, err
	}
	program, err := importer.Import(in.name, in.data, options)
	if err != nil {
		return nil, err
	}
	files, err := options.Folder.Files(program.Packages...)
	if err != nil {
		return nil, err
	}
	for _, file := range program.Files {
		if old, err := os.ReadFile(file.Path); err == nil && !f.force && !bytes.Equal(old, file.Data) {
			return nil, fmt.Errorf("%s exists; choose another folder with -o, or replace it with --force", file.Path)
		}
		file.Owned = true
		files = append(files, file)
	}
	return program, gosource.Write(files...)
}

// printOtherSources names the Go files that share the program's folder, such as those of an earlier import.
func printOtherSources(stderr io.Writer, dir string, written []gosource.File) {
	entries, _ := os.ReadDir(dir) // It has just been written to.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) == ".go" && !slices.ContainsFunc(written, func(file gosource.File) bool { return file.Path == path }) {
			fmt.Fprintf(stderr, "%s is not from this import, but is a part of the same package; remove it if it is left over\n", path)
		}
	}
}

// ruleIDs returns the sorted IDs of the findings that have a severity.
func ruleIDs(findings []diag.Finding, severity diag.Severity) (ids []string) {
	for _, finding := range findings {
		if finding.Severity == severity {
			ids = append(ids, finding.Rule)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// stillFailing returns those of the template's rules by which the program's Build
// fails. Some errors do not carry over, such as a missing dependency.
func stillFailing(ids []string, ofBuild []diag.Finding) []string {
	failing := ruleIDs(ofBuild, diag.Error)
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool {
		return !slices.Contains(failing, id) && (id != rules.SecretInOutput || !slices.Contains(failing, model.RuleSecret))
	})
}

// printHowToSilence tells what the template's findings mean for the program, whose Build fails with errorIDs.
func (f *importFlags) printHowToSilence(stderr io.Writer, errorIDs []string, findings []diag.Finding) {
	ids, consequence := errorIDs, "The template has errors, so the program's Build fails until you fix them."
	if len(ids) > 0 && !diag.HasError(findings) {
		consequence = "Build refuses what some of the template's warnings are about, so it fails until you fix them."
	}
	if len(ids) == 0 {
		if diag.HasError(findings) {
			fmt.Fprintln(stderr, "The program does not have the template's errors.")
		}
		ids, consequence = ruleIDs(findings, diag.Warning), "The template has warnings, which do not stop the program's Build."
	}
	if len(ids) == 0 {
		return
	}
	quoted := make([]string, len(ids))
	for i, id := range ids {
		quoted[i] = strconv.Quote(id)
	}
	fmt.Fprintf(stderr, "%s To silence them, pass\n  template.Silence(%s)\nto template.New in %s, or import again with --force --silence %s\n",
		consequence, strings.Join(quoted, ", "), filepath.Join(f.output, "main.go"), strings.Join(slices.Concat(f.silence, ids), ","))
}

// compare reports how the program's result differs from the original. That it
// cannot tell is no failure, since the program has been written.
func (in original) compare(stderr io.Writer, program *importer.Program, outcome *roundtrip.Outcome) {
	if len(outcome.Remaining) > 0 {
		fmt.Fprintln(stderr, "not compared, because the program's Build reports:")
		printFindings(stderr, outcome.Remaining)
		fmt.Fprintln(stderr, "Fix these, or silence a rule by importing again with --force --silence ID")
		return
	}
	differences, err := roundtrip.CompareInTrials(program.Expected, outcome.Stages, in.values)
	printFindings(stderr, differences)
	switch {
	case err != nil && diag.HasError(program.Findings):
		fmt.Fprintln(stderr, "not compared, because the template does not expand")
	case err != nil && in.values == nil:
		fmt.Fprintln(stderr, "not compared, because the template does not expand with invented values; give a parameters file with -p")
	case err != nil:
		fmt.Fprintln(stderr, "not compared, because the template does not expand; 'armsmith check' with the same -p shows why")
	case roundtrip.Differs(differences):
		fmt.Fprintf(stderr, "the program's template differs from %s as shown\n", in.name)
	case len(program.Notes)+len(differences) > 0:
		fmt.Fprintf(stderr, "the program's template expands to the same resources and outputs as %s, apart from what is noted above\n", in.name)
	default:
		fmt.Fprintf(stderr, "the program's template expands to the same resources and outputs as %s\n", in.name)
	}
}
