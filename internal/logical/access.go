package logical

// Loads, stores and atomics. An access that matches no one part of its root is split into its
// scalars, and a scalar into the bytes that each scalar of the root holds.

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
)

// A site is an access, or a part of one, to one root.
type site struct {
	place
	inst  ir.Inst
	align ir.Align
}

func (s site) part(offset uint64) site {
	s.sum, s.align = s.plus(offset), s.align.At(offset)
	return s
}

func (r *rewriter) access(v ir.Value, a access, at place) ir.Value {
	s := site{at, r.Insts[v], max(r.Insts[v].Align(), ir.AlignOf(1))}
	var buffer [3]ir.Value
	args := append(buffer[:0], r.Args(v)...)
	switch {
	case a.stores && at.root.ReadOnly && r.placeOf(args[0]).merge == nil:
		diag.Fail(r.pos, "this writes to memory that a shader can only read")
	case a.stores && at.root.ReadOnly && s.inst.Op == ir.OpStore: // The pointer must have another root here.
		return ir.None
	case a.stores && at.root.ReadOnly:
		return r.Undef(s.inst.Type)
	case at.root.Texel:
		return r.accessTexel(v, a, s)
	case at.root.Step != 0:
		args[0] = r.bytePointer(at)
		return r.b.Emit(s.inst, args...)
	case a.atomic:
		return r.atomic(s, a.t, args)
	case a.stores:
		r.store(s, args[1])
		return ir.None
	}
	return r.load(s, a.t)
}

func (r *rewriter) pointer(at place, path []step) ir.Value {
	base := at.root.value
	if base == ir.None {
		base = r.b.Intrinsic(ir.ResourceBasePointer, ir.Ptr, r.handle(at))
	}
	if len(path) == 0 {
		return base
	}
	var buffer [8]ir.Value
	indices := append(buffer[:0], r.Zero(ir.I32))
	for _, s := range path {
		indices = append(indices, r.quotient(s.sum, s.stride))
	}
	return r.b.GEP(at.root.view.t, base, indices...)
}

// bytePointer returns the pointer to a place in a root that is addressed by bytes.
func (r *rewriter) bytePointer(at place) ir.Value {
	base, size := r.pointer(at, nil), int64(at.root.Row)
	if size == 0 {
		return r.b.GEP(ir.I8, base, r.quotient(at.sum, 1))
	}
	if at.texel != ir.None {
		return r.b.GEP(r.Array(ir.I8, uint64(size)), base, r.index(at.texel), r.quotient(at.sum, 1))
	}
	inner := sum{constant: (at.constant%size + size) % size}
	rows := sum{constant: at.constant - inner.constant}
	for _, t := range at.terms {
		if t.stride%size == 0 {
			rows.terms = append(rows.terms, t)
		} else {
			inner.terms = append(inner.terms, t)
		}
	}
	row, offset := r.quotient(rows, size), r.quotient(inner, 1)
	if !allBounded(inner.terms) { // They may lead to another row, in either direction.
		total := r.quotient(at.sum, 1)
		row, offset = r.b.BinaryConst(ir.OpUDiv, total, uint64(size)), r.b.BinaryConst(ir.OpURem, total, uint64(size))
	}
	return r.b.GEP(r.Array(ir.I8, uint64(size)), base, row, offset)
}

// direct returns the part of the root that can be accessed as a value of type t.
func (r *rewriter) direct(s site, t ir.Type) (spot, bool) {
	view := s.root.view
	if !view.flat {
		return r.walk.direct(&s.root.Memory, view.t, s.place, t)
	}
	s.member = 0
	if found, ok := r.walk.direct(&s.root.Memory, view.t, s.place, t); ok {
		return found, true
	}
	size := r.layout.Size(view.unit)
	if !r.walk.serves(spot{t: view.unit}, t) || r.alignmentOf(s, size) < size {
		return spot{}, false
	}
	return r.unitAt(s), true
}

// alignmentOf returns a power of two that divides the offset of a scalar of some size.
func (r *rewriter) alignmentOf(s site, size uint64) uint64 {
	const most = 1 << 32
	known := max(s.align, ir.AlignOf(uint64(alignment(s.sum))|most)).Bytes()
	if s.root.Raw && s.terms != nil {
		return max(known, min(size, 4))
	}
	return known
}

// unitAt returns the unit of a flat root that holds the first byte of a site.
func (r *rewriter) unitAt(s site) spot {
	view := s.root.view
	size := r.layout.Size(view.unit)
	var index ir.Value
	if alignment(s.sum)%int64(size) == 0 {
		index = r.quotient(s.sum, int64(size))
	} else {
		index = r.b.BinaryConst(ir.OpLShr, r.quotient(s.sum, 1), uint64(ir.AlignOf(size)-1))
	}
	by := func(index ir.Value) step { return step{sum{terms: []term{{index: index, stride: 1}}}, 1} }
	if !s.root.Rows {
		return spot{path: []step{by(index)}, t: view.unit}
	}
	lanes := 16 / size
	row, lane := r.b.BinaryConst(ir.OpUDiv, index, lanes), r.b.BinaryConst(ir.OpURem, index, lanes)
	return spot{path: []step{by(row), by(lane)}, t: view.unit}
}

// A piece is some bytes of a scalar of the root.
type piece struct {
	spot
	shift ir.Value // the bits below them, as an i32
	bytes uint64
}

// pieces returns where the bytes of a scalar of at most a word lie.
func (r *rewriter) pieces(s site, bytes uint64) (pieces []piece) {
	view := s.root.view
	if view.flat {
		s.member = 0
	}
	if cells, ok := r.walk.cells(view.t, s.place, bytes); ok {
		for _, c := range cells {
			pieces = append(pieces, piece{c.spot, r.Const(ir.I32, 8*uint64(c.constant)), c.bytes})
		}
		return pieces
	}
	size := r.layout.Size(view.unit)
	n := min(bytes, size, r.alignmentOf(s, bytes))
	for done := uint64(0); done < bytes; done += n {
		part, shift := s.part(done), r.Zero(ir.I32)
		if n < size {
			shift = r.b.BinaryConst(ir.OpShl, r.b.BinaryConst(ir.OpAnd, r.quotient(part.sum, 1), size-1), 3)
		}
		pieces = append(pieces, piece{r.unitAt(part), shift, n})
	}
	return pieces
}

func (r *rewriter) loadAt(s site, pointer ir.Value, t ir.Type) ir.Value {
	return r.b.Emit(ir.Inst{Op: ir.OpLoad, Type: t, Flags: s.inst.Flags & ir.Volatile}, pointer)
}

func (r *rewriter) storeAt(s site, at spot, v ir.Value) {
	v = r.b.Cast(ir.OpBitCast, v, at.t)
	r.b.Emit(ir.Inst{Op: ir.OpStore, Type: ir.Void, Flags: s.inst.Flags & ir.Volatile}, r.pointer(s.place, at.path), v)
}

func (r *rewriter) parts(t ir.Type) (whole ir.Type, ok bool) {
	if r.Kind(t) == ir.KindVector && r.Scalar(t) == ir.I1 {
		diag.Fail(r.pos, "a shader can access a vector of i1 only in memory of that type")
	}
	r.checkScalars(t)
	return r.walk.split(t)
}

func (r *rewriter) load(s site, t ir.Type) ir.Value {
	if at, ok := r.direct(s, t); ok {
		return r.b.Cast(ir.OpBitCast, r.loadAt(s, r.pointer(s.place, at.path), at.t), t)
	}
	if whole, ok := r.parts(t); ok {
		info := r.Info(whole)
		parts := make([]ir.Value, info.NumParts())
		for i := range parts {
			parts[i] = r.load(s.part(r.layout.Offset(whole, i)), info.Part(uint64(i)))
		}
		return r.b.Cast(ir.OpBitCast, r.b.Compose(whole, parts...), t)
	}
	word, done := ir.None, uint64(0)
	for _, p := range r.pieces(s, r.layout.StoreSize(t)) {
		bits := r.asInt(r.loadAt(s, r.pointer(s.place, p.path), p.t))
		bits = r.shift(ir.OpShl, r.extract(bits, p.shift, p.bytes), r.Const(ir.I32, 8*done))
		if done += p.bytes; word != ir.None {
			bits = r.b.Binary(ir.OpOr, word, bits)
		}
		word = bits
	}
	return r.b.Cast(ir.OpBitCast, r.b.Resize(ir.OpZExt, word, r.Int(r.Info(t).Bits)), t)
}

func (r *rewriter) store(s site, v ir.Value) {
	t := r.TypeOf(v)
	if at, ok := r.direct(s, t); ok {
		r.storeAt(s, at, v)
		return
	}
	if whole, ok := r.parts(t); ok {
		v = r.b.Cast(ir.OpBitCast, v, whole)
		for i := range int(r.Info(whole).NumParts()) {
			part := r.Part(v, uint64(i))
			if part == ir.None {
				part = r.b.Extract(v, i)
			}
			r.store(s.part(r.layout.Offset(whole, i)), part)
		}
		return
	}
	word, done := r.b.Resize(ir.OpZExt, r.asInt(v), ir.I32), uint64(0)
	for _, p := range r.pieces(s, r.layout.StoreSize(t)) {
		r.storePiece(s, p, r.extract(word, r.Const(ir.I32, 8*done), p.bytes))
		done += p.bytes
	}
}

// storePiece leaves the other bytes of a scalar as they are, even while other threads change them.
func (r *rewriter) storePiece(s site, p piece, word ir.Value) {
	t := r.Int(r.Info(p.t).Bits)
	bits := r.b.Resize(ir.OpZExt, word, t)
	if p.bytes == r.layout.StoreSize(t) {
		r.storeAt(s, p.spot, bits)
		return
	}
	bits = r.shift(ir.OpShl, bits, p.shift)
	kept := r.b.Not(r.shift(ir.OpShl, r.Const(t, 1<<(8*p.bytes)-1), p.shift))
	if !s.root.Shared {
		old := r.asInt(r.loadAt(s, r.pointer(s.place, p.path), p.t))
		r.storeAt(s, p.spot, r.b.Binary(ir.OpOr, r.b.Binary(ir.OpAnd, old, kept), bits))
		return
	}
	if p.t != t {
		diag.Fail(r.pos, "a shader cannot store a part of a %s that is also updated atomically", r.TypeString(p.t))
	}
	update := func(op ir.RMWOp, with ir.Value) {
		atomic := ir.Atomic{Ordering: ir.Monotonic, Scope: ir.ScopeDevice, Op: op}
		r.b.Emit(ir.Inst{Op: ir.OpAtomicRMW, Type: t, Aux: atomic.Aux()}, r.pointer(s.place, p.path), with)
	}
	update(ir.RMWAnd, kept)
	update(ir.RMWOr, bits)
}

func (r *rewriter) asInt(v ir.Value) ir.Value {
	return r.b.Cast(ir.OpBitCast, v, r.Int(r.Info(r.TypeOf(v)).Bits))
}

func (r *rewriter) shift(op ir.Op, v, by ir.Value) ir.Value {
	if r.IsZero(by) {
		return v
	}
	return r.b.Binary(op, v, r.b.Resize(ir.OpZExt, by, r.TypeOf(v)))
}

// extract returns some bytes of an integer as an i32.
func (r *rewriter) extract(v, shift ir.Value, bytes uint64) ir.Value {
	word := r.b.Resize(ir.OpZExt, r.shift(ir.OpLShr, v, shift), ir.I32)
	if bytes < min(4, r.layout.StoreSize(r.TypeOf(v))) {
		return r.b.BinaryConst(ir.OpAnd, word, 1<<(8*bytes)-1)
	}
	return word
}

func (r *rewriter) atomic(s site, t ir.Type, args []ir.Value) ir.Value {
	at, ok := r.direct(s, t)
	if !ok || r.Kind(at.t) == ir.KindVector || at.t != t && !onlyMoves(&s.inst) {
		diag.Errorf(r.pos, "a shader cannot have an atomic %s here, where the memory is accessed as %s",
			r.TypeString(t), r.TypeString(s.root.view.unit)).
			WithRemedy("give atomics of different types their own variables").Raise()
	}
	args[0] = r.pointer(s.place, at.path)
	if at.t == t {
		return r.b.Emit(s.inst, args...)
	}
	if len(args) > 1 {
		args[1] = r.b.Cast(ir.OpBitCast, args[1], at.t)
	}
	if s.inst.Op == ir.OpStore {
		return r.b.Emit(s.inst, args...)
	}
	s.inst.Type = at.t
	return r.b.Cast(ir.OpBitCast, r.b.Emit(s.inst, args...), t)
}
