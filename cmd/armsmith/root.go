package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/suggest"
)

// subcommands returns the command that the arguments start with, or else all.
// Making the others with their flags would take a noticeable part of a run.
func subcommands(args []string) (commands []*cobra.Command) {
	all := map[string]func() *cobra.Command{
		"blueprint": newBlueprintCommand,
		"check":     newCheckCommand,
		"cluster":   newClusterCommand,
		"deploy":    newDeployCommand,
		"diff":      newDiffCommand,
		"expand":    newExpandCommand,
		"gen":       newGenCommand,
		"graph":     newGraphCommand,
		"hdinsight": newHDInsightCommand,
		"hpc":       newHPCCommand,
		"import":    newImportCommand,
		"schemas":   newSchemasCommand,
		"stack":     newStackCommand,
		"types":     newTypesCommand,
	}
	if len(args) > 0 && all[args[0]] != nil {
		return []*cobra.Command{all[args[0]]()}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		commands = append(commands, all[name]())
	}
	return commands
}

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// errReported ends a command with exit code 1 and no further message, because
// it has already printed its findings or differences.
var errReported = errors.New("the failure has been reported")

// A usageError is wrong usage that a command finds out for itself.
type usageError struct{ error }

// usageErrorf returns an error that ends a command with exit code 2.
func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// run runs a command line and returns its exit code.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand(args)
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()

	// Cobra's errors have no types, but all of them come before a command starts.
	started := false
	prepare(root, func() { started = true })
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	if _, misused := errors.AsType[usageError](err); misused || !started {
		fmt.Fprintf(stderr, "armsmith: %v\nUsage: %s\nRun '%s --help' for more.\n", err, cmd.UseLine(), cmd.CommandPath())
		return exitUsage
	}
	printFailure(ctx, stderr, err)
	return exitFailure
}

func newRootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "armsmith COMMAND",
		Short: "Generate, check and deploy Azure Resource Manager templates",
		Long: `Generate, check and deploy Azure Resource Manager templates.

The exit code is 0 on success, 1 for findings of error severity or a failed
operation, and 2 for wrong usage. Results go to standard output; warnings and
progress go to standard error.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(subcommands(args)...)
	return root
}

// prepare makes cmd and all below it call onStart once their arguments have
// been accepted, and refuse a subcommand or help topic that does not exist.
func prepare(cmd *cobra.Command, onStart func()) {
	switch action := cmd.RunE; {
	case action != nil:
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			onStart()
			return action(cmd, args)
		}
	case cmd.HasSubCommands():
		cmd.Args = cobra.ArbitraryArgs
		cmd.RunE = refuseSubcommand
	case cmd.Name() == "help":
		cmd.Args = knownHelpTopic
	}
	for _, child := range cmd.Commands() {
		prepare(child, onStart)
	}
}

// refuseSubcommand runs when a group of commands is given none of its members.
func refuseSubcommand(group *cobra.Command, args []string) error {
	var names []string
	for _, child := range group.Commands() {
		if child.IsAvailableCommand() {
			names = append(names, child.Name())
		}
	}
	if len(args) == 0 {
		return usageErrorf("give one of the commands %s", strings.Join(names, ", "))
	}
	return usageErrorf("unknown command %q%s", args[0], suggest.Hint(args[0], names))
}

func knownHelpTopic(help *cobra.Command, args []string) error {
	topic, rest, err := help.Root().Find(args)
	if err == nil && len(rest) > 0 && topic.HasSubCommands() {
		return refuseSubcommand(topic, rest)
	}
	return err
}

func printFailure(ctx context.Context, stderr io.Writer, err error) {
	findings, hasFindings := errors.AsType[*diag.FindingsError](err)
	switch {
	case errors.Is(err, errReported):
	case hasFindings:
		printFindings(stderr, findings.Findings)
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintf(stderr, "armsmith: interrupted: %v\n", err)
	default:
		fmt.Fprintf(stderr, "armsmith: %v\n", err)
	}
}

// printFindings prints one finding a line.
func printFindings(w io.Writer, findings []diag.Finding) {
	for _, finding := range findings {
		fmt.Fprintln(w, finding)
	}
}

// version returns the module version that the Go toolchain stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
