// Command spirea compiles LLVM IR to SPIR-V. Run "spirea help" for its commands.
package main

import (
	"os"

	"github.com/spirea-gpu/spirea/internal/cli"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

func main() {
	parallel.GrowStack()
	prepare := func(int) {}
	if os.Getenv("GOGC") == "" { // Whoever sets it manages the heap.
		delayCollection()
		prepare = prepareHeap
	}
	os.Exit(cli.Main(os.Args, prepare))
}
