// Package spirea compiles LLVM IR, as text or as bitcode, and HLSL to SPIR-V.
//
// The package keeps no state, never exits and never panics. Its functions may be called from many
// goroutines at once. The same inputs and options give the same bytes on every machine.
package spirea

import (
	"context"

	"github.com/spirea-gpu/spirea/internal/diag"
)

// An Input is one file to compile. Its content, and not its name, tells text from bitcode.
type Input struct {
	Name string // as diagnostics show it
	Data []byte // must not change until Compile returns
}

// A Result is a compiled module, and what a device must have to take it.
type Result struct {
	Output   []byte // in the Format that was asked for
	Warnings []*Diagnostic
	Included []string // the paths in HLSLOptions.FS of the files that were included

	// These are zero if the output is no SPIR-V.
	Version      Version
	Capabilities []string // such as "Int64", in the order of their numbers
	Extensions   []string // such as "SPV_KHR_shader_clock", in the order of their names
}

// Compile links the inputs and compiles them to one module. If ctx ends first, the error is that of
// ctx. Every other error is a *Diagnostic.
func Compile(ctx context.Context, options Options, inputs ...Input) (*Result, error) {
	c := &compilation{Options: options, ctx: ctx}
	err := diag.Catch(func() { c.run(inputs) })
	switch {
	case err == nil:
		c.result.Warnings, c.result.Included = c.diagnostics(c.warnings, true), c.included
		return c.result, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	first := c.diagnostic(diag.From(err))
	first.More = append(c.diagnostics(c.moreErrors, false), c.diagnostics(c.warnings, true)...)
	return nil, first
}

// Disassemble returns the assembly text of a SPIR-V binary in either byte order, or the parts and
// the program of a DXIL container. The error is a *Diagnostic.
func Disassemble(input Input) ([]byte, error) {
	text, err := disassemble(input.Data)
	if err != nil {
		return nil, &Diagnostic{Location: Location{File: input.Name}, Message: err.Error()}
	}
	return text, nil
}
