package layout

// From indices to offsets, and back.

import (
	"sort"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// ConstantOffset returns the bytes that a GEP over elem adds to its pointer, modulo 2^64. It fails
// unless every index is a scalar constant.
func (l *Layout) ConstantOffset(elem ir.Type, indices []ir.Value) (offset uint64, ok bool) {
	for i, index := range indices {
		n, ok := l.types.Sint(index)
		if !ok {
			return 0, false
		}
		if info := l.types.Info(elem); i > 0 && info.Kind == ir.KindStruct {
			offset, elem = offset+l.Offset(elem, int(n)), info.Members[n]
			continue
		} else if i > 0 {
			elem = info.Elem
		}
		offset += uint64(n) * l.Size(elem)
	}
	return offset, true
}

// PartAt returns the last part of a struct, array or vector that starts at or before offset, and
// where it starts. It fails if there is none, or if the parts are not whole bytes.
func (l *Layout) PartAt(t ir.Type, offset uint64) (i, start uint64, ok bool) {
	info := l.types.Info(t)
	if info.NumParts() == 0 || info.Kind == ir.KindVector && l.Bits(info.Elem)%8 != 0 {
		return 0, 0, false
	}
	if info.Kind == ir.KindStruct {
		offsets := l.place(t).offsets
		i = uint64(sort.Search(len(offsets), func(i int) bool { return offsets[i] > offset }) - 1)
		return i, offsets[i], true
	}
	stride := l.Offset(t, 1)
	i = min(offset/max(stride, 1), info.Len-1)
	return i, i * stride, true
}
