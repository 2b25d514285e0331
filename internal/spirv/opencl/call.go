package opencl

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A call is one call of a builtin, while it is lowered.
type call struct {
	*Env
	Builtin *Builtin
	value   ir.Value
	args    []ir.Value
	params  []ir.Type // refined; variadic arguments have none
	result  ir.Type   // a lowering may change the pointee
}

// emitThroughPointer lowers a builtin whose first argument says where its result goes.
func (c *call) emitThroughPointer() {
	destination := c.args[0]
	c.result, c.args, c.params = Pointee(c.Context, c.params[0]), c.args[1:], c.params[1:]
	id := c.Builtin.lower(c)
	c.Op(spec.OpStore, c.Pointer(destination, c.result), id)
}

// fail reports a fault in the call's arguments.
func (c *call) fail(format string, args ...any) {
	c.Fail("%s: "+format, append([]any{c.Builtin.Base}, args...)...)
}

func (c *call) typeOf(i int) ir.Type { return c.TypeOf(c.args[i]) }

func (c *call) isFloat(t ir.Type) bool { return c.ScalarInfo(t).Kind == ir.KindFloat }

func (c *call) isUnsigned(i int) bool { return c.Builtin.Param(i).IsUnsigned() }

// arg returns argument i. A pointer gets the pointee that the builtin's signature gives it, if any.
func (c *call) arg(i int) Word {
	v := c.args[i]
	if i < len(c.params) && c.Info(c.params[i]).Elem != ir.NoType && c.Kind(c.params[i]) == ir.KindPointer {
		return c.Pointer(v, c.Info(c.params[i]).Elem)
	}
	if i < len(c.params) && c.Kind(c.params[i]) == ir.KindTarget && c.Kind(c.TypeOf(v)) != ir.KindTarget {
		return c.As(v, c.params[i])
	}
	return c.ID(v)
}

// appendArgs appends the arguments from first on.
func (c *call) appendArgs(operands []Word, first int) []Word {
	for i := first; i < len(c.args); i++ {
		operands = append(operands, c.arg(i))
	}
	return operands
}

// integer returns argument i, which is not negative, as a value of the integer type t.
func (c *call) integer(i int, t ir.Type) Word {
	if n, ok := c.Uint(c.args[i]); ok {
		return c.Number(t, n)
	}
	return c.Resize(c.ID(c.args[i]), c.typeOf(i), t, false)
}

// literal returns argument i, which must be a constant.
func (c *call) literal(i int, what string) uint64 {
	n, ok := c.Uint(c.args[i])
	if !ok {
		c.fail("%s (argument %d) must be an integer constant", what, i+1)
	}
	return n
}

// boolean returns whether argument i is not zero.
func (c *call) boolean(i int) Word {
	t := c.typeOf(i)
	if c.Scalar(t) == ir.I1 {
		return c.arg(i)
	}
	return c.Do(spec.OpINotEqual, c.WithScalar(t, ir.I1), c.arg(i), c.Number(t, 0))
}

// test emits an instruction that gives booleans, and returns them as the result's type, with truth
// as the value of true.
func (c *call) test(op spec.Op, truth int64, operands ...Word) Word {
	id := c.Do(op, c.WithScalar(c.result, ir.I1), operands...)
	if c.Scalar(c.result) == ir.I1 {
		return id
	}
	return c.Do(spec.OpSelect, c.result, id, c.Constant(c.SignedConst(c.result, truth)), c.Number(c.result, 0))
}

// do emits an instruction that has the call's result, or none.
func (c *call) do(op spec.Op, operands ...Word) Word {
	if !op.Info().HasResult() {
		c.Op(op, operands...)
		return 0
	}
	return c.Do(op, c.result, operands...)
}

// std emits an instruction of OpenCL.std that has the call's result.
func (c *call) std(op spec.ExtOp, operands ...Word) Word {
	return c.Ext(&spec.OpenCLStd, op, c.result, operands...)
}

func (c *call) scope(s spec.Scope) Word { return c.U32(uint32(s)) }

// bySign returns the choice for floats, signed or unsigned integers, as t and argument i are.
func bySign[Op any](c *call, t ir.Type, i int, float, signed, unsigned Op) Op {
	switch {
	case c.isFloat(t):
		return float
	case c.isUnsigned(i):
		return unsigned
	}
	return signed
}
