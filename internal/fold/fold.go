// Package fold evaluates operations on constants, exactly as a target must.
//
// It declines what has no one right answer: division by zero, a shift or a conversion out of range,
// a NaN as a result. Where an operand is undef or poison it may take zero. Its numbers have at most
// 64 bits.
package fold

import "github.com/spirea-gpu/spirea/internal/ir"

// MaxParts limits the vectors and aggregates that are evaluated, since each result is stored whole.
const MaxParts = 64

// A Folder evaluates constants of one context.
type Folder struct {
	*ir.Context

	// Floats allows arithmetic on floats. It rounds to nearest and keeps denormals, so it is right
	// only where no mode says otherwise.
	Floats bool
}

// A number is one lane of a constant.
type number struct {
	bits  uint64
	width uint32
	t     ir.Type
}

func (n number) signed() int64 { return int64(n.bits<<(64-n.width)) >> (64 - n.width) }

// operands holds the lanes of one operation.
type operands [3]number

// Inst returns the constant that an operation gives for constant operands, or None.
func (f Folder) Inst(in *ir.Inst, args []ir.Value) ir.Value {
	switch op := in.Op; {
	case op == ir.OpBitCast:
		return f.BitCast(args[0], in.Type)
	case op == ir.OpFreeze:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return x[0].bits, true })
	case op == ir.OpFNeg:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return x[0].bits ^ x[0].sign(), true })
	case op.IsBinary() && op < ir.OpFAdd:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return integerBinary(op, x[0], x[1]) })
	case op == ir.OpICmp:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return compareIntegers(in.Predicate(), x[0], x[1]), true })
	case op == ir.OpTrunc, op == ir.OpZExt:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return x[0].bits, true })
	case op == ir.OpSExt:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return uint64(x[0].signed()), true })
	case op == ir.OpFCmp, op.IsBinary(), ir.OpFPToUI <= op && op <= ir.OpFPExt:
		return f.floatInst(in, args)
	}
	return f.rearrange(in, args)
}

// lanewise applies rule to each lane of args, and cuts its results to the width of t.
func (f Folder) lanewise(t ir.Type, args []ir.Value, rule func(operands) (uint64, bool)) ir.Value {
	scalar, count := f.Scalar(t), f.Lanes(t)
	if width := f.Info(scalar).Bits; width == 0 || width > 64 || count > MaxParts {
		return ir.None
	}
	var buffer [16]ir.Value
	lanes := buffer[:0]
	for lane := range count {
		var x operands
		for i, arg := range args {
			var ok bool
			if x[i], ok = f.lane(arg, lane); !ok {
				return ir.None
			}
		}
		bits, ok := rule(x)
		if !ok {
			return ir.None
		}
		lanes = append(lanes, f.Const(scalar, bits))
	}
	if scalar == t {
		return lanes[0]
	}
	return f.Aggregate(t, lanes)
}

// lane returns lane i of v. A scalar has every lane.
func (f Folder) lane(v ir.Value, i int) (n number, ok bool) {
	if f.ConstKind(v) == ir.ConstAggregate {
		v = f.Operands(v)[i]
	}
	n.t = f.Scalar(f.ConstType(v))
	n.width = f.Info(n.t).Bits
	switch f.ConstKind(v) {
	case ir.ConstInt, ir.ConstFloat:
		n.bits = f.Bits(v)
	case ir.ConstExpr:
		return n, false
	}
	return n, n.width != 0 && n.width <= 64
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
