package opt

// Simplifying the instructions that take vectors and aggregates apart and put them together.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// simplifyExtract follows a part back to where it was inserted.
func (w *worker) simplifyExtract(v ir.Value, args []ir.Value) ir.Value {
	whole, path := args[0], args[1:]
	if w.Insts[v].Op == ir.OpExtractElement {
		if lane, ok := w.Uint(path[0]); ok {
			return orElse(w.findLane(whole, lane), v)
		}
		return v
	}
	for steps := 0; steps < maxLookBack && len(path) > 0 && w.OpOf(whole) == ir.OpInsertValue; steps++ {
		insert := w.Args(whole)
		inserted, shared := insert[2:], min(len(insert)-2, len(path))
		if !slices.Equal(inserted[:shared], path[:shared]) {
			whole = insert[0]
		} else if shared == len(inserted) {
			whole, path = insert[1], path[shared:]
		} else {
			break // Only some of the part was inserted here.
		}
	}
	for ; len(path) > 0 && whole.IsConst(); path = path[1:] {
		whole = w.Part(whole, w.Bits(path[0]))
	}
	if len(path) > 0 {
		return v
	}
	return orElse(whole, v)
}

// findLane returns the scalar that a lane of a vector is known to hold, or None.
func (w *worker) findLane(vector ir.Value, lane uint64) ir.Value {
	for range maxLookBack {
		switch w.OpOf(vector) {
		case ir.OpInsertElement:
			args := w.Args(vector)
			if inserted, ok := w.Uint(args[2]); !ok {
				return ir.None
			} else if inserted == lane {
				return args[1]
			}
			vector = args[0]
		case ir.OpShuffleVector:
			args := w.Args(vector)
			source, ok := w.Uint(w.Part(args[2], lane))
			if !ok {
				return ir.None
			}
			count := uint64(w.Lanes(w.TypeOf(args[0])))
			vector, lane = args[source/count], source%count
		default:
			return w.Part(vector, lane)
		}
	}
	return ir.None
}

// simplifyInsert drops the insertion of a part where it came from, and the rebuilding of a whole
// from all its parts in order.
func (w *worker) simplifyInsert(v ir.Value, args []ir.Value) ir.Value {
	source := w.sourceOfPart(args)
	if source == args[0] {
		return source
	}
	count := w.Info(w.Insts[v].Type).NumParts()
	if source == ir.None || len(args) != 3 || count > maxLookBack || w.TypeOf(source) != w.Insts[v].Type {
		return v
	}
	for at := v; count > 0; count, at = count-1, w.Args(at)[0] {
		if w.OpOf(at) != w.Insts[v].Op || len(w.Args(at)) != 3 || w.sourceOfPart(w.Args(at)) != source {
			return v
		}
		if index, ok := w.Uint(w.Args(at)[2]); !ok || index != count-1 {
			return v
		}
	}
	return source
}

// sourceOfPart returns the whole from whose same place an insertion takes its part, or None.
func (w *worker) sourceOfPart(insert []ir.Value) ir.Value {
	if op := w.OpOf(insert[1]); op != ir.OpExtractElement && op != ir.OpExtractValue {
		return ir.None
	}
	if extract := w.Args(insert[1]); slices.Equal(extract[1:], insert[2:]) {
		return extract[0]
	}
	return ir.None
}

// simplifyShuffle drops a shuffle that leaves each lane of its first operand in place.
func (w *worker) simplifyShuffle(v ir.Value, in *ir.Inst, args []ir.Value) ir.Value {
	mask := w.Context.Operands(args[2])
	if w.TypeOf(args[0]) != in.Type || len(mask) == 0 {
		return v
	}
	for i, lane := range mask {
		if source, ok := w.Uint(lane); ok && source != uint64(i) {
			return v
		}
	}
	return args[0]
}
