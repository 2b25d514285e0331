package verify

// Constants. Each is checked once by a worker, and an expression by the rules of its instruction.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

// constant checks v and returns its type.
func (c *checker) constant(v ir.Value) ir.Type {
	if i := v.Index(); int(i) < len(c.constTypes) && c.constTypes[i] != ir.NoType {
		return c.constTypes[i]
	}
	return c.checkConstant(v)
}

func (c *checker) checkConstant(v ir.Value) ir.Type {
	if !v.IsConst() || v.Index() == 0 || int(v.Index()) >= c.NumConsts() {
		c.fail("a constant is expected here")
	}
	t := c.ConstType(v)
	switch c.ConstKind(v) {
	case ir.ConstInt:
		c.needScalar("an integer constant", t, integer)
	case ir.ConstFloat:
		c.needScalar("a floating-point constant", t, float)
	case ir.ConstAggregate:
		c.aggregate(t, c.Operands(v))
	case ir.ConstExpr:
		c.expression(v)
	case ir.ConstAsm:
		c.fail("inline assembly can only be called")
	default:
		if t != ir.Token {
			c.need("a constant", t, data)
		}
	}
	scratch.Extend(&c.constTypes, int(v.Index())+1)[v.Index()] = t
	return t
}

func (c *checker) aggregate(t ir.Type, parts []ir.Value) {
	c.need("a constant", t, sized)
	info := c.Info(t)
	if info.NumParts() != uint64(len(parts)) {
		c.fail("a constant of type %s has %d elements", c.TypeString(t), len(parts))
	}
	for i, part := range parts {
		c.expect("an element of a constant", c.constant(part), info.Part(uint64(i)))
	}
}

func (c *checker) expression(v ir.Value) {
	in, args := c.ExprInst(v), c.Operands(v)
	if !in.Op.IsPure() || in.Op == ir.OpPhi || in.Op == ir.OpFreeze {
		c.fail("this operation cannot be a constant expression")
	}
	c.arity(in.Op, len(args))
	var buffer [8]ir.Type
	types := buffer[:0]
	for _, arg := range args {
		types = append(types, c.constant(arg))
	}
	c.computation(&in, args, types)
}
