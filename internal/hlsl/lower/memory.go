// Atomic operations, and the methods of structured and byte-address buffers.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const (
	structured = types.Structured
	bytes      = types.ByteAddress
	queues     = types.Appends | types.Consumes
	writable   = types.Writable

	compareExchange = -1 // in place of an ir.RMWOp
)

var memoryRows = [...]intrinsic{
	{name: "InterlockedAdd", signature: "v &U U [>U", expand: interlocked, n: int(ir.RMWAdd)},
	{name: "InterlockedAnd", signature: "v &I I [>I", expand: interlocked, n: int(ir.RMWAnd)},
	{name: "InterlockedOr", signature: "v &I I [>I", expand: interlocked, n: int(ir.RMWOr)},
	{name: "InterlockedXor", signature: "v &I I [>I", expand: interlocked, n: int(ir.RMWXor)},
	{name: "InterlockedMin", signature: "v &I I [>I", expand: interlocked, n: int(ir.RMWMin)},
	{name: "InterlockedMax", signature: "v &I I [>I", expand: interlocked, n: int(ir.RMWMax)},
	{name: "InterlockedExchange", signature: "v &U U >U", expand: interlocked, n: int(ir.RMWXchg)},
	{name: "InterlockedCompareExchange", signature: "v &I I I >I", expand: interlocked, n: compareExchange},
	{name: "InterlockedCompareStore", signature: "v &I I I", expand: interlocked, n: compareExchange},
	{name: "InterlockedCompareExchangeFloatBitwise", signature: "v &f f f >f", expand: interlocked, n: compareExchange, model: 6},
	{name: "InterlockedCompareStoreFloatBitwise", signature: "v &f f f", expand: interlocked, n: compareExchange, model: 6},

	{name: "InterlockedAdd", signature: "v u u [>u", expand: interlocked, n: int(ir.RMWAdd), on: bytes, with: writable},
	{name: "InterlockedAnd", signature: "v u u [>u", expand: interlocked, n: int(ir.RMWAnd), on: bytes, with: writable},
	{name: "InterlockedOr", signature: "v u u [>u", expand: interlocked, n: int(ir.RMWOr), on: bytes, with: writable},
	{name: "InterlockedXor", signature: "v u u [>u", expand: interlocked, n: int(ir.RMWXor), on: bytes, with: writable},
	{name: "InterlockedMin", signature: "v u W [>W", expand: interlocked, n: int(ir.RMWMin), on: bytes, with: writable},
	{name: "InterlockedMax", signature: "v u W [>W", expand: interlocked, n: int(ir.RMWMax), on: bytes, with: writable},
	{name: "InterlockedExchange", signature: "v u u >u", expand: interlocked, n: int(ir.RMWXchg), on: bytes, with: writable},
	{name: "InterlockedCompareExchange", signature: "v u u u >u", expand: interlocked, n: compareExchange, on: bytes, with: writable},
	{name: "InterlockedCompareStore", signature: "v u u u", expand: interlocked, n: compareExchange, on: bytes, with: writable},
	{name: "InterlockedAdd64", signature: "v u l [>l", expand: interlocked, n: int(ir.RMWAdd), on: bytes, with: writable},
	{name: "InterlockedAnd64", signature: "v u l [>l", expand: interlocked, n: int(ir.RMWAnd), on: bytes, with: writable},
	{name: "InterlockedOr64", signature: "v u l [>l", expand: interlocked, n: int(ir.RMWOr), on: bytes, with: writable},
	{name: "InterlockedXor64", signature: "v u l [>l", expand: interlocked, n: int(ir.RMWXor), on: bytes, with: writable},
	{name: "InterlockedMin64", signature: "v u L [>L", expand: interlocked, n: int(ir.RMWMin), on: bytes, with: writable},
	{name: "InterlockedMax64", signature: "v u L [>L", expand: interlocked, n: int(ir.RMWMax), on: bytes, with: writable},
	{name: "InterlockedExchange64", signature: "v u l >l", expand: interlocked, n: int(ir.RMWXchg), on: bytes, with: writable},
	{name: "InterlockedCompareExchange64", signature: "v u l l >l", expand: interlocked, n: compareExchange, on: bytes, with: writable},
	{name: "InterlockedCompareStore64", signature: "v u l l", expand: interlocked, n: compareExchange, on: bytes, with: writable},
	{name: "InterlockedExchangeFloat", signature: "v u f >f", expand: interlocked, n: int(ir.RMWXchg), on: bytes, with: writable},
	{name: "InterlockedCompareExchangeFloatBitwise", signature: "v u f f >f", expand: interlocked, n: compareExchange, on: bytes, with: writable},
	{name: "InterlockedCompareStoreFloatBitwise", signature: "v u f f", expand: interlocked, n: compareExchange, on: bytes, with: writable},

	{name: "Load", signature: "T u [>u", expand: loadBytes, on: bytes},
	{name: "Load2", signature: "u2 u [>u", expand: loadBytes, on: bytes},
	{name: "Load3", signature: "u3 u [>u", expand: loadBytes, on: bytes},
	{name: "Load4", signature: "u4 u [>u", expand: loadBytes, on: bytes},
	{name: "Store", signature: "v u T", expand: storeBytes, on: bytes, with: writable},
	{name: "Store2", signature: "v u u2", expand: storeBytes, on: bytes, with: writable},
	{name: "Store3", signature: "v u u3", expand: storeBytes, on: bytes, with: writable},
	{name: "Store4", signature: "v u u4", expand: storeBytes, on: bytes, with: writable},
	{name: "GetDimensions", signature: "v >u", expand: bufferLength, on: bytes | types.TypedBuffer},

	{name: "Load", signature: "E u [>u", expand: loadElement, on: structured, without: queues},
	{name: "GetDimensions", signature: "v >u >u", expand: bufferLength, on: structured},
	{name: "IncrementCounter", signature: "u", expand: count, n: 1, on: structured, with: writable, without: queues},
	{name: "DecrementCounter", signature: "u", expand: count, n: -1, on: structured, with: writable, without: queues},
	{name: "Append", signature: "v E", expand: appendElement, n: 1, on: structured, with: types.Appends},
	{name: "Append", signature: "v E", ids: ids{ir.EmitVertex}, expand: appendVertex, on: types.Stream, stages: Geometry},
	{name: "RestartStrip", signature: "v", ids: ids{ir.EndPrimitive}, expand: restartStrip, on: types.Stream, stages: Geometry},
	{name: "Consume", signature: "E", expand: consume, n: -1, on: structured, with: types.Consumes},

	{name: "NonUniformResourceIndex", signature: "X X", expand: nonUniform},
	{name: "vk::RawBufferLoad", signature: "T l [u", expand: loadAddress},
	{name: "vk::RawBufferStore", signature: "v l T [u", expand: storeAddress},
	{name: "vk::static_pointer_cast", signature: "P P", expand: firstArgument},
	{name: "vk::reinterpret_pointer_cast", signature: "P P", expand: firstArgument},
}

func firstArgument(c *call) ir.Value { return c.args[0] }

func nonUniform(c *call) ir.Value {
	if !c.t.IsNumeric() || c.t.Components > 1 {
		c.fail("an index is a scalar, not %s", c.t)
	}
	index := c.program.Scalar(types.Uint)
	return c.convert(c.same(ir.NonUniformIndex, c.convert(c.args[0], c.t, index)), index, c.t)
}

func interlocked(c *call) ir.Value {
	t, p := c.exprs[1].Type, c.dest
	if c.e.Y != nil {
		p = c.bytesAt(c.object.t, c.handleOf(c.object), c.args[0], t)
	}
	if t.Scalar.Bits() == 64 && !c.Vulkan {
		c.needsModel(6, "an atomic operation of 64 bits")
	}
	op, operands := ir.RMWOp(c.row.n), 1
	in := ir.Inst{Op: ir.OpAtomicRMW, Type: c.typeOf(t), Sub: uint8(c.alignOf(c.typeOf(t)))}
	atomic := ir.Atomic{Ordering: ir.Monotonic, Scope: ir.ScopeDevice}
	args := []ir.Value{c.atomicPointer(p), c.args[1], c.args[2]}
	switch {
	case t.Scalar.Bits() == 16, t.Scalar.IsFloat() && op != ir.RMWXchg && op != ir.RMWAdd && c.row.n != compareExchange:
		c.fail("%s cannot take %s", c.row.name, t)
	case c.row.n == compareExchange:
		bits := c.Int(t.Scalar.Bits())
		args[1], args[2] = c.Cast(ir.OpBitCast, args[1], bits), c.Cast(ir.OpBitCast, args[2], bits)
		in.Op, in.Type, atomic.Failure, op, operands = ir.OpCmpXchg, c.Struct(bits, ir.I1), ir.Monotonic, 0, 2
	case t.Scalar.IsFloat() && op == ir.RMWAdd:
		op = ir.RMWFAdd
	case t.Scalar.IsUnsigned() && (op == ir.RMWMin || op == ir.RMWMax):
		op += ir.RMWUMax - ir.RMWMax
	}
	atomic.Op = op
	in.Aux = atomic.Aux()
	var old ir.Value
	switch {
	case !c.isAddress(p):
		old = c.Emit(in, args[:1+operands]...)
	case in.Op == ir.OpCmpXchg:
		old = c.op(ir.AddressCmpXchg, c.TypeOf(args[1]), args...)
	default:
		bits := c.Int(t.Scalar.Bits())
		old = c.op(ir.AddressUpdate, bits, args[0], c.Cast(ir.OpBitCast, args[1], bits), c.i32(int(op)))
	}
	if last := operands + 1; last < c.count && c.exprs[last].Op == check.Output {
		c.args[last] = c.Cast(ir.OpBitCast, c.extract(old, 0), c.typeOf(t))
	}
	return ir.None
}

func (l *lowerer) atomicPointer(p place) ir.Value {
	switch {
	case p.kind == inTexel:
		return l.Intrinsic(ir.ResourcePointer, l.Pointer(storageSpace), p.v, p.index)
	case !p.shared:
		l.fail("an atomic operation needs groupshared memory or a writable resource")
	}
	return l.pointer(p)
}

// resident gives the status of a load from a buffer that is never sparse.
func (c *call) resident(status int) {
	if c.exprs[status].Op == check.Output {
		c.errorf("the status of a load from a %s is not supported", c.object.t.Object.Name).WithRemedy("leave the argument out").Raise()
	}
}

func loadBytes(c *call) ir.Value {
	c.resident(1)
	return c.load(c.bytesAt(c.object.t, c.handleOf(c.object), c.args[0], c.t))
}

func storeBytes(c *call) ir.Value {
	if t := c.exprs[1].Type; t.Holds&types.Resources != 0 {
		c.fail("a buffer cannot hold %s", t)
	}
	c.store(c.bytesAt(c.object.t, c.handleOf(c.object), c.args[0], c.exprs[1].Type), c.args[1])
	return ir.None
}

func bufferLength(c *call) ir.Value {
	t := c.object.t
	if c.args[0] = c.op(ir.DimensionsX, ir.I32, c.handleOf(c.object)); t.Is(structured) {
		c.args[1] = c.i32(c.ruleOf(t.Object).LayOut(c.program.Array(t.Elem, 0), t.Format).Stride)
	}
	return ir.None
}

func (c *call) elementAt(i ir.Value) place { return c.contentOf(c.object.t, c.handleOf(c.object), i) }

func loadElement(c *call) ir.Value {
	c.resident(1)
	return c.load(c.elementAt(c.args[0]))
}

func count(c *call) ir.Value {
	return c.op(ir.UpdateCounter, ir.I32, c.counterOf(c.object), c.SignedConst(ir.I8, int64(c.row.n)))
}

func appendElement(c *call) ir.Value {
	c.store(c.elementAt(count(c)), c.args[0])
	return ir.None
}

func consume(c *call) ir.Value { return c.load(c.elementAt(count(c))) }

func loadAddress(c *call) ir.Value { return c.load(c.atAddress(c.args[0], c.t, 0)) }

func storeAddress(c *call) ir.Value {
	c.store(c.atAddress(c.args[0], c.exprs[1].Type, 0), c.args[1])
	return ir.None
}
