package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestCtrlCEndsTheContextOfACommand(t *testing.T) {
	ctx, cancel := context.WithTimeout(newInterruptContext(), time.Minute)
	defer cancel()
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		t.Fatal(err)
	}
	if err := self.Signal(os.Interrupt); err != nil {
		t.Skip("this system cannot send the signal:", err)
	}
	if <-ctx.Done(); !errors.Is(ctx.Err(), context.Canceled) {
		t.Errorf("got %v, want context.Canceled", ctx.Err())
	}
}

func TestGenAndImportLookForCtrlCBeforeTheyWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"go.mod": "module example.com/infra\n", "empty.json": `{"resources": []}`} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"gen Microsoft.Cache/redis -o out", "import empty.json -o out"} {
		var stderr strings.Builder
		code := run(ctx, strings.Fields(line), nil, io.Discard, &stderr)
		if _, err := os.Stat("out"); code != exitFailure || err == nil || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%s: got exit code %d and %q, want an interruption and no folder", line, code, &stderr)
		}
	}
}
