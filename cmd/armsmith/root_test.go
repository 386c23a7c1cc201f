package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armsmith-go/armsmith/internal/diag"
)

// An outcome is all that a user sees of one run.
type outcome struct {
	Code           int
	Stdout, Stderr string
}

// runCommand runs armsmith in this process, with nothing on standard input.
func runCommand(t *testing.T, args ...string) outcome {
	t.Helper()
	return runCommandWithInput(t, "", args...)
}

// runCommandWithInput runs armsmith in this process.
func runCommandWithInput(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	tests := []struct{ line, want string }{
		{"", "armsmith: give one of the commands "},
		{"shemas", `armsmith: unknown command "shemas"; did you mean "schemas"?`},
		{"--absent", "armsmith: unknown flag: --absent"},
		{"--version=maybe", `armsmith: invalid argument "maybe"`},
		{"help shemas", `armsmith: unknown command "shemas"`},
		{"completion tcsh", `armsmith: unknown command "tcsh"`},
		{"schemas", "armsmith: give one of the commands "},
		{"schemas prnt", `armsmith: unknown command "prnt"; did you mean "print"?`},
		{"schemas print", "armsmith: accepts 1 arg(s), received 0"},
		{"schemas print absent", `armsmith: there is no schema "absent"`},
	}
	for _, tt := range tests {
		t.Run(tt.line, func(t *testing.T) {
			got := runCommand(t, strings.Fields(tt.line)...)
			if got.Code != exitUsage || got.Stdout != "" || !strings.HasPrefix(got.Stderr, tt.want) {
				t.Errorf("got %+v, want exit code 2 and a message that starts with %q", got, tt.want)
			}
		})
	}
}

func TestHelpVersionAndCompletionGoToStandardOutput(t *testing.T) {
	tests := []struct{ line, want string }{
		{"--help", "Generate, check and deploy"},
		{"help schemas print", "Print the JSON Schema"},
		{"--version", "armsmith version "},
		{"completion bash", "# bash completion"},
	}
	for _, tt := range tests {
		t.Run(tt.line, func(t *testing.T) {
			got := runCommand(t, strings.Fields(tt.line)...)
			if got.Code != exitOK || got.Stderr != "" || !strings.HasPrefix(got.Stdout, tt.want) {
				t.Errorf("got %+v, want exit code 0 and output that starts with %q", got, tt.want)
			}
		})
	}
}

func TestPrintFailure(t *testing.T) {
	findings := diag.Err(
		diag.Errorf("first", diag.At("a.json", 3), "wrong"),
		diag.Warningf("second", diag.At("a.json", 9), "doubtful"))
	tests := []struct {
		name string
		err  error
		want string
	}{
		{"a plain error", errors.New("disk full"), "armsmith: disk full\n"},
		{"findings, one a line", fmt.Errorf("build: %w", findings), "a.json:3: error: wrong [first]\na.json:9: warning: doubtful [second]\n"},
		{"already reported", errReported, ""},
		{"Ctrl-C", context.Canceled, "armsmith: interrupted: context canceled\n"},
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var stderr strings.Builder
			printFailure(ctx, &stderr, tt.err)
			if diff := cmp.Diff(tt.want, stderr.String()); diff != "" {
				t.Errorf("standard error (-want +got):\n%s", diff)
			}
		})
	}
}

func TestACommandIsMadeByItselfUnderItsName(t *testing.T) {
	for _, cmd := range subcommands(nil) {
		if made := subcommands([]string{cmd.Name()}); len(made) != 1 || made[0].Name() != cmd.Name() {
			t.Errorf("%q makes %d commands, starting with %q", cmd.Name(), len(made), made[0].Name())
		}
	}
}
