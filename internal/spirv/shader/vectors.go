package shader

// The IR makes a vector one lane at a time. SPIR-V has one instruction for that, and one that
// multiplies a vector by a scalar. Just before a function is emitted, its instructions are joined to those.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// A joiner changes the operands of instructions to those of the SPIR-V instruction that stands for them.
type joiner struct {
	uses   []int32
	joined []spec.Op // by Value: that instruction; unneeded for one that nothing uses any more
}

const unneeded = spec.OpUndef

// run goes backwards, so that an instruction is reached after its users have let go of it.
func (j *joiner) run(f *ir.Func) {
	scratch.Zero(&j.joined, len(f.Insts))
	if f.Locs != nil || slices.ContainsFunc(f.Calls, evaluates) {
		return // A debugger may want each lane, and an input that is read again is found through its lanes.
	}
	scratch.Zero(&j.uses, len(f.Insts))
	for v := range f.All() {
		j.count(f.Args(v), 1)
	}
	for b := len(f.Blocks) - 1; b >= 0; b-- {
		for _, v := range slices.Backward(f.Blocks[b].Insts) {
			var buffer [4]ir.Value
			op, parts := spec.OpCompositeConstruct, buffer[:0]
			switch kind := f.Insts[v].Op; {
			case kind != ir.OpFMul && !onlyMovesLanes(kind):
				continue
			case j.uses[v] == 0:
				op = unneeded
			case kind == ir.OpFMul:
				op, parts = spec.OpVectorTimesScalar, scaled(f, parts, f.Args(v))
			case kind == ir.OpInsertElement:
				parts = pieces(f, j.lanes(f, parts, v))
			case splatOf(f, v) != ir.None:
				parts = append(parts, splatOf(f, v), splatOf(f, v), splatOf(f, v), splatOf(f, v))[:f.Lanes(f.TypeOf(v))]
			}
			if op == unneeded || len(parts) > 1 {
				j.count(f.Args(v), -1)
				j.count(parts, 1)
				f.SetArgs(v, parts...)
				j.joined[v] = op
			}
		}
	}
}

func (j *joiner) count(values []ir.Value, by int32) {
	for _, v := range values {
		if v.IsLocal() {
			j.uses[v] += by
		}
	}
}

// splatOf returns the scalar that a shuffle repeats, or None.
func splatOf(f *ir.Func, v ir.Value) ir.Value {
	if f.OpOf(v) != ir.OpShuffleVector || f.Insts[v].Count != 3 || !f.IsZero(f.Args(v)[2]) {
		return ir.None
	}
	if first := f.Args(v)[0]; f.OpOf(first) == ir.OpInsertElement && f.IsZero(f.Args(first)[2]) {
		return f.Args(first)[1]
	}
	return ir.None
}

func scaled(f *ir.Func, parts, factors []ir.Value) []ir.Value {
	for i, factor := range factors {
		if scalar := splatOf(f, factor); scalar != ir.None {
			return append(parts, factors[1-i], scalar)
		}
	}
	return parts
}

// lanes returns those of a vector that a chain of insertions makes, or nothing if some are not known.
func (j *joiner) lanes(f *ir.Func, lanes []ir.Value, v ir.Value) []ir.Value {
	lanes = lanes[:f.Lanes(f.TypeOf(v))]
	for last := v; f.OpOf(v) == ir.OpInsertElement && (v == last || j.uses[v] == 1); v = f.Args(v)[0] {
		i, known := f.Uint(f.Args(v)[2])
		if !known || i >= uint64(len(lanes)) {
			return nil
		}
		if lanes[i] == ir.None {
			lanes[i] = f.Args(v)[1]
		}
	}
	for i := range lanes {
		if lanes[i] == ir.None {
			lanes[i] = f.Part(v, uint64(i))
		}
		if lanes[i] == ir.None {
			return nil
		}
	}
	return lanes
}

// pieces puts a shorter vector in the place of all its lanes in a row.
func pieces(f *ir.Func, lanes []ir.Value) []ir.Value {
	whole := func(from int) ir.Value {
		if f.OpOf(lanes[from]) != ir.OpExtractElement {
			return ir.None
		}
		vector := f.Args(lanes[from])[0]
		n := f.Lanes(f.TypeOf(vector))
		if n >= len(lanes) || from+n > len(lanes) {
			return ir.None
		}
		for i, lane := range lanes[from : from+n] {
			if f.OpOf(lane) != ir.OpExtractElement || f.Args(lane)[0] != vector || f.Args(lane)[1] != f.Const(ir.I32, uint64(i)) {
				return ir.None
			}
		}
		return vector
	}
	kept := 0
	for i := 0; i < len(lanes); kept++ {
		piece := lanes[i]
		if vector := whole(i); vector != ir.None {
			piece = vector
		}
		lanes[kept], i = piece, i+f.Lanes(f.TypeOf(piece))
	}
	return lanes[:kept]
}

func (w *worker) emitJoined(v ir.Value, op spec.Op) {
	if op == unneeded {
		return
	}
	var buffer [4]Word
	w.Set(v, op, w.ids(buffer[:0], w.F.Args(v))...)
	if op == spec.OpVectorTimesScalar && !w.options.Fuse(w.F.Insts[v].Flags) {
		w.Decorate(w.ID(v), spec.DecorationNoContraction)
	}
}
