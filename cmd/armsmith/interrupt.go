package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

var interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM}

// An interruptContext ends at the first Ctrl-C, which so asks the command to
// stop. A second one ends the process.
//
// It catches the signals only once a command looks at it, since that takes two
// threads and a noticeable part of a short run. Until then, Ctrl-C ends the process.
// So a command looks at it before it writes files, or calls [ignoreInterrupts].
type interruptContext struct {
	context.Context
	caught func() context.Context
}

func newInterruptContext() context.Context {
	return &interruptContext{context.Background(), sync.OnceValue(func() context.Context {
		ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
		context.AfterFunc(ctx, stop)
		return ctx
	})}
}

func (c *interruptContext) Done() <-chan struct{} { return c.caught().Done() }
func (c *interruptContext) Err() error            { return c.caught().Err() }

// interruptKey finds the interruptContext under the contexts that are made from it.
type interruptKey struct{}

func (c *interruptContext) Value(key any) any {
	if key == (interruptKey{}) {
		return c
	}
	return nil
}

// ignoreInterrupts lets a command finish a short write with which it ends. It
// does nothing in a test, whose context is not that of the process.
func ignoreInterrupts(ctx context.Context) {
	if ctx.Value(interruptKey{}) != nil {
		signal.Ignore(interrupts...)
	}
}
