package legalize

// This file lowers allocas, addresses, and the loads and stores that are not atomic. An access
// touches the bytes that the original did and no others, since those may be another thread's.

import (
	"math/bits"
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// maxAccessBytes limits an aggregate that is loaded or stored member by member.
const maxAccessBytes = 1 << 16

// hoistAllocas moves the fixed allocas to the front, where no rule can split the block before them.
func hoistAllocas(f *ir.Func) {
	rank := func(v ir.Value) int { return choose(f.OpOf(v) == ir.OpAlloca && f.Args(v)[0].IsConst(), 0, 1) }
	order := func(x, y ir.Value) int { return rank(x) - rank(y) }
	if entry := f.Blocks[ir.Entry].Insts; !slices.IsSortedFunc(entry, order) {
		slices.SortStableFunc(entry, order)
	}
}

func (l *legalizer) lowerAlloca(v ir.Value) ir.Value {
	in, count := l.Insts[v], l.Args(v)[0]
	if l.is(l.TypeOf(count), illegal|boolean) {
		count = l.zext(count, l.address(in.Type))
	}
	in.Sub, in.Aux = uint8(l.alignOf(in.Align(), in.ElemType())), uint32(l.stored(in.ElemType()))
	return l.Intercept(l.derive(v, in, count))
}

// lowerGEP widens odd indices. Over a type that is stored as another, it takes a step for each
// index that is not constant, and one in bytes for all that are.
func (l *legalizer) lowerGEP(v ir.Value) ir.Value {
	in := l.Insts[v]
	args := mapped(l.Args(v), func(arg ir.Value) ir.Value {
		if t := l.TypeOf(arg); l.is(t, illegal|boolean) {
			return l.sext(arg, l.WithScalar(t, l.address(l.Scalar(in.Type))))
		}
		return arg
	})
	if !l.is(in.ElemType(), repacked) {
		return l.like(v, in.Type, args...)
	}
	pointer := l.Broadcast(args[0], in.Type)
	offset := l.walkGEP(in.ElemType(), args[1:], func(elem ir.Type, index ir.Value) {
		pointer = l.GEP(l.stored(elem), pointer, index)
	})
	return l.offset(pointer, offset)
}

// walkGEP returns the sum of a GEP's constant steps in bytes, and passes each other step to step.
func (l *legalizer) walkGEP(elem ir.Type, indices []ir.Value, step func(elem ir.Type, index ir.Value)) (offset uint64) {
	for i, index := range indices {
		n, known := l.Sint(l.SplatOf(index))
		if outer := elem; i > 0 {
			if elem = l.Info(outer).Part(uint64(n)); l.Kind(outer) == ir.KindStruct {
				offset += l.layout.Offset(outer, int(n))
				continue
			}
		}
		if size := l.layout.Size(elem); known {
			offset += uint64(n) * size
		} else if size != 0 {
			step(elem, index)
		}
	}
	return offset
}

// offset returns the address so many bytes past pointer.
func (l *legalizer) offset(pointer ir.Value, bytes uint64) ir.Value {
	if bytes == 0 {
		return pointer
	}
	return l.GEP(ir.I8, pointer, l.Const(l.address(l.Scalar(l.TypeOf(pointer))), bytes))
}

// accessAt repeats a load or a store of type whole on the piece at an offset. A load has no value.
func (l *legalizer) accessAt(v ir.Value, whole ir.Type, offset uint64, result ir.Type, value ...ir.Value) ir.Value {
	in := l.Insts[v]
	in.Type, in.Sub = result, uint8(l.alignOf(in.Align(), whole).At(offset))
	return l.Intercept(l.derive(v, in, append([]ir.Value{l.offset(l.Args(v)[0], offset)}, value...)...))
}

// A span is a piece of a value in memory.
type span struct {
	t      ir.Type
	offset uint64
	index  int // of its member, or of its first lane
}

// spansOf cuts an aggregate into its members, a vector into its parts or lanes, and an integer into
// the widest standard ones. It returns nil for what must first become an integer.
func (l *legalizer) spansOf(t ir.Type) (spans []span) {
	switch info := l.Info(t); {
	case info.Kind == ir.KindInt:
		l.checkSize(t)
		for offset, size := uint64(0), l.layout.StoreSize(t); offset < size; {
			unit := min(uint64(1)<<(bits.Len64(size-offset)-1), limbBits/8)
			spans, offset = append(spans, span{t: l.Int(uint32(8 * unit)), offset: offset}), offset+unit
		}
	case info.Kind == ir.KindFloat, info.Kind == ir.KindVector && l.layout.Bits(info.Elem)%8 != 0:
		return nil
	case l.isSplit(t):
		for i, part := range l.formOf(t).parts {
			start := l.formOf(t).starts[i]
			spans = append(spans, span{part, l.layout.Offset(t, start), start})
		}
	case l.layout.Size(t) > maxAccessBytes:
		l.refuseSize(t, maxAccessBytes, "bytes")
	default:
		for i := range info.NumParts() {
			spans = append(spans, span{info.Part(i), l.layout.Offset(t, int(i)), int(i)})
		}
	}
	return spans
}

func (l *legalizer) lowerLoad(v ir.Value) ir.Value {
	t := l.Insts[v].Type
	if l.Insts[v].Atomic().Ordering != ir.NotAtomic {
		return l.lowerAtomic(v)
	}
	if l.layout.Size(t) == 0 {
		return l.Zero(t)
	}
	spans := l.spansOf(t)
	if spans == nil {
		return l.fromBits(l.accessAt(v, t, 0, l.Int(uint32(l.layout.Bits(t)))), t)
	}
	pieces := mapped(spans, func(s span) ir.Value { return l.accessAt(v, t, s.offset, s.t) })
	switch l.Kind(t) {
	case ir.KindVector:
		return l.vectorOf(t, pieces)
	case ir.KindInt:
		fields := make([]field, len(spans))
		for i, s := range spans {
			fields[i] = field{pieces[i], 8 * s.offset, uint64(l.width(s.t))}
		}
		return l.assemble(fields, 0, t)
	}
	return l.Compose(t, pieces...)
}

func (l *legalizer) lowerStore(v ir.Value) ir.Value {
	in, pointer, x := l.Insts[v], l.Args(v)[0], l.Args(v)[1]
	t := l.TypeOf(x)
	switch size := l.layout.StoreSize(t); {
	case in.Atomic().Ordering != ir.NotAtomic:
		return l.lowerAtomic(v)
	case size == 0:
		return ir.None
	case l.Info(t).IsAggregate() && (l.IsZero(x) || l.IsUndef(x)):
		to := place{pointer, l.alignOf(in.Align(), t), in.Flags}
		return l.fill(to, l.Zero(ir.I8), l.Const(l.address(l.TypeOf(pointer)), size))
	}
	spans := l.spansOf(t)
	if spans == nil {
		return l.accessAt(v, t, 0, ir.Void, l.toBits(x))
	}
	var fields []field
	if l.Kind(t) == ir.KindInt {
		fields = l.fieldsOf(x)
	}
	for _, s := range spans {
		var piece ir.Value
		switch l.Kind(t) {
		case ir.KindVector:
			piece = l.slice(x, s.index, s.index+l.Lanes(s.t))
		case ir.KindInt:
			piece = l.cut(fields[8*s.offset/limbBits:], 8*s.offset, uint64(l.width(s.t)), s.t)
		default:
			piece = l.Extract(x, s.index)
		}
		l.accessAt(v, t, s.offset, ir.Void, piece)
	}
	return ir.None
}

// expandPtrMask steps from the pointer, so that the result keeps its origin.
func (l *legalizer) expandPtrMask(c call) ir.Value {
	address := l.Cast(ir.OpPtrToInt, c.args[0], l.TypeOf(c.args[1]))
	return l.GEP(ir.I8, c.args[0], l.sub(l.and(address, c.args[1]), address))
}

func (l *legalizer) expandStructuredGEP(c call) ir.Value {
	return l.GEP(l.Call(c.v).Attrs.OfParam(0).Type, c.args[0], append([]ir.Value{l.Zero(ir.I32)}, c.args[1:]...)...)
}

func (l *legalizer) expandStructuredAlloca(c call) ir.Value {
	t := l.Call(c.v).Attrs.OfResult().Type
	return l.Emit(ir.Inst{Op: ir.OpAlloca, Type: c.t, Sub: uint8(l.layout.Align(t)), Aux: uint32(t)}, l.Const(ir.I32, 1))
}
