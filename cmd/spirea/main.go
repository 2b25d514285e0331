// Command spirea compiles LLVM IR to SPIR-V. Run "spirea help" for its commands.
package main

import (
	"os"
	"runtime"

	"github.com/spirea-gpu/spirea/internal/cli"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

func main() {
	runtime.MemProfileRate = 0 // Nothing reads the profile, and its first sample costs a table.
	parallel.GrowStack()
	prepare := func(int) {}
	if os.Getenv("GOGC") == "" { // Whoever sets it manages the heap.
		delayCollection()
		prepare = prepareHeap
	}
	os.Exit(cli.Main(os.Args, prepare))
}
