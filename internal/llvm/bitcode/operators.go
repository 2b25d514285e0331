package bitcode

// The numbers of operations and flags, which instructions and constant expressions share.

import "github.com/spirea-gpu/spirea/internal/ir"

// binaryOps holds, for each number, the operation on integers and that on floats.
var binaryOps = [...][2]ir.Op{
	{ir.OpAdd, ir.OpFAdd}, {ir.OpSub, ir.OpFSub}, {ir.OpMul, ir.OpFMul}, {ir.OpUDiv}, {ir.OpSDiv, ir.OpFDiv},
	{ir.OpURem}, {ir.OpSRem, ir.OpFRem}, {ir.OpShl}, {ir.OpLShr}, {ir.OpAShr}, {ir.OpAnd}, {ir.OpOr}, {ir.OpXor},
}

var castOps = [...]ir.Op{
	ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPTrunc, ir.OpFPExt,
	ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPtrToInt,
}

func (d *decoder) binaryOp(number uint64, t ir.Type) ir.Op {
	if number >= uint64(len(binaryOps)) {
		d.unknown("binary operation", number)
	}
	ops := binaryOps[number]
	if ops[1] != ir.OpInvalid && d.ScalarInfo(t).Kind == ir.KindFloat {
		return ops[1]
	}
	return ops[0]
}

func (d *decoder) castOp(number uint64) ir.Op {
	if number >= uint64(len(castOps)) {
		d.unknown("cast", number)
	}
	return castOps[number]
}

// comparison returns the Op and the Sub of a predicate.
func (d *decoder) comparison(predicate uint64) (ir.Op, uint8) {
	if predicate <= uint64(ir.FTrue) {
		return ir.OpFCmp, uint8(predicate)
	}
	if predicate < uint64(ir.EQ) || predicate > uint64(ir.SLE) {
		d.unknown("predicate", predicate)
	}
	return ir.OpICmp, uint8(predicate)
}

// flagIf returns flag if a bit of an operand is set.
func flagIf(bits uint64, bit int, flag ir.Flags) ir.Flags { return ir.Flags(bits>>bit&1) * flag }

func wrapFlags(bits uint64) ir.Flags {
	return flagIf(bits, 0, ir.NoUnsignedWrap) | flagIf(bits, 1, ir.NoSignedWrap)
}

func mathFlags(bits uint64) ir.Flags {
	if bits == 0 {
		return 0
	}
	return flagIf(bits, 0, ir.FastMath) | flagIf(bits, 1, ir.NoNaNs) | flagIf(bits, 2, ir.NoInfs) |
		flagIf(bits, 3, ir.NoSignedZeros) | flagIf(bits, 4, ir.AllowReciprocal) | flagIf(bits, 5, ir.Contract) |
		flagIf(bits, 6, ir.ApproxFunc) | flagIf(bits, 7, ir.Reassoc)
}

func gepFlags(bits uint64) ir.Flags {
	return flagIf(bits, 0, ir.InBounds) | flagIf(bits, 2, ir.NoUnsignedWrap)
}

func binaryFlags(op ir.Op, bits uint64) ir.Flags {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
		return wrapFlags(bits)
	case ir.OpUDiv, ir.OpSDiv, ir.OpLShr, ir.OpAShr:
		return flagIf(bits, 0, ir.Exact)
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem:
		return mathFlags(bits)
	}
	return 0
}

func castFlags(op ir.Op, bits uint64) ir.Flags {
	switch op {
	case ir.OpTrunc:
		return wrapFlags(bits)
	case ir.OpFPTrunc, ir.OpFPExt, ir.OpSIToFP:
		return mathFlags(bits)
	case ir.OpUIToFP:
		return mathFlags(bits >> 1) // The lowest bit is nneg.
	}
	return 0
}
