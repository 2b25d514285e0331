package logical

// Pointers to texels. An image is read and written a whole texel at a time.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

const texelLanes = 4

func (r *rewriter) accessTexel(v ir.Value, a access, s site) ir.Value {
	channel, args := s.root.Type, slices.Clone(r.Args(v))
	size := r.layout.Size(channel)
	lanes := int(r.layout.StoreSize(a.t) / size)
	switch {
	case s.texel == ir.None, r.Info(a.t).IsAggregate(), lanes == 0, lanes > texelLanes,
		r.layout.Bits(a.t) != uint64(lanes)*r.layout.Bits(channel), alignment(s.sum)%int64(size) != 0:
		diag.Fail(r.pos, "a texel of %s cannot be accessed as %s", r.TypeString(channel), r.TypeString(a.t))
	case a.atomic && (a.t != channel || alignment(s.sum) != 0):
		diag.Fail(r.pos, "an atomic on an image must cover the one channel of its texel")
	}
	texel := r.Current(s.texel)
	if a.atomic {
		args[0] = r.b.Intrinsic(ir.ResourcePointer, ir.Ptr, r.handle(s.place), texel)
		return r.b.Emit(s.inst, args...)
	}
	whole, part := r.Vector(channel, texelLanes), channel
	if lanes > 1 {
		part = r.Vector(channel, lanes)
	}
	read := func(t ir.Type) ir.Value { return r.b.Intrinsic(ir.LoadTexel, t, r.handle(s.place), texel) }
	lane := func(i int) ir.Value { return r.quotient(s.plus(uint64(i)*size), int64(size)) }
	fromStart := alignment(s.sum) == 0
	if !a.stores && fromStart {
		return r.b.Cast(ir.OpBitCast, read(part), a.t)
	}
	if !a.stores {
		old, parts := read(whole), make([]ir.Value, lanes)
		for i := range parts {
			parts[i] = r.b.Emit(ir.Inst{Op: ir.OpExtractElement, Type: channel}, old, lane(i))
		}
		if lanes > 1 {
			parts[0] = r.b.Compose(part, parts...)
		}
		return r.b.Cast(ir.OpBitCast, parts[0], a.t)
	}

	value := r.b.Cast(ir.OpBitCast, args[1], part)
	if !fromStart || lanes < channelsOf(s.place) {
		given := value
		value = read(whole)
		for i := range lanes {
			scalar := given
			if lanes > 1 {
				scalar = r.b.Extract(given, i)
			}
			value = r.b.Emit(ir.Inst{Op: ir.OpInsertElement, Type: whole}, value, scalar, lane(i))
		}
	}
	r.b.Intrinsic(ir.StoreTexel, ir.Void, r.handle(s.place), texel, value)
	return ir.None
}

// channelsOf returns how many channels a store must cover to leave nothing of the old texel.
func channelsOf(p place) int {
	n := texelLanes
	for _, known := range [...]int{p.channels, p.root.Channels} {
		if known > 0 {
			n = min(n, known)
		}
	}
	return n
}
