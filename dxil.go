// What the target DXIL needs of a compilation, and the reading of its containers.

package spirea

import (
	"context"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/dxil/container"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/bitcode"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/spirv/disasm"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// lowerToDXIL is LLVM's name of the pass that makes calls of dx.op functions.
const lowerToDXIL = "dxil-op-lower"

// takeLowering takes that name out of the passes of the optimizer.
func (c *compilation) takeLowering() {
	if c.printsDXIL = slices.Contains(c.Passes, lowerToDXIL); c.printsDXIL {
		c.Passes = slices.DeleteFunc(slices.Clone(c.Passes), func(name string) bool { return name == lowerToDXIL })
	}
}

func (c *compilation) configureDXIL(pos diag.Pos) {
	hasDebug := func(m *ir.Module) bool { return len(m.NamedNodes("llvm.dbg.cu")) > 0 }
	switch {
	case c.MaxVersion != 0 || len(c.Options.Extensions) > 0:
		diag.Fail(pos, "the versions and the extensions of SPIR-V do not apply to DXIL")
	case c.Debug != NoDebug && slices.ContainsFunc(c.modules, hasDebug):
		diag.Errorf(pos, "debug information is not supported for DXIL").WithRemedy("compile without it").Raise()
	}
}

func disassemble(data []byte) (listing []byte, err error) {
	if !container.Is(data) {
		return disasm.Text(data)
	}
	err = diag.Catch(func() {
		parts, err := container.Read(data)
		diag.Must(err)
		code, err := container.Bitcode(parts)
		diag.Must(err)
		options := llvm.Options{Pool: parallel.New(context.Background(), 1), Check: verify.NewChecker}
		m, err := bitcode.ReadDXIL(ir.NewContext(), diag.NewFile("", string(code)), options)
		diag.Must(err)
		diag.Must(verify.Globals(m))
		listing = append(container.Describe(data, parts), text.Print(m)...)
	})
	return listing, err
}
