package opencl

// Builtins that take memory as it is: copies, prefetches, printf, and casts from the generic space.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

var memoryRows = [...]special{
	{"async_work_group_copy", "e:**ie", func(c *call) Word { return c.asyncCopy(c.scope(workgroup), 0, c.Number(c.SizeT, 1)) }},
	{"async_work_group_strided_copy", "e:**iie", func(c *call) Word { return c.asyncCopy(c.scope(workgroup), 0, c.integer(3, c.SizeT)) }},
	{"prefetch", "v:*i", func(c *call) Word { return c.std(spec.CLPrefetch, c.elements(0), c.integer(1, c.SizeT)) }},
	{"printf", "i:*.", printf},
	{"__to_global", "*:*", checkedCast},
	{"__to_local", "*:*", checkedCast},
	{"__to_private", "*:*", checkedCast},
	{"to_global", "*:*", checkedCast},
	{"to_local", "*:*", checkedCast},
	{"to_private", "*:*", checkedCast},
	{"get_fence", "i:*", getFence},
}

func memoryNamed(name string) form { return specialNamed(memoryRows[:], name) }

// elements returns a pointer to what a count of elements counts, which only the mangled name tells.
func (c *call) elements(i int) Word { return c.Pointer(c.args[i], Pointee(c.Context, c.params[i])) }

// asyncCopy takes the destination, the source and the count from argument first on, and the event last.
func (c *call) asyncCopy(scope Word, first int, stride Word) Word {
	if c.Builtin.Param(first).Pointee == nil || c.Builtin.Param(first).Pointee.Name != "" {
		c.fail("the name does not tell the type of the elements")
	}
	source := c.Pointer(c.args[first+1], Pointee(c.Context, c.params[first]))
	return c.do(spec.OpGroupAsyncCopy, scope, c.elements(first), source, c.integer(first+2, c.SizeT), stride, c.arg(len(c.args)-1))
}

func asyncCopyCall(c *call) Word { return c.asyncCopy(c.integer(0, ir.I32), 1, c.integer(4, c.SizeT)) }

func printf(c *call) Word {
	if c.Info(c.typeOf(0)).Space != Constant {
		c.Use("a printf format outside the constant address space", spec.EXTRelaxedPrintfStringAddressSpace)
	}
	operands := make([]Word, len(c.args))
	for i, arg := range c.args {
		if c.Kind(c.typeOf(i)) == ir.KindPointer {
			operands[i] = c.Pointer(arg, ir.I8)
		} else {
			operands[i] = c.ID(arg)
		}
	}
	return c.Resize(c.Ext(&spec.OpenCLStd, spec.CLPrintf, ir.I32, operands...), ir.I32, c.result, true)
}

// fromGeneric returns the first argument with the pointee of the result.
func (c *call) fromGeneric() Word {
	if to := c.Info(c.result).Space; c.Info(c.typeOf(0)).Space != Generic || to == Generic || to == Constant {
		c.fail("it casts a generic pointer to a global, local or private one")
	}
	return c.As(c.args[0], PointerTo(c.Context, c.Info(c.result).Elem, Generic))
}

func genericCast(c *call) Word { return c.do(spec.OpGenericCastToPtr, c.fromGeneric()) }

// checkedCast gives null if the pointer is not into the result's address space.
func checkedCast(c *call) Word {
	return c.do(spec.OpGenericCastToPtrExplicit, c.fromGeneric(), Word(c.StorageClass(c.Info(c.result).Space)))
}

// getFence turns the kinds of memory back into fence flags.
func getFence(c *call) Word {
	return c.do(spec.OpShiftRightLogical, c.do(spec.OpGenericPtrMemSemantics, c.arg(0)), c.Number(c.result, 8))
}
