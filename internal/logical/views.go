package logical

// Choosing the type of each root: the declared one if it serves every access, and else a flat array.

import (
	"encoding/binary"
	"math"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/layout"
)

// maxScalars limits an access that is made piece by piece, and an initializer that is made flat.
const maxScalars = 1 << 16

// An access is a load, a store or an atomic.
type access struct {
	t      ir.Type
	stores bool
	atomic bool
}

// demands is what the accesses to a root ask of its type.
type demands struct {
	first  diag.Pos // of any access
	misfit diag.Pos // of an access that the declared type does not serve
	flat   bool
	common ir.Type // of every access, if each is aligned to it; else Void
	atomic ir.Type // of the atomics
}

// A view is the type that a root is declared with.
type view struct {
	t    ir.Type
	flat bool
	unit ir.Type // what a flat root is an array of, not counting rows
}

func (fn *function) accessOf(v ir.Value) (access, bool) {
	switch in := &fn.Insts[v]; in.Op {
	case ir.OpLoad:
		return access{fn.inMemory(in.Type), false, in.Atomic().Ordering != ir.NotAtomic}, true
	case ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg:
		return access{fn.inMemory(fn.TypeOf(fn.Args(v)[1])), true, in.Atomic().Ordering != ir.NotAtomic}, true
	}
	return access{}, false
}

// onlyMoves reports whether an atomic takes any bits of the right width.
func onlyMoves(in *ir.Inst) bool {
	return in.Op == ir.OpLoad || in.Op == ir.OpStore || in.Op == ir.OpAtomicRMW && in.Atomic().Op == ir.RMWXchg
}

func (fn *function) noteDemands(v ir.Value, a access) {
	if fn.IsReference(a.t) {
		fn.failOn(ir.OpStore)
	}
	fn.steps = fn.steps[:0]
	w, c := fn.walker(), fn.choiceOf(fn.placeOf(fn.Args(v)[0]))
	for _, r := range c.roots {
		if fn.movesHandle(v) && !r.value.IsLocal() && !fn.IsZero(r.value) {
			diag.Fail(fn.pos, "a shader can keep a resource only in a local or a static variable")
		}
		if r.Texel || r.Step != 0 || fn.IsZero(r.value) {
			continue
		}
		d := demands{first: fn.pos, misfit: fn.pos, common: ir.Void}
		if size := int64(fn.layout.Size(a.t)); size > 0 && alignment(c.sum)%size == 0 {
			d.common = a.t
		}
		switch {
		case r.Type == ir.NoType:
			d.flat = true
		case a.atomic:
			s, ok := w.direct(&r.Memory, r.Type, c.place, a.t)
			d.flat = !ok || fn.Kind(s.t) == ir.KindVector || s.t != a.t && !onlyMoves(&fn.Insts[v])
		default:
			if _, ok := w.direct(&r.Memory, r.Type, c.place, a.t); !ok {
				fn.checkScalars(a.t)
				d.flat = !w.fits(&r.Memory, c.place, a.t, a.stores)
			}
		}
		if a.atomic {
			if d.atomic = a.t; onlyMoves(&fn.Insts[v]) {
				d.atomic = fn.Int(uint32(fn.layout.Bits(a.t)))
			}
		}
		r.demands.add(d)
	}
}

func (fn *function) checkScalars(t ir.Type) {
	if fn.layout.Size(t) > 4*maxScalars {
		diag.Errorf(fn.pos, "an access of %s is past the limit of %d words for a type that differs from its memory's",
			fn.TypeString(t), maxScalars).WithRemedy("copy it in a loop").Raise()
	}
}

// alignment returns the greatest number that is sure to divide an offset.
func alignment(s sum) int64 {
	n := s.constant
	for _, t := range s.terms {
		n = gcd(n, t.stride)
	}
	return max(n, -n)
}

func (d *demands) add(more demands) {
	if d.common == ir.NoType {
		d.first, d.common = more.first, more.common
	} else if more.common != ir.NoType && more.common != d.common {
		d.common = ir.Void
	}
	if more.flat && !d.flat {
		d.flat, d.misfit = true, more.misfit
	}
	if d.atomic == ir.NoType {
		d.atomic = more.atomic // An atomic of another type fails when it is rewritten.
	}
}

// chooseViews gives every root its view. Functions that share a root share that too.
func chooseViews(c *ir.Context, l *layout.Layout, funcs []*function) {
	w, firsts := walker{Context: c, layout: l}, map[key]*root{}
	each := func(visit func(r, first *root)) {
		for _, fn := range funcs {
			if fn == nil {
				continue
			}
			for _, r := range fn.roots {
				if firsts[r.key] == nil && !r.value.IsLocal() {
					firsts[r.key] = r
				}
				visit(r, firsts[r.key])
			}
		}
	}
	each(func(r, first *root) {
		if first != nil && first != r {
			first.demands.add(r.demands)
		}
	})
	each(func(r, first *root) {
		if first != nil && first != r {
			r.view = first.view
			return
		}
		r.view = w.choose(r)
		if g := c.GlobalOf(r.value); g != nil {
			if r.view.flat && g.Init != ir.None {
				g.Init = w.flatten(g, r.view.t)
			}
			g.Type = r.view.t
		}
	})
}

func (w walker) choose(r *root) *view {
	if r.Size > math.MaxUint32 {
		diag.Fail(r.first, "this accesses a variable that is past the limit of 4 GiB")
	}
	switch {
	case r.Texel || r.Step != 0 || !r.flat && r.Type != ir.NoType:
		return &view{t: r.Type}
	case r.Fixed:
		diag.Errorf(r.misfit, "this access matches no part of %s, which is the type of an input or an output", w.TypeString(r.Type)).
			WithRemedy("copy the variable to a local one, and access that").Raise()
	}
	v := &view{flat: true, unit: ir.I32}
	switch info := w.ScalarInfo(r.common); {
	case r.atomic != ir.NoType && w.layout.Size(r.atomic) >= 4:
		v.unit = r.atomic
	case !r.Host && info.Bits > 1:
		v.unit = r.common
	}
	element := v.unit
	if r.Rows {
		element = w.Vector(v.unit, int(16/w.layout.Size(v.unit)))
	}
	size := w.layout.Size(element)
	v.t = w.Array(element, (r.Size+size-1)/size)
	return v
}

// flatten returns the initializer of g as an array of type t.
func (w walker) flatten(g *ir.Global, t ir.Type) ir.Value {
	switch {
	case w.IsUndef(g.Init):
		return w.Undef(t)
	case w.IsZero(g.Init):
		return w.Zero(t)
	case w.Info(t).Len >= maxScalars:
		diag.Fail(g.Pos, "the initializer of %v is past SPIR-V's limit of 65535 words", g)
	}
	const widest = 8
	bytes := make([]byte, w.layout.Size(t)+widest)
	w.write(bytes, g.Init, g)
	return w.read(bytes, t)
}

func (w walker) write(bytes []byte, v ir.Value, g *ir.Global) {
	t := w.ConstType(v)
	switch w.ConstKind(v) {
	case ir.ConstInt, ir.ConstFloat:
		copy(bytes, binary.LittleEndian.AppendUint64(nil, w.Bits(v))[:w.layout.StoreSize(t)])
	case ir.ConstAggregate:
		for i, part := range w.Operands(v) {
			w.write(bytes[w.layout.Offset(t, i):], part, g)
		}
	case ir.ConstGlobal, ir.ConstExpr:
		diag.Fail(g.Pos, "a shader cannot have an address in the initializer of %v", g)
	}
}

func (w walker) read(bytes []byte, t ir.Type) ir.Value {
	info := w.Info(t)
	if info.Bits > 0 {
		return w.Const(t, binary.LittleEndian.Uint64(bytes))
	}
	parts := make([]ir.Value, info.Len)
	for i := range parts {
		parts[i] = w.read(bytes[w.layout.Offset(t, i):], info.Elem)
	}
	return w.Aggregate(t, parts)
}
