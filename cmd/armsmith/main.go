// Armsmith generates, checks and deploys Azure Resource Manager templates.
//
// It exits with 0 on success, with 1 for findings of error severity or a failed
// operation, and with 2 for wrong usage. Results go to standard output;
// warnings and progress go to standard error. Run "armsmith help" for the
// commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

func main() {
	delayFirstCollection()
	os.Exit(run(withConnector(newInterruptContext(), connectToAzure), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// delayFirstCollection lets the heap reach 32 MiB, not 4, before it is first
// collected. Most runs end before that, and collecting what is nearly all live
// took a fifth of their time. Larger runs go on as usual, so their peak stays.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percent = 800
	usual := debug.SetGCPercent(percent)
	// Nothing refers to the object, so the first collection runs its cleanup.
	runtime.AddCleanup(new(*byte), func(usual int) { debug.SetGCPercent(usual) }, usual)
}
