package prepare

// Shader intrinsics that other instructions stand for.

import (
	"math"
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/fold"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// An expansion returns what replaces an intrinsic whose result has type t.
type expansion func(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value

var expansions = [ir.NumIntrinsics]expansion{
	ir.InterlockedAdd:  expandInterlocked,
	ir.InterlockedOr:   expandInterlocked,
	ir.UpdateCounter:   expandUpdateCounter,
	ir.FirstBitLow:     expandFirstBit,
	ir.FirstBitUHigh:   expandFirstBit,
	ir.FirstBitSHigh:   expandFirstBit,
	ir.SDot:            expandIntegerDot,
	ir.UDot:            expandIntegerDot,
	ir.SDot4Add:        expandPackedDot,
	ir.UDot4Add:        expandPackedDot,
	ir.AllOf:           expandVote,
	ir.AnyOf:           expandVote,
	ir.Sign:            expandSign,
	ir.Saturate:        expandSaturate,
	ir.Degrees:         expandAngle,
	ir.Radians:         expandAngle,
	ir.IsFinite:        expandClass,
	ir.IsNormal:        expandClass,
	ir.Pow:             expandPow,
	ir.MatrixMultiply:  expandMatrixMultiply,
	ir.MatrixTranspose: expandMatrixTranspose,
}

func (p *preparer) needsExpansion(f *ir.Func, v ir.Value) bool {
	switch id := f.IntrinsicOf(v); id {
	case ir.NotIntrinsic:
		callee := f.Callee(v)
		return callee != nil && callee.Body == nil && callee.Name == "__hlsl_wave_get_lane_index" && f.Insts[v].Type == ir.I32
	case ir.Pow:
		return f.Insts[v].Flags&ir.ApproxFunc == 0 && p.Native(f, v)
	default:
		return expansions[id] != nil && !p.Native(f, v)
	}
}

func (p *preparer) expand(f *ir.Func) {
	found := false
	for v := range f.All() {
		if found = f.Insts[v].Op.IsCall() && p.needsExpansion(f, v); found {
			break
		}
	}
	if !found {
		return
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		switch id := f.IntrinsicOf(v); {
		case !f.Insts[v].Op.IsCall() || !p.needsExpansion(f, v):
			return v
		case id == ir.NotIntrinsic:
			return b.Intrinsic(ir.WaveLaneIndex, ir.I32)
		default:
			b.Math = f.Insts[v].Flags & ir.FastMath
			return expansions[id](b, id, f.Insts[v].Type, slices.Clone(f.CallArgs(v)))
		}
	})
}

func relaxed(b *ir.Builder, op ir.RMWOp, pointer, value ir.Value) ir.Value {
	t, atomic := b.TypeOf(value), ir.Atomic{Ordering: ir.Monotonic, Scope: ir.ScopeDevice, Op: op}
	if t != ir.I32 && t != ir.I64 {
		diag.Fail(b.Pos, "an interlocked operation takes an i32 or an i64")
	}
	return b.Emit(ir.Inst{Op: ir.OpAtomicRMW, Type: t, Sub: uint8(ir.AlignOf(uint64(b.Info(t).Bits / 8))), Aux: atomic.Aux()}, pointer, value)
}

func expandInterlocked(b *ir.Builder, id ir.Intrinsic, _ ir.Type, args []ir.Value) ir.Value {
	if id == ir.InterlockedOr {
		return relaxed(b, ir.RMWOr, args[0], args[1])
	}
	return relaxed(b, ir.RMWAdd, args[0], args[1])
}

// expandUpdateCounter gives the value before an increment, and after a decrement.
func expandUpdateCounter(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	step, ok := b.Sint(args[1])
	if !ok {
		diag.Fail(b.Pos, "the step of a counter must be a constant")
	}
	old := relaxed(b, ir.RMWAdd, b.Intrinsic(ir.ResourceBasePointer, ir.Ptr, args[0]), b.SignedConst(t, step))
	if step < 0 {
		return b.Binary(ir.OpAdd, old, b.SignedConst(t, step))
	}
	return old
}

// expandFirstBit gives -1 if there is no such bit.
func expandFirstBit(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	x := args[0]
	last := uint64(b.ScalarInfo(b.TypeOf(x)).Bits - 1)
	count := func(id ir.Intrinsic) ir.Value {
		return b.Resize(ir.OpZExt, b.Intrinsic(id, b.TypeOf(x), x, b.Bool(false)), t)
	}
	switch id {
	case ir.FirstBitLow:
		return b.Select(b.CompareConst(ir.EQ, x, 0), b.SignedConst(t, -1), count(ir.Cttz))
	case ir.FirstBitSHigh:
		x = b.Binary(ir.OpXor, x, b.BinaryConst(ir.OpAShr, x, last))
	}
	return b.Binary(ir.OpSub, b.Const(t, last), count(ir.Ctlz))
}

func expandIntegerDot(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	products := b.Binary(ir.OpMul, args[0], args[1])
	if b.TypeOf(products) == t {
		return products
	}
	return b.Intrinsic(ir.ReduceAdd, t, products)
}

func expandPackedDot(b *ir.Builder, id ir.Intrinsic, _ ir.Type, args []ir.Value) ir.Value {
	down, sum := ir.OpLShr, args[2]
	if id == ir.SDot4Add {
		down = ir.OpAShr
	}
	for up := uint64(0); up < 32; up += 8 {
		octet := func(x ir.Value) ir.Value { return b.BinaryConst(down, b.BinaryConst(ir.OpShl, x, up), 24) }
		sum = b.Binary(ir.OpAdd, sum, b.Binary(ir.OpMul, octet(args[0]), octet(args[1])))
	}
	return sum
}

// expandVote serves matrices.
func expandVote(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	nonzero, reduction := ir.NE, ir.ReduceOr
	if b.ScalarInfo(b.TypeOf(args[0])).Kind == ir.KindFloat {
		nonzero = ir.FUNE
	}
	if id == ir.AllOf {
		reduction = ir.ReduceAnd
	}
	return b.Intrinsic(reduction, t, b.CompareConst(nonzero, args[0], 0))
}

func expandSign(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	above, below := ir.SGT, ir.SLT
	if b.ScalarInfo(b.TypeOf(args[0])).Kind == ir.KindFloat {
		above, below = ir.FOGT, ir.FOLT
	}
	positive := b.Cast(ir.OpZExt, b.CompareConst(above, args[0], 0), t)
	return b.Select(b.CompareConst(below, args[0], 0), b.SignedConst(t, -1), positive)
}

func float(b *ir.Builder, t ir.Type, x float64) ir.Value {
	return b.Const(t, fold.FloatBits(b.Scalar(t), x))
}

func expandSaturate(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	return b.Intrinsic(ir.NClamp, t, args[0], float(b, t, 0), float(b, t, 1))
}

func expandAngle(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	if id == ir.Degrees {
		return b.Binary(ir.OpFMul, args[0], float(b, t, 180/math.Pi))
	}
	return b.Binary(ir.OpFMul, args[0], float(b, t, math.Pi/180))
}

func expandClass(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	const normal, finite = 0x108, 0x1F8 // the masks of llvm.is.fpclass
	if id == ir.IsNormal {
		return b.Intrinsic(ir.IsFPClass, t, args[0], b.Const(ir.I32, normal))
	}
	return b.Intrinsic(ir.IsFPClass, t, args[0], b.Const(ir.I32, finite))
}

// expandPow adds the cases that a shader's pow leaves undefined: a base that is not positive.
func expandPow(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	x, y := args[0], args[1]
	zero, one := float(b, t, 0), float(b, t, 1)
	isWhole := func(v ir.Value) ir.Value { return b.Compare(ir.FOEQ, b.Intrinsic(ir.Trunc, t, v), v) }
	size := b.Intrinsic(ir.FAbs, t, x)
	power := b.Intrinsic(ir.Pow, t, size, y)
	b.Insts[power].Flags |= ir.ApproxFunc
	ofZero := b.Select(b.Compare(ir.FOLT, y, zero), b.Binary(ir.OpFDiv, one, size), zero)
	power = b.Select(b.Compare(ir.FOEQ, x, zero), ofZero, power)
	power = b.Select(b.Binary(ir.OpOr, b.Compare(ir.FOEQ, y, zero), b.Compare(ir.FOEQ, size, one)), one, power)
	whole := isWhole(y)
	odd := b.Binary(ir.OpAnd, whole, b.Not(isWhole(b.Binary(ir.OpFMul, y, float(b, t, 0.5)))))
	power = b.Select(odd, b.Intrinsic(ir.CopySign, t, power, x), power)
	nan := b.Const(t, math.MaxUint64)
	return b.Select(b.Binary(ir.OpAnd, b.Compare(ir.FOLT, x, zero), b.Not(whole)), nan, power)
}

func lanesOf(b *ir.Builder, matrix ir.Value, rows, columns uint64) []ir.Value {
	lanes := make([]ir.Value, b.Lanes(b.TypeOf(matrix)))
	if rows > 1<<16 || columns > 1<<16 || uint64(len(lanes)) != rows*columns {
		diag.Fail(b.Pos, "a vector of %d is no matrix of %d rows and %d columns", len(lanes), rows, columns)
	}
	for i := range lanes {
		lanes[i] = b.Extract(matrix, i)
	}
	return lanes
}

func expandMatrixTranspose(b *ir.Builder, _ ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	rows, columns := b.Bits(args[1]), b.Bits(args[2])
	given := lanesOf(b, args[0], rows, columns)
	lanes := make([]ir.Value, len(given))
	for i := range uint64(len(lanes)) {
		lanes[i] = given[i%columns*rows+i/columns]
	}
	return b.Compose(t, lanes...)
}

func expandMatrixMultiply(b *ir.Builder, id ir.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	rows, inner, columns := b.Bits(args[2]), b.Bits(args[3]), b.Bits(args[4])
	left, right := lanesOf(b, args[0], rows, inner), lanesOf(b, args[1], inner, columns)
	if uint64(b.Lanes(t)) != rows*columns || b.TypeOf(left[0]) != b.Scalar(t) || b.TypeOf(right[0]) != b.Scalar(t) {
		diag.Fail(b.Pos, "%v of these matrices does not give a %s", id, b.TypeString(t))
	}
	multiply, add := ir.OpMul, ir.OpAdd
	if b.ScalarInfo(t).Kind == ir.KindFloat {
		multiply, add = ir.OpFMul, ir.OpFAdd
	}
	lanes := make([]ir.Value, rows*columns)
	for i := range rows * columns {
		for k := range inner {
			product := b.Binary(multiply, left[k*rows+i%rows], right[i/rows*inner+k])
			if k > 0 {
				product = b.Binary(add, lanes[i], product)
			}
			lanes[i] = product
		}
	}
	return b.Compose(t, lanes...)
}
