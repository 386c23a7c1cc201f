// Package parallel runs work on a second core. A panic in that work reaches
// the goroutine that waits for it, so a server that recovers from its handlers'
// panics is not brought down by one.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// Start calls work in a new goroutine. The result waits until it has returned,
// and may be called more than once.
func Start(work func()) (wait func()) {
	var done sync.WaitGroup
	var failure error
	done.Go(func() {
		defer func() {
			if r := recover(); r != nil {
				failure = fmt.Errorf("%v\n\n%s", r, debug.Stack())
			}
		}()
		work()
	})
	return func() {
		if done.Wait(); failure != nil {
			panic(failure)
		}
	}
}

// Enough is the number of resources from which work on them pays for a goroutine.
const Enough = 64

// For calls work for each index below n. If there are [Enough], it works on both halves at once.
func For(n int, work func(i int)) {
	run := func(from, to int) {
		for i := from; i < to; i++ {
			work(i)
		}
	}
	if n < Enough {
		run(0, n)
		return
	}
	defer Start(func() { run(n/2, n) })()
	run(0, n/2)
}
