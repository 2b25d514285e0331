// Package diag holds source positions and the one error type that every stage reports.
package diag

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// An Error says where a compilation stopped, why, and what the user can do about it.
type Error struct {
	Pos     Pos
	Message string
	Remedy  string // an imperative, such as "add --ext=SPV_KHR_shader_clock"; may be empty
	Notes   []Note

	// Extension names the SPIR-V extension whose absence is the cause, if that is the cause.
	// Each command spells the remedy with its own flag.
	Extension string
}

// A Note points at a second place that explains an Error.
type Note struct {
	Pos     Pos
	Message string
}

// Errorf makes an Error at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// WithRemedy sets the remedy and returns e.
func (e *Error) WithRemedy(format string, args ...any) *Error {
	e.Remedy = fmt.Sprintf(format, args...)
	return e
}

// WithNote adds a note and returns e.
func (e *Error) WithNote(pos Pos, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{pos, fmt.Sprintf(format, args...)})
	return e
}

// Raise abandons the current stage. The nearest Catch returns e.
func (e *Error) Raise() { panic(e) }

// Fail abandons the current stage with an error at pos. Recursive readers and emitters use it in
// place of an error result on every call; a package's exported functions return errors.
func Fail(pos Pos, format string, args ...any) { Errorf(pos, format, args...).Raise() }

// Catch runs stage and returns the Error that it raised. Any other panic is a fault of the
// compiler's own, and comes back as an Error that says so.
func Catch(stage func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // An input may be a mapped file.
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Error:
			err = raised
		case interface{ Addr() uintptr }:
			err = Errorf(NoPos, "an input could no longer be read").WithRemedy("do not rewrite a file while it is compiled")
		default:
			err = internalError(raised)
		}
	}()
	stage()
	return nil
}

// Must raises err, if there is one, inside a stage that a Catch guards.
func Must(err error) {
	if err != nil {
		From(err).Raise()
	}
}

// From returns err as an Error, without a position if it had none.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Message: err.Error()}
}
