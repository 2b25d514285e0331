package verify

// Instructions that allocate, read, write or order memory.

import (
	"math/bits"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxAlign is 2^32 bytes, LLVM's limit.
const maxAlign ir.Align = 33

func (c *checker) alignment(a ir.Align) {
	if a > maxAlign {
		c.fail("an alignment exceeds the limit of 2^32 bytes")
	}
}

func (c *checker) access(in *ir.Inst, types []ir.Type) {
	c.alignment(in.Align())
	if in.Op >= ir.OpLoad && len(types) > 0 {
		c.needScalar("the address", types[0], pointer)
	}
	switch in.Op {
	case ir.OpAlloca:
		c.need("what alloca allocates", in.ElemType(), sized)
		c.needScalar("the count", types[0], integer)
		c.needScalar("the result", in.Type, pointer)
	case ir.OpLoad:
		c.need("the loaded value", in.Type, sized)
		if in.Atomic().Ordering != ir.NotAtomic {
			c.atomic(in, in.Type, primitive)
		}
	case ir.OpStore:
		c.need("the stored value", types[1], sized)
		c.expect("a store", in.Type, ir.Void)
		if in.Atomic().Ordering != ir.NotAtomic {
			c.atomic(in, types[1], primitive)
		}
	case ir.OpAtomicRMW:
		c.atomic(in, types[1], c.operandOfRMW(in.Atomic().Op))
		c.expect("the result", in.Type, types[1])
	case ir.OpCmpXchg:
		c.atomic(in, types[1], integer|pointer)
		c.ordering("a cmpxchg that fails", in.Atomic().Failure, allowed(ir.Monotonic)|allowed(ir.Acquire)|allowed(ir.SeqCst))
		c.expect("the new value", types[2], types[1])
		c.expect("the result", in.Type, c.Struct(types[1], ir.I1))
	case ir.OpFence:
		c.synchronization(in)
		c.expect("a fence", in.Type, ir.Void)
	case ir.OpVAArg:
		c.need("the result of va_arg", in.Type, sized)
	default:
		c.fail("an instruction has no known operation")
	}
}

func (c *checker) operandOfRMW(op ir.RMWOp) class {
	switch {
	case int(op) >= len(ir.RMWNames):
		c.fail("atomicrmw has no operation number %d", op)
	case op == ir.RMWXchg:
		return primitive
	case op.IsFloat():
		return float
	}
	return integer
}

// atomic checks an atomic access to a value of type t, which must be of class k.
func (c *checker) atomic(in *ir.Inst, t ir.Type, k class) {
	c.synchronization(in)
	s := c.need("the value of this atomic access", t, k)
	if in.Op == ir.OpCmpXchg || in.Op == ir.OpAtomicRMW && k != float {
		c.needScalar("the value of this atomic access", t, k)
	}
	if !s.is(pointer) && (s.width() < 8 || bits.OnesCount64(s.width()) != 1) {
		c.fail("an atomic access needs a power of two of bytes, which %s is not", c.TypeString(t))
	}
}

// orderings is a set of ir.Ordering, by bit.
type orderings uint8

func allowed(o ir.Ordering) orderings { return 1 << o }

// orderingsOf holds the orderings that each atomic operation may have.
var orderingsOf = [...]orderings{
	ir.OpLoad:      1<<ir.Unordered | 1<<ir.Monotonic | 1<<ir.Acquire | 1<<ir.SeqCst,
	ir.OpStore:     1<<ir.Unordered | 1<<ir.Monotonic | 1<<ir.Release | 1<<ir.SeqCst,
	ir.OpAtomicRMW: 1<<ir.Monotonic | synchronizing,
	ir.OpCmpXchg:   1<<ir.Monotonic | synchronizing,
	ir.OpFence:     synchronizing,
}

const synchronizing = 1<<ir.Acquire | 1<<ir.Release | 1<<ir.AcqRel | 1<<ir.SeqCst

func (c *checker) synchronization(in *ir.Inst) {
	if in.Atomic().Scope > ir.ScopeThread {
		c.fail("an atomic operation has no known scope")
	}
	c.ordering(in.Op.String(), in.Atomic().Ordering, orderingsOf[in.Op])
}

func (c *checker) ordering(what string, o ir.Ordering, set orderings) {
	switch {
	case o == ir.NotAtomic || o > ir.SeqCst:
		c.fail("%s needs a memory ordering", what)
	case set&allowed(o) == 0:
		c.fail("%s cannot have the ordering %s", what, ir.OrderingNames[o])
	}
}
