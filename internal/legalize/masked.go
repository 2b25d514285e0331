package legalize

// This file expands the accesses that a mask controls, into a branch for each lane.

import "github.com/spirea-gpu/spirea/internal/ir"

// eachActiveLane calls access with the place of each lane of a masked access of type t, whose
// pointer is argument i and whose mask follows that.
func (l *legalizer) eachActiveLane(c call, t ir.Type, i int, access func(lane int, active ir.Value, at place)) {
	l.checkSize(t)
	start, elem := placeOf(l.Func, c.v, i), l.Scalar(t)
	taken := l.Zero(ir.I32)
	for lane := range l.Lanes(t) {
		active, at := l.Extract(c.args[i+1], lane), start
		switch c.id {
		case ir.MaskedGather, ir.MaskedScatter:
			at.pointer, at.align = l.Extract(start.pointer, lane), l.alignOf(l.Call(c.v).Attrs.OfParam(i).Align, elem)
		case ir.MaskedLoad, ir.MaskedStore:
			if l.layout.Bits(elem)%8 != 0 { // Lanes would share bytes.
				l.refuseIntrinsic(c)
			}
			offset := l.layout.Offset(t, lane)
			at.pointer, at.align = l.offset(start.pointer, offset), start.align.At(offset)
		default:
			at, taken = l.element(start, elem, taken), l.add(taken, l.zext(active, ir.I32))
		}
		access(lane, active, at)
	}
}

func (l *legalizer) expandMaskedLoad(c call) ir.Value {
	var lanes []ir.Value
	l.eachActiveLane(c, c.t, 0, func(lane int, active ir.Value, at place) {
		lanes = append(lanes, l.when(active, l.Extract(c.args[2], lane), func() ir.Value { return l.load(l.Scalar(c.t), at) }))
	})
	return l.vectorOf(c.t, lanes)
}

func (l *legalizer) expandMaskedStore(c call) ir.Value {
	l.eachActiveLane(c, l.TypeOf(c.args[0]), 1, func(lane int, active ir.Value, at place) {
		l.when(active, ir.None, func() ir.Value { return l.store(at, l.Extract(c.args[0], lane)) })
	})
	return ir.None
}
