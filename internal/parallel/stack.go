package parallel

import "runtime"

// GrowStack gives the calling goroutine a stack that most compilations fit, while that is cheap.
// Otherwise the stack doubles five times in deep calls, and each time the runtime reads their frames'
// tables from cold pages.
func GrowStack() { reserve(false) }

//go:noinline
func reserve(touch bool) {
	if touch { // The frame has its size either way.
		var frame [40 << 10]byte
		runtime.KeepAlive(&frame)
	}
}
