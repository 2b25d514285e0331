package diag

import (
	"path"
	"runtime"
	"strings"
)

// internalError describes a panic, with the innermost frames of the compiler for a bug report.
func internalError(cause any) *Error {
	const framesShown = 5
	e := Errorf(NoPos, "internal compiler error: %v", cause).
		WithRemedy("report this fault, with the input that shows it")
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for more := true; more && len(e.Notes) < framesShown; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			e.WithNote(NoPos, "in %s (%s line %d)", path.Base(frame.Function), path.Base(frame.File), frame.Line)
		}
	}
	return e
}
