// Command spirea compiles LLVM IR to SPIR-V. Run "spirea help" for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spirea-gpu/spirea/internal/cli"
)

func main() {
	delayCollection()
	os.Exit(cli.Main(os.Args))
}

// delayCollection keeps the garbage collector off until the heap is large, and then returns it to
// its usual pace. Most of what a compilation allocates is live until it ends, so an early
// collection costs time and frees little. GOGC, if it is set, decides instead.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The runtime first collects at 4 MB for each 100 percent.
	const firstMegabytes = 128
	usual := debug.SetGCPercent(100 * firstMegabytes / 4)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
