package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// An interruptContext ends at the first Ctrl-C, which so asks the command to
// stop. A second one ends the process.
//
// It catches the signals only once a command looks at it. A command that never
// does is ended by the first Ctrl-C, and spares the two threads that catching takes.
type interruptContext struct {
	context.Context
	caught func() context.Context
}

func newInterruptContext() context.Context {
	return &interruptContext{context.Background(), sync.OnceValue(func() context.Context {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		context.AfterFunc(ctx, stop)
		return ctx
	})}
}

func (c *interruptContext) Done() <-chan struct{} { return c.caught().Done() }
func (c *interruptContext) Err() error            { return c.caught().Err() }
