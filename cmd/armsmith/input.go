package main

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/armsmith-go/armsmith/internal/suggest"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/template"
)

// stdinPath is the argument that stands for standard input, and stdinName its name in messages.
const stdinPath, stdinName = "-", "<stdin>"

// readInput returns the content of a file or of standard input, and its name for messages.
func readInput(stdin io.Reader, path string) (name string, data []byte, err error) {
	if path == stdinPath {
		data, err = jsontree.ReadAll(stdinName, stdin)
		return stdinName, data, err
	}
	data, err = jsontree.ReadFile(path)
	return path, data, err
}

// parametersPath drops the "@" that the Azure CLI puts before a parameters
// file, unless it is part of the file's name.
func parametersPath(argument string) string {
	if _, err := os.Stat(argument); err != nil && len(argument) > 1 {
		return strings.TrimPrefix(argument, "@")
	}
	return argument
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != stdinPath && err == nil && info.IsDir()
}

// readSource reads a folder that armsmith wrote, a template file, or standard input.
func readSource(cmd *cobra.Command, path string) (template.Source, error) {
	switch {
	case isFolder(path):
		return template.ReadDir(path)
	case path != stdinPath:
		return template.ParseFile(path)
	}
	name, data, err := readInput(cmd.InOrStdin(), path)
	if err != nil {
		return nil, err
	}
	return template.Parse(name, data)
}

// readResult reads a folder that armsmith wrote, or a template with its
// parameters file, if that is named.
func readResult(path, parameters string) (*template.Result, error) {
	file := func(path string) string {
		if path == stdinPath {
			return os.Stdin.Name()
		}
		return path
	}
	if !isFolder(path) {
		return template.ReadFiles(file(path), file(parametersPath(parameters)))
	}
	if parameters != "" {
		return nil, usageErrorf("%s is a folder, which holds its own parameters; to use %s, name the template file", path, parameters)
	}
	return template.ReadDir(path)
}

// checkFormat refuses a value of --format that the command does not know.
func checkFormat(format string, known ...string) error {
	if slices.Contains(known, format) {
		return nil
	}
	last := len(known) - 1
	return usageErrorf("--format is %q, but must be %s or %s%s", format, strings.Join(known[:last], ", "), known[last], suggest.Hint(format, known))
}
