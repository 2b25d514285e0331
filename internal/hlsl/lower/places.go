// Places: what an expression names, before it is read or written.

package lower

import (
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/types"
	"github.com/spirea-gpu/spirea/internal/ir"
)

type placeKind uint8

const (
	nowhere    placeKind = iota
	inValue              // v
	inMemory             // at the pointer v, in its own IR type
	inBuffer             // offset bytes past the pointer v, laid out by a rule
	inTexel              // of the handle v, at the coordinates index
	inResource           // what the application binds; index counts the descriptors of an array
	inPart               // part index of outer, which is read and written whole
	inLanes              // a swizzle of outer
	inBits               // a bit-field of the slot outer
)

type place struct {
	t      *types.Type
	v      ir.Value
	index  ir.Value
	level  ir.Value // of a texel, or its sample
	stored ir.Type  // in memory
	offset int      // also the first binding of a resource, from that of its variable
	step   int      // bytes between the lanes of a row of a matrix that is stored by columns, or 0

	kind     placeKind
	rule     types.Rule
	format   types.Format
	shared   bool // other threads may write next to it
	readOnly bool // nothing changes it while the shader runs
	whole    bool // it is a variable, and no part of one

	outer    *place
	swizzle  *check.Expr
	bits     *types.Field
	resource *resource
}

func (l *lowerer) valuePlace(v ir.Value, t *types.Type) place {
	return place{kind: inValue, t: t, v: v}
}

func (l *lowerer) inside(outer place, kind placeKind, t *types.Type) place {
	kept := l.outers.New()
	*kept = outer
	return place{kind: kind, t: t, outer: kept}
}

// temporary returns a new variable of the current function.
func (l *lowerer) temporary(t *types.Type) place {
	stored := l.typeOf(t)
	v := l.NewInst(ir.Inst{Op: ir.OpAlloca, Type: ir.Ptr, Sub: uint8(l.alignOf(stored)), Aux: uint32(stored), Pos: l.Pos}, l.i32(1))
	l.prologue = append(l.prologue, v)
	return place{kind: inMemory, t: t, v: v, stored: stored, whole: true}
}

// alignOf claims the alignment of a scalar, and for an aggregate that of the narrowest there is.
func (l *lowerer) alignOf(t ir.Type) ir.Align {
	return ir.AlignOf(uint64(max(l.ScalarInfo(t).Bits/8, 1)))
}

func (l *lowerer) spill(v ir.Value, t *types.Type) place {
	if !v.IsConst() || l.IsUndef(v) {
		p := l.temporary(t)
		l.store(p, v)
		return p
	}
	if l.tables[v] == nil {
		if l.tables == nil {
			l.tables = map[ir.Value]*ir.Global{}
		}
		l.tables[v] = l.add(&ir.Global{Type: l.TypeOf(v), Init: v, Linkage: ir.Private, Constant: true}, privateSpace)
	}
	return place{kind: inMemory, t: t, v: l.tables[v].Addr, stored: l.TypeOf(v), whole: true, readOnly: true}
}

// field returns field i of a struct.
func (l *lowerer) field(p place, i int) place {
	f := &p.t.Record.Fields[i]
	if f.BitWidth == 0 {
		return l.slot(p, f, f.Type)
	}
	word := f.Type
	if word.Scalar == types.Bool {
		word = l.program.Scalar(types.Uint)
	}
	bits := l.inside(l.slot(p, f, word), inBits, f.Type)
	bits.bits = f
	return bits
}

func (l *lowerer) slot(p place, f *types.Field, t *types.Type) place {
	switch p.kind {
	case inBuffer:
		p.offset, p.format = p.offset+p.rule.LayOut(p.t, 0).Offsets[f.Slot], f.Format
		p.t = t
		return p
	case inResource:
		return l.resourceField(p, f)
	}
	return l.descend(p, l.i32(f.Slot), t)
}

// index returns an element, a row or a component.
func (l *lowerer) index(p place, i ir.Value) place {
	t := l.partOf(p.t, 0)
	if n, known := l.Uint(i); known && p.t.Len > 0 && n >= uint64(p.t.Len) && p.kind != inBuffer {
		i = l.i32(p.t.Len - 1) // It is undefined, but must not make the module invalid.
	}
	switch {
	case p.kind == inBuffer:
		return l.indexBuffer(p, i, t)
	case p.kind == inLanes && l.ConstKind(i) == ir.ConstInt:
		return l.cell(*p.outer, p.swizzle.Lane(int(l.Bits(i)%4)))
	case p.t.Kind != types.KindArray && p.t.Kind != types.KindMatrix && p.t.Cols == 1:
		p.t = t
		return p
	case p.kind == inResource && (i.IsConst() || l.isDescriptorArray(p.resource, p.t)):
		return l.resourceElement(p, i)
	case p.kind == inValue && p.t.Kind == types.KindArray && !i.IsConst() && t.Holds&types.Resources == 0:
		p = l.spill(p.v, p.t)
	}
	return l.descend(p, i, t)
}

func (l *lowerer) descend(p place, i ir.Value, t *types.Type) place {
	n, known := l.Uint(i)
	known = known && n < uint64(numParts(p.t))
	switch {
	case p.kind == inValue && known:
		return l.valuePlace(l.fromStored(l.extract(p.v, int(n)), t), t)
	case p.kind == inMemory && (p.t.Kind != types.KindVector || p.shared) && (known || t.Holds&types.Resources == 0):
		if known || p.whole {
			p.v = l.GEP(p.stored, p.v, l.i32(0), i)
		} else {
			p.v = l.boundedGEP(p.stored, p.v, i)
		}
		p.t, p.stored, p.whole = t, l.Info(p.stored).Part(n), false
		return p
	}
	part := l.inside(p, inPart, t)
	part.index = i
	return part
}

// boundedGEP steps to an element with the promise that it is inside its array, which lets a back end
// keep the declared type of the memory around it.
func (l *lowerer) boundedGEP(array ir.Type, pointer, i ir.Value) ir.Value {
	v := l.Intrinsic(ir.StructuredGEP, l.TypeOf(pointer), pointer, i)
	l.Call(v).Attrs = &ir.AttrList{Params: []ir.Attrs{{Flags: ir.ElementType, Type: array}}}
	return v
}

func (l *lowerer) indexBuffer(p place, i ir.Value, t *types.Type) place {
	stride := p.rule.LayOut(p.t, p.format).Stride
	switch {
	case p.t.Kind == types.KindArray:
	case p.t.Kind != types.KindMatrix:
		stride, p.step = max(p.step, bytesOf(t)), 0
	case stride == 0:
		stride = int(p.t.Cols) * bytesOf(t)
	case p.format&types.RowMajor == 0:
		stride, p.step = bytesOf(t), stride
	}
	if n, known := l.Uint(i); known {
		p.offset += int(n) * stride
	} else if l.isAddress(p) {
		p.v = l.sum(p.v, l.BinaryConst(ir.OpMul, l.Cast(ir.OpZExt, i, ir.I64), uint64(stride)))
	} else if !l.IsUndef(i) {
		p.v = l.boundedGEP(l.Array(l.Array(ir.I8, uint64(stride)), uint64(numParts(p.t))), p.v, i)
	}
	p.t = t
	return p
}

// cell returns scalar i of a numeric place, counted along the rows.
func (l *lowerer) cell(p place, i int) place {
	if p.t.Kind == types.KindMatrix {
		p, i = l.index(p, l.i32(i/int(p.t.Cols))), i%int(p.t.Cols)
	}
	return l.index(p, l.i32(i))
}

func (l *lowerer) swizzled(p place, e *check.Expr) place {
	if e.Type.Components == 1 {
		return l.cell(p, e.Lane(0))
	}
	lanes := l.inside(p, inLanes, e.Type)
	lanes.swizzle = e
	return lanes
}

// pointer returns the address of a place in memory or in a buffer.
func (l *lowerer) pointer(p place) ir.Value {
	switch {
	case p.kind != inBuffer || p.offset == 0:
		return p.v
	case l.isAddress(p):
		return l.BinaryConst(ir.OpAdd, p.v, uint64(p.offset))
	}
	return l.GEP(ir.I8, p.v, l.i32(p.offset))
}

// isAddress reports whether a place in a buffer has an address of the device in place of a pointer.
func (l *lowerer) isAddress(p place) bool { return p.kind == inBuffer && l.TypeOf(p.v) == ir.I64 }

func (l *lowerer) load(p place) ir.Value {
	switch p.kind {
	case inValue:
		return p.v
	case inMemory:
		return l.fromStored(l.Load(p.stored, p.v, l.alignOf(p.stored)), p.t)
	case inBuffer:
		return l.loadBuffer(p)
	case inTexel:
		return l.loadTexel(p)
	case inResource:
		return l.loadResource(p)
	case inBits:
		return l.extractBits(l.toStored(l.load(*p.outer)), p.bits)
	case inLanes:
		return l.loadLanes(p)
	}
	whole := l.load(*p.outer)
	if n, known := l.Uint(p.index); known && n < uint64(numParts(p.outer.t)) {
		return l.fromStored(l.extract(whole, int(n)), p.t)
	}
	if p.outer.t.Kind == types.KindVector {
		return l.Emit(ir.Inst{Op: ir.OpExtractElement, Type: l.typeOf(p.t)}, whole, p.index)
	}
	v := l.extract(whole, 0)
	for i := 1; i < numParts(p.outer.t); i++ {
		v = l.choose(l.CompareConst(ir.EQ, p.index, uint64(i)), l.extract(whole, i), v)
	}
	return l.fromStored(v, p.t)
}

func (l *lowerer) loadLanes(p place) ir.Value {
	if p.outer.t.Kind == types.KindMatrix {
		return l.build(p.t, func(i int) ir.Value { return l.load(l.cell(*p.outer, p.swizzle.Lane(i))) })
	}
	var lanes [4]int
	for i := range p.t.Components {
		lanes[i] = p.swizzle.Lane(i)
	}
	return l.shuffle(l.load(*p.outer), lanes[:p.t.Components]...)
}

func (l *lowerer) store(p place, v ir.Value) {
	switch p.kind {
	case inMemory:
		if l.TypeOf(v) != p.stored {
			v = l.toStored(v)
		}
		l.Store(p.v, v, l.alignOf(p.stored))
	case inBuffer:
		l.storeBuffer(p, v)
	case inTexel:
		l.storeTexel(p, v)
	case inBits:
		l.store(*p.outer, l.insertBits(l.load(*p.outer), v, p.bits))
	case inLanes:
		l.storeLanes(p, v)
	case inPart:
		l.store(*p.outer, l.withPart(l.load(*p.outer), p.index, v))
	}
}

func (l *lowerer) withPart(whole, index, v ir.Value) ir.Value {
	t := l.TypeOf(whole)
	if l.Kind(t) == ir.KindVector {
		return l.Emit(ir.Inst{Op: ir.OpInsertElement, Type: t}, whole, v, index)
	}
	v = l.toStored(v)
	if n, known := l.Uint(index); known && n < l.Info(t).NumParts() {
		return l.Insert(whole, v, int(n))
	}
	for i := range int(l.Info(t).NumParts()) {
		whole = l.Insert(whole, l.choose(l.CompareConst(ir.EQ, index, uint64(i)), v, l.extract(whole, i)), i)
	}
	return whole
}

// storeLanes writes no other lane of memory that threads share.
func (l *lowerer) storeLanes(p place, v ir.Value) {
	outer, n := *p.outer, p.t.Components
	root := p.outer
	for root.kind == inLanes {
		root = root.outer
	}
	var lanes [4]int
	for i := range n {
		lanes[p.swizzle.Lane(i)%4] = i + 1
	}
	switch {
	case outer.t.Kind == types.KindMatrix || root.shared && n < outer.t.Components:
		for i := range n {
			l.store(l.cell(outer, p.swizzle.Lane(i)), l.extract(v, i))
		}
	case n == outer.t.Components:
		for i := range n {
			lanes[i]--
		}
		l.store(outer, l.shuffle(v, lanes[:n]...))
	default:
		whole := l.load(outer)
		for i := range n {
			whole = l.Insert(whole, l.extract(v, i), p.swizzle.Lane(i))
		}
		l.store(outer, whole)
	}
}
