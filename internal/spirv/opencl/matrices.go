package opencl

// Cooperative matrices: what their instructions need beyond the grammar.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// layoutArgument returns which argument of a matrix's load, store or prefetch is the layout in memory, or 0.
func layoutArgument(op spec.Op) int {
	switch op {
	case spec.OpCooperativeMatrixLoadKHR:
		return 1
	case spec.OpCooperativeMatrixStoreKHR:
		return 2
	case spec.OpCooperativeMatrixLoadCheckedINTEL, spec.OpCooperativeMatrixLoadOffsetINTEL:
		return 3
	case spec.OpCooperativeMatrixStoreCheckedINTEL, spec.OpCooperativeMatrixStoreOffsetINTEL, spec.OpCooperativeMatrixPrefetchINTEL:
		return 4
	}
	return 0
}

func isMatrixAccess(op spec.Op) bool { return layoutArgument(op) != 0 }

// componentOf returns the type of a matrix's components, and for any other type that of its lanes.
func (c *call) componentOf(t ir.Type) ir.Type {
	if info := c.Info(t); info.Name == matrixType && len(info.Members) == 1 {
		return info.Members[0]
	}
	return c.Scalar(t)
}

// matrixMemory returns the first argument as a pointer to what the stride counts: the pointee that the
// name tells, or else the matrix's component, which a class such as SYCL's half only wraps.
func (c *call) matrixMemory() Word {
	if named := c.Builtin.Param(0).Pointee; named != nil && Storable(c.Context, named.Scalar, named.Lanes) != ir.NoType {
		return c.elements(0)
	}
	for _, t := range append([]ir.Type{c.result}, c.params...) {
		if c.Info(t).Name == matrixType {
			return c.Pointer(c.args[0], c.componentOf(t))
		}
	}
	return c.arg(0)
}

func (c *call) requireForMatrix(op spec.Op) {
	const packedLayout = 2
	switch i := layoutArgument(op); {
	case op == spec.OpConvertFToBF16INTEL, op == spec.OpConvertBF16ToFINTEL:
		c.Require(op.String()+" on a matrix", spec.CapabilityCooperativeMatrixBFloat16ComponentTypeINTEL)
	case op == spec.OpRoundFToTF32INTEL:
		c.Require(op.String()+" on a matrix", spec.CapabilityCooperativeMatrixTF32ComponentTypeINTEL)
	case i != 0 && i < len(c.args) && c.args[i] == c.Const(ir.I32, packedLayout) && c.Enabled(spec.INTELJointMatrix):
		c.Require("the packed layout", spec.CapabilityPackedCooperativeMatrixINTEL)
	}
}

// accessChain is how front ends reach a component of a matrix in memory, which no GEP can.
func accessChain(c *call) Word {
	whole := c.objectType(0)
	if hinted := c.Info(c.params[0]).Elem; whole == ir.NoType || c.Info(hinted).Name == matrixType {
		whole = hinted
	}
	for c.Kind(whole) == ir.KindStruct && len(c.args) == 2 && len(c.Info(whole).Members) == 1 { // A class that wraps it.
		whole = c.Info(whole).Members[0]
	}
	if whole == ir.NoType {
		whole = c.Info(c.typeOf(0)).Elem
	}
	part := whole
	for _, index := range c.args[1:] {
		n, _ := c.Uint(index)
		if c.Info(part).Name == matrixType {
			part = c.componentOf(part)
		} else if part = c.Info(part).Part(n); part == ir.NoType {
			c.fail("the type that argument 1 points to is unknown, or has no such part")
		}
	}
	c.result = c.Typed(part, c.Info(c.typeOf(0)).Space)
	return c.do(spec.OpAccessChain, c.appendArgs([]Word{c.Pointer(c.args[0], whole)}, 1)...)
}
