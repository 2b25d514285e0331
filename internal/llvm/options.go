// Package llvm holds what the readers of LLVM text and of bitcode share: their options, and the
// upgrades that give the IR of every LLVM version one form.
package llvm

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

// Options control a reader. The zero value reads serially and skips debug information.
type Options struct {
	Pool  parallel.Pool
	Debug bool // keep debug nodes, locations and records

	// Check, if set, is called once by each worker. The worker calls the result on each body right
	// after reading it, while it is in the cache. It fails through diag.Fail.
	Check func() func(*ir.Func)
}

// NewChecker returns what one worker calls on each body that it has read.
func (o Options) NewChecker() func(*ir.Func) {
	if o.Check == nil {
		return func(*ir.Func) {}
	}
	return o.Check()
}
