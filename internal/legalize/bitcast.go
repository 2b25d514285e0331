package legalize

// This file reinterprets bits between types of which one is illegal or a mask. The first lane
// holds the lowest bits.

import "github.com/spirea-gpu/spirea/internal/ir"

func (l *legalizer) lowerBitCast(v ir.Value) ir.Value {
	x, to := l.Args(v)[0], l.Insts[v].Type
	from := l.TypeOf(x)
	fromVector, toVector := l.Kind(from) == ir.KindVector, l.Kind(to) == ir.KindVector
	switch {
	case from == to:
		return x
	case fromVector && l.Lanes(from) == 1:
		return l.Cast(ir.OpBitCast, l.Extract(x, 0), to)
	case toVector && l.Lanes(to) == 1:
		return l.vectorOf(to, []ir.Value{l.Cast(ir.OpBitCast, x, l.Scalar(to))})
	case from == ir.BFloat && l.is(from, illegal):
		return l.Cast(ir.OpBitCast, l.parts(x)[0], to)
	case to == ir.BFloat && l.is(to, illegal):
		return l.join(to, l.Cast(ir.OpBitCast, x, ir.I16))
	case fromVector && l.Lanes(from) == l.Lanes(to):
		return l.byLanes(v, l.splitVectorOf(v))
	case fromVector && l.isSplit(to):
		return l.joinEach(to, func(i int, part ir.Type) ir.Value {
			return l.bitsOfVector(x, uint64(l.formOf(to).starts[i])*l.layout.Bits(l.Scalar(to)), part)
		})
	case fromVector:
		return l.bitsOfVector(x, 0, to)
	}
	l.checkFormats(from, to)
	return l.assemble(l.fieldsOf(x), 0, to)
}

// checkFormats refuses a float that is wider than a limb, whose bits no legal integer can hold.
func (l *legalizer) checkFormats(types ...ir.Type) {
	for _, t := range types {
		if l.ScalarInfo(t).Kind == ir.KindFloat {
			l.formatOf(t)
		}
	}
}

// bitsOfVector returns the value of type t that starts at a bit of x. It reads only the lanes that
// overlap the result, so poison in the others does not spread.
func (l *legalizer) bitsOfVector(x ir.Value, start uint64, t ir.Type) ir.Value {
	elem, size := l.Scalar(l.TypeOf(x)), l.layout.Bits(t)
	l.checkFormats(elem, t)
	l.checkSize(t)
	width := l.layout.Bits(elem)
	first, end := int(start/width), int((start+size+width-1)/width)
	if run := l.lanesOf(elem, end-first); start%width == 0 && size%width == 0 && !l.is(run, illegal|boolean) && !l.is(t, illegal|boolean) {
		return l.Cast(ir.OpBitCast, l.slice(x, first, end), t)
	}
	var fields []field
	for i := first; i < end; i++ {
		for _, f := range l.fieldsOf(l.Extract(x, i)) {
			fields = append(fields, field{f.bits, f.start + uint64(i)*width, f.width})
		}
	}
	return l.assemble(fields, start, t)
}

// A field is an integer that holds some bits of a larger value, and zeros above them.
type field struct {
	bits         ir.Value
	start, width uint64
}

// fieldsOf cuts a scalar into fields that are at most a limb wide.
func (l *legalizer) fieldsOf(x ir.Value) []field {
	x = l.toBits(x)
	width := uint64(l.width(l.TypeOf(x)))
	if width <= limbBits {
		if l.isPromoted(l.TypeOf(x)) {
			x = l.parts(x)[0]
		}
		return []field{{x, 0, width}}
	}
	var fields []field
	for i, limb := range l.chunks(x, limbBits) {
		start := uint64(i) * limbBits
		fields = append(fields, field{limb, start, min(limbBits, width-start)})
	}
	return fields
}

// assemble returns the value of type t whose bits lie at start among fields, which are in order.
func (l *legalizer) assemble(fields []field, start uint64, t ir.Type) ir.Value {
	elem := l.Scalar(t)
	width := l.layout.Bits(elem)
	l.checkSize(t)
	lanes := make([]ir.Value, l.Lanes(t))
	for i := range lanes {
		var chunks []ir.Value
		for end := start + width; start < end; start = min(start+limbBits, end) {
			for fields[0].start+fields[0].width <= start {
				fields = fields[1:]
			}
			chunks = append(chunks, l.cut(fields, start, min(limbBits, end-start), l.Int(min(standardWidth(uint32(width)), limbBits))))
		}
		lanes[i] = l.fromBits(l.fromChunks(l.Int(uint32(width)), chunks), elem)
	}
	if elem == t {
		return lanes[0]
	}
	return l.vectorOf(t, lanes)
}

// cut returns an integer of type t whose lowest bits are those at start. The bits above width may be any.
func (l *legalizer) cut(fields []field, start, width uint64, t ir.Type) ir.Value {
	result := l.Zero(t)
	for _, f := range fields {
		switch {
		case f.start >= start+width:
			return result
		case f.start < start:
			result = l.zext(l.lshr(f.bits, uint32(start-f.start)), t)
		case l.TypeOf(f.bits) == ir.I1:
			result = l.or(result, l.Select(f.bits, l.Const(t, 1<<(f.start-start)), l.Zero(t)))
		default:
			result = l.or(result, l.shl(l.zext(f.bits, t), uint32(f.start-start)))
		}
	}
	return result
}
