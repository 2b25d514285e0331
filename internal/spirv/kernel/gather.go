package kernel

// SPV_INTEL_masked_gather_scatter allows vectors of pointers, and access through them.

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func canGather(o *Options, _ *ir.Func, _ ir.Value) bool {
	return o.Can(spec.CapabilityMaskedGatherScatterINTEL)
}

// lanePointers returns argument i of v as pointers to the lanes of data, and their alignment.
func (w *worker) lanePointers(v ir.Value, i int, data ir.Type) (pointers, align Word) {
	arg := w.F.CallArgs(v)[i]
	from := w.Scalar(w.TypeOf(arg))
	to, lanes := w.pointees.pointerTo(w.Scalar(data), w.Info(from).Space), make([]Word, w.Lanes(data))
	for lane := range lanes {
		if lanes[lane] = w.Do(spec.OpCompositeExtract, from, w.ID(arg), Word(lane)); from != to {
			lanes[lane] = w.Do(spec.OpBitcast, to, lanes[lane])
		}
	}
	return w.Do(spec.OpCompositeConstruct, w.WithScalar(data, to), lanes...), alignment(w.F.Call(v).Attrs.OfParam(i).Align)
}

func (w *worker) gather(v ir.Value, args []ir.Value) {
	pointers, align := w.lanePointers(v, 0, w.TypeOf(v))
	w.Set(v, spec.OpMaskedGatherINTEL, pointers, align, w.ID(args[1]), w.ID(args[2]))
}

func (w *worker) scatter(v ir.Value, args []ir.Value) {
	pointers, align := w.lanePointers(v, 1, w.TypeOf(args[0]))
	w.Op(spec.OpMaskedScatterINTEL, w.ID(args[0]), pointers, align, w.ID(args[2]))
}

// needsLanes reports whether in is a GEP or an addrspacecast of a vector, for which there is no instruction.
func (w *worker) needsLanes(in *ir.Inst) bool {
	return (in.Op == ir.OpGEP || in.Op == ir.OpAddrSpaceCast) && w.Kind(in.Type) == ir.KindVector
}

func byLanes(b *ir.Builder, v ir.Value) ir.Value {
	in := b.Insts[v]
	t, lanes := in.Type, make([]ir.Value, b.Lanes(in.Type))
	in.Type = b.Scalar(t)
	for i := range lanes {
		var args []ir.Value
		for _, arg := range b.Args(v) {
			if part := b.Part(arg, uint64(i)); part != ir.None {
				arg = part
			} else if b.Kind(b.TypeOf(arg)) == ir.KindVector {
				arg = b.Extract(arg, i)
			}
			args = append(args, arg)
		}
		lanes[i] = b.Emit(in, args...)
	}
	return b.Compose(t, lanes...)
}
