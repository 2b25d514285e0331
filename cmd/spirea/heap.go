// The heap of a process that compiles once and exits. The library leaves these settings alone.

package main

import (
	"runtime"
	"runtime/debug"
)

const megabyte = 1 << 20

// firstCollection is the size of the heap at which the garbage collector starts. Most of what a
// compilation allocates is live until it ends, so an earlier collection costs time and frees little.
const firstCollection = 128 * megabyte

// delayCollection keeps the collector off until the heap is large. After one collection it has its usual pace.
func delayCollection() {
	usual := collectFirstAt(firstCollection)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// collectFirstAt relies on the runtime's first collection coming at 4 MB for each 100 percent.
func collectFirstAt(bytes int) (oldPercent int) {
	return debug.SetGCPercent(100 * (bytes / (4 * megabyte)))
}
