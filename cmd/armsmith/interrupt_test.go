package main

import (
	"context"
	"errors"
	"os"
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
