package kernel

// A built-in variable is a global in the IR, often in the global address space, and its lanes are
// read through casts and GEPs. In SPIR-V it has the Input class, and drivers expect it to be loaded whole.

import (
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// inputOf returns the built-in variable that g declares, or nil.
func inputOf(g *ir.Global) *spec.Enumerant {
	name, ok := strings.CutPrefix(g.Name, "__spirv_BuiltIn")
	if !ok || g.Kind != ir.Variable {
		return nil
	}
	return spec.KindBuiltIn.Named(name)
}

// An inputPointer points into a built-in variable.
type inputPointer struct {
	variable *ir.Global
	offset   int64    // in bytes
	lane     ir.Value // an index that is added to the offset, if not None
}

func (w *worker) readInputsWhole(f *ir.Func) {
	derived := map[ir.Value]inputPointer{}
	pointerOf := func(v ir.Value) (inputPointer, bool) {
		if g := w.GlobalOf(v); g != nil && inputOf(g) != nil {
			return inputPointer{variable: g}, true
		}
		p, ok := derived[v]
		return p, ok
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		in := f.Insts[v]
		for i, arg := range f.Args(v) {
			p, ok := pointerOf(arg)
			switch {
			case !ok:
				continue
			case in.Op == ir.OpDebug:
			case in.Op == ir.OpLoad:
				return w.readInput(b, p, in.Type)
			case in.Op == ir.OpBitCast, in.Op == ir.OpAddrSpaceCast:
				derived[v] = p
			case in.Op == ir.OpGEP && i == 0:
				derived[v] = w.stepInput(f, p, v)
			default:
				diag.Fail(in.Pos, "the built-in variable %s can only be loaded from", p.variable)
			}
			return ir.None
		}
		return v
	})
}

func (w *worker) stepInput(f *ir.Func, p inputPointer, gep ir.Value) inputPointer {
	t, laneSize := f.Insts[gep].ElemType(), w.Layout.Size(w.Scalar(p.variable.Type))
	for i, index := range f.Args(gep)[1:] {
		n, isConstant := w.Sint(index)
		if i > 0 && w.Kind(t) == ir.KindStruct {
			p.offset, t = p.offset+int64(w.Layout.Offset(t, int(n))), w.Info(t).Part(uint64(n))
			continue
		} else if i > 0 {
			t = w.Info(t).Elem
		}
		switch {
		case isConstant:
			p.offset += n * int64(w.Layout.Size(t))
		case p.lane == ir.None && w.Layout.Size(t) == laneSize:
			p.lane = index
		default:
			diag.Fail(f.Insts[gep].Pos, "the built-in variable %s can only be indexed by its lanes", p.variable)
		}
	}
	return p
}

// readInput loads the variable, and takes from it the t at p.
func (w *worker) readInput(b *ir.Builder, p inputPointer, t ir.Type) ir.Value {
	g := p.variable
	whole := b.Load(g.Type, g.Addr, 0)
	if w.Layout.Bits(t) == w.Layout.Bits(g.Type) && w.ScalarInfo(t).Bits > 1 && p.offset == 0 && p.lane == ir.None {
		return b.Cast(ir.OpBitCast, whole, t)
	}
	laneType := w.Scalar(g.Type)
	laneSize := int64(w.Layout.Size(laneType))
	first, within := int(p.offset/laneSize), p.offset%laneSize
	if w.Kind(laneType) != ir.KindInt || w.ScalarInfo(t).Kind != ir.KindInt || p.offset < 0 || first >= w.Lanes(g.Type) ||
		w.Scalar(t) != laneType && (w.Kind(t) == ir.KindVector || within+int64(w.Layout.Size(t)) > laneSize) {
		diag.Fail(b.Pos, "the built-in variable %s holds no %s at this address", g, w.TypeString(t))
	}
	lanes := make([]ir.Value, w.Lanes(t))
	for i := range lanes {
		switch {
		case w.Kind(g.Type) != ir.KindVector:
			lanes[i] = whole
		case p.lane != ir.None:
			lanes[i] = b.Emit(ir.Inst{Op: ir.OpExtractElement, Type: laneType}, whole, b.BinaryConst(ir.OpAdd, p.lane, uint64(first+i)))
		default:
			lanes[i] = b.Extract(whole, first+i)
		}
	}
	if w.Kind(t) == ir.KindVector {
		return b.Compose(t, lanes...)
	}
	if within != 0 {
		lanes[0] = b.BinaryConst(ir.OpLShr, lanes[0], uint64(8*within))
	}
	return b.Resize(ir.OpZExt, lanes[0], t)
}
