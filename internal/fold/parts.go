package fold

// Operations that only move the parts or the bits of constants.

import "github.com/spirea-gpu/spirea/internal/ir"

func (f Folder) rearrange(in *ir.Inst, args []ir.Value) ir.Value {
	switch in.Op {
	case ir.OpExtractElement, ir.OpExtractValue:
		v := args[0]
		for _, index := range args[1:] {
			i, ok := f.Uint(index)
			if !ok {
				return ir.None
			}
			v = f.Part(v, i)
		}
		return v
	case ir.OpInsertElement, ir.OpInsertValue:
		return f.insert(args[0], args[1], args[2:])
	case ir.OpShuffleVector:
		return f.compose(in.Type, func(lane uint64) ir.Value {
			i, ok := f.Uint(f.Part(args[2], lane))
			if !ok {
				return f.Poison(f.Scalar(in.Type))
			}
			count := uint64(f.Lanes(f.ConstType(args[0])))
			return f.Part(args[i/count], i%count)
		})
	case ir.OpSelect:
		return f.lanewise(in.Type, args, func(x operands) (uint64, bool) { return x[2-x[0].bits].bits, true })
	}
	return ir.None
}

// compose returns the vector or aggregate of type t with the given parts, or None if one is None.
func (f Folder) compose(t ir.Type, part func(i uint64) ir.Value) ir.Value {
	count := f.Info(t).NumParts()
	if count > MaxParts {
		return ir.None
	}
	var buffer [16]ir.Value
	parts := buffer[:0]
	for i := range count {
		if parts = append(parts, part(i)); parts[i] == ir.None {
			return ir.None
		}
	}
	return f.Aggregate(t, parts)
}

func (f Folder) insert(whole, v ir.Value, path []ir.Value) ir.Value {
	if len(path) == 0 {
		return v
	}
	index, ok := f.Uint(path[0])
	if !ok || f.ConstKind(whole) == ir.ConstExpr {
		return ir.None
	}
	return f.compose(f.ConstType(whole), func(i uint64) ir.Value {
		if i == index {
			return f.insert(f.Part(whole, i), v, path[1:])
		}
		return f.Part(whole, i)
	})
}

// BitCast returns the constant of type t that has the bits of v, or None. Lanes are in the
// little-endian order of every GPU.
func (f Folder) BitCast(v ir.Value, t ir.Type) ir.Value {
	from, scalar := f.ConstType(v), f.Scalar(t)
	width := int(f.Info(scalar).Bits)
	switch {
	case f.IsUndef(v):
		return f.Undef(t)
	case width == 0 || width > 64 || f.Lanes(from) > MaxParts:
		return ir.None
	}
	step := int(f.ScalarInfo(from).Bits)
	lane := func(i uint64) ir.Value {
		var bits uint64
		for done := 0; done < width; {
			at := int(i)*width + done
			n, ok := f.lane(v, at/step)
			if !ok {
				return ir.None
			}
			bits |= n.bits >> (at % step) << done
			done += step - at%step
		}
		return f.Const(scalar, bits)
	}
	if scalar == t {
		return lane(0)
	}
	return f.compose(t, lane)
}
