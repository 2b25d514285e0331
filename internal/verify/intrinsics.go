package verify

// What the Language Reference asks of some intrinsics and their signatures cannot say.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// unless returns rule if it does not hold.
func unless(holds bool, rule string) string {
	if holds {
		return ""
	}
	return rule
}

// brokenRule returns what a call that fits its signature lacks, or "".
func (c *checker) brokenRule(id ir.Intrinsic, result ir.Type, args []ir.Value, types []ir.Type) string {
	const sameLanes = "as many elements in its result as in its arguments"
	r := c.shape(result)
	arg := func(i int) shape { return c.shape(types[i]) }
	switch {
	case ir.ReduceAdd <= id && id <= ir.ReduceFMaximum:
		return unless(arg(len(types)-1).lanes != 0, "a vector")
	case ir.SMulFix <= id && id <= ir.UDivFixSat:
		return unless(c.Bits(args[2]) <= uint64(r.bits), "a scale that does not exceed the width")
	case ir.MemCpy <= id && id <= ir.MaskedCompressStore:
		return c.brokenMemoryRule(id, r, types)
	case ir.LRound <= id && id <= ir.FPToUISat, ir.StrictFPToSI <= id && id <= ir.StrictUIToFP:
		return unless(r.lanes == arg(0).lanes, sameLanes)
	}
	switch id {
	case ir.BSwap:
		return unless(r.bits%16 == 0, "an even number of bytes")
	case ir.BitwiseFunction:
		return unless(types[3] == ir.I32 && c.Bits(args[3]) <= 0xFF, "a table of type i32, from 0 to 255")
	case ir.SCmp, ir.UCmp:
		return unless(r.lanes == arg(0).lanes && r.bits >= 2, sameLanes+", each of at least 2 bits")
	case ir.Ldexp, ir.StrictLdexp, ir.PtrMask:
		return unless(r.lanes == arg(1).lanes, sameLanes)
	case ir.PowI, ir.StrictPowI:
		return unless(arg(1).lanes == 0 || arg(1).lanes == r.lanes, "a scalar exponent")
	case ir.FPTruncRound, ir.StrictFPTrunc:
		return unless(r.lanes == arg(0).lanes && r.bits < arg(0).bits, sameLanes+", and narrower ones")
	case ir.StrictFPExt:
		return unless(r.lanes == arg(0).lanes && r.bits > arg(0).bits, sameLanes+", and wider ones")
	case ir.Frexp:
		parts := c.Info(result).Members
		return unless(len(parts) == 2 && parts[0] == types[0] && c.shape(parts[1]).is(integer) &&
			c.shape(parts[1]).lanes == arg(0).lanes, "a result that holds the fraction and an integer exponent")
	case ir.ConvertToFP16:
		return unless(result == ir.I16 && arg(0).lanes == 0, "a scalar, and gives i16")
	case ir.ConvertFromFP16:
		return unless(types[0] == ir.I16 && r.lanes == 0, "an i16, and gives a scalar")
	case ir.Assume:
		return unless(types[0] == ir.I1, "an i1")
	case ir.IsConstant:
		return unless(result == ir.I1, "a result of type i1")
	case ir.StepVector:
		return unless(r.is(integer), "a vector of integers")
	case ir.VectorExtract:
		return c.brokenSubvectorRule(types[0], result, args[1])
	case ir.VectorInsert:
		return c.brokenSubvectorRule(result, types[1], args[2])
	case ir.LifetimeStart, ir.LifetimeEnd:
		return unless(arg(0).lanes == 0, "a scalar pointer")
	}
	return ""
}

func (c *checker) brokenSubvectorRule(whole, part ir.Type, index ir.Value) string {
	start, length := c.Bits(index), uint64(c.Lanes(whole))
	return unless(c.Scalar(whole) == c.Scalar(part) && start < length && start+uint64(c.Lanes(part)) <= length,
		"a part that has the type of the whole vector's elements and lies inside it")
}

func (c *checker) brokenMemoryRule(id ir.Intrinsic, vector shape, types []ir.Type) string {
	isVector := func(t ir.Type) bool { return c.shape(t).lanes != 0 }
	address := types[0]
	switch id {
	case ir.MemCpy, ir.MemCpyInline, ir.MemMove:
		return unless(!slices.ContainsFunc(types, isVector), "scalar arguments")
	case ir.MemSet, ir.MemSetInline:
		return unless(!slices.ContainsFunc(types, isVector) && types[1] == ir.I8, "scalar arguments, and an i8 to fill with")
	case ir.MaskedStore, ir.MaskedScatter, ir.MaskedCompressStore:
		vector, address = c.shape(types[0]), types[1]
	}
	if id == ir.MaskedGather || id == ir.MaskedScatter {
		return unless(c.shape(address).lanes == vector.lanes, "one pointer for each element")
	}
	return unless(!isVector(address), "a scalar pointer")
}
