// Reading and writing buffers, one vector at a time.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// ruleOf returns the layout of what a resource holds.
func (l *lowerer) ruleOf(o *types.Object) types.Rule {
	switch rules := &layouts[l.Layout]; {
	case o.Class == types.ByteAddress:
		return types.Packed
	case o.Class != types.Constants:
		return rules.storage
	case o.Has(types.InTexture):
		return rules.texture
	default:
		return rules.constants
	}
}

// contentOf returns the place of what a buffer holds, or of element i of a structured one.
func (l *lowerer) contentOf(t *types.Type, handle, i ir.Value) place {
	o := t.Object
	p := place{kind: inBuffer, t: t.Elem, rule: l.ruleOf(o), format: t.Format, shared: true, readOnly: !o.Has(types.Writable)}
	space := storageSpace
	if o.Register() == 'b' {
		space = uniformSpace
	}
	if o.Has(types.Ordered) {
		l.entry.ordered = true
	}
	if i == ir.None {
		p.v = l.Intrinsic(ir.ResourceBasePointer, l.Pointer(space), handle)
	} else {
		p.v = l.Intrinsic(ir.ResourcePointer, l.Pointer(space), handle, i)
	}
	return p
}

// bytesAt returns the place of a value of type t in a ByteAddressBuffer.
func (l *lowerer) bytesAt(buffer *types.Type, handle, offset ir.Value, t *types.Type) place {
	p := l.contentOf(buffer, handle, offset)
	if p.t = t; l.RowsInByteBuffers {
		p.format = types.RowMajor
	}
	return p
}

// isContiguous reports whether a place in a buffer is one scalar or vector of the IR.
func isContiguous(p place) bool {
	return !p.t.IsAggregate() && p.t.Kind != types.KindMatrix && (p.step == 0 || p.t.Cols == 1)
}

// storedVectors returns the places of the rows or columns that a matrix is stored as.
func (l *lowerer) storedVectors(p place) (vectors [4]place, n int, byColumns bool) {
	stride := p.rule.LayOut(p.t, p.format).Stride
	n, lanes := p.t.Vectors(p.format)
	if byColumns = p.format&types.RowMajor == 0; stride == 0 { // One row or one column.
		n, lanes, byColumns = 1, p.t.Size(), p.t.Rows > 1
	}
	p.t = l.program.Numeric(p.t.Scalar, types.VectorOf(lanes))
	for i := range n {
		vectors[i] = p
		p.offset += stride
	}
	return vectors, n, byColumns
}

func (l *lowerer) bufferPart(p place, i int) place {
	if p.t.Kind == types.KindStruct {
		f := fieldInSlot(p.t, i)
		if f.BitWidth > 0 && f.Type.Scalar == types.Bool {
			return l.slot(p, f, l.program.Scalar(types.Uint))
		}
		return l.slot(p, f, f.Type)
	}
	return l.index(p, l.i32(i))
}

func (l *lowerer) loadBuffer(p place) ir.Value {
	switch {
	case isContiguous(p) && l.isAddress(p):
		return l.fromStored(l.op(ir.AddressLoad, l.storedType(p.t), l.pointer(p)), p.t)
	case isContiguous(p):
		t := l.storedType(p.t)
		return l.fromStored(l.Load(t, l.pointer(p), l.alignOf(t)), p.t)
	case p.t.Kind == types.KindMatrix:
		return l.matrixValue(l.loadMatrix(p), p.t)
	}
	l.limitParts(p.t)
	return l.build(p.t, func(i int) ir.Value { return l.loadBuffer(l.bufferPart(p, i)) })
}

func (l *lowerer) loadMatrix(p place) (m matrix) {
	vectors, n, byColumns := l.storedVectors(p)
	for i, vector := range vectors[:n] {
		m.vectors[i] = l.loadBuffer(vector)
	}
	m.n, m.byColumns = n, byColumns
	return m
}

func (l *lowerer) storeBuffer(p place, v ir.Value) {
	switch {
	case isContiguous(p) && l.isAddress(p):
		l.op(ir.AddressStore, ir.Void, l.pointer(p), l.toStored(v))
	case isContiguous(p):
		v = l.toStored(v)
		l.Store(l.pointer(p), v, l.alignOf(l.TypeOf(v)))
	case p.t.Kind == types.KindMatrix:
		vectors, n, byColumns := l.storedVectors(p)
		m := l.oriented(l.rowsOf(v, p.t), byColumns)
		for i, vector := range vectors[:n] {
			l.storeBuffer(vector, m.vectors[i])
		}
	default:
		l.limitParts(p.t)
		for i := range numParts(p.t) {
			l.storeBuffer(l.bufferPart(p, i), l.extract(v, i))
		}
	}
}
