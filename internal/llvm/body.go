package llvm

// A worker reads each body into one scratch Func, and then copies it into arrays of exact size, so
// that no memory is touched twice by growing arrays.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
)

// BeginBody empties scratch, whose Context is set, and gives it the parameters of g and no blocks.
func BeginBody(scratch *ir.Func, g *ir.Global, debug bool) {
	scratch.Global = g
	scratch.Insts = scratch.AppendParams(scratch.Insts[:0], g)
	scratch.Operands = scratch.Operands[:0]
	scratch.Blocks = scratch.Blocks[:0]
	scratch.Calls = scratch.Calls[:0]
	scratch.Metadata = nil
	if debug {
		scratch.Locs = append(scratch.Locs[:0], make([]ir.Loc, len(scratch.Insts))...)
	}
}

// FinishBody copies scratch into the Body of its global, and returns that. The copy shares no array
// with scratch, so the blocks of scratch may be slices of anything.
func FinishBody(scratch *ir.Func) *ir.Func {
	roomy := mayGrow(scratch)
	f := &ir.Func{
		Context:  scratch.Context,
		Global:   scratch.Global,
		Insts:    copyOf(scratch.Insts, roomy),
		Operands: copyOf(scratch.Operands, roomy),
		Blocks:   make([]ir.BlockData, len(scratch.Blocks)),
		Calls:    copyOf(scratch.Calls, roomy),
		Locs:     copyOf(scratch.Locs, roomy),
		Metadata: scratch.Metadata,
	}
	placed := 0
	for _, block := range scratch.Blocks {
		placed += len(block.Insts)
	}
	layout := make([]ir.Value, placed)
	for i, block := range scratch.Blocks {
		n := copy(layout, block.Insts)
		f.Blocks[i].Insts, layout = layout[:n:n], layout[n:]
	}
	f.Global.Body = f
	return f
}

// mayGrow reports whether f is large and has an intrinsic. Expanding one would then copy all of f
// to fresh memory, unless its arrays have room.
func mayGrow(f *ir.Func) bool {
	const large = 256
	return len(f.Insts) >= large && slices.ContainsFunc(f.Calls, func(c ir.Call) bool { return c.Intrinsic != ir.NotIntrinsic })
}

func copyOf[T any](from []T, roomy bool) []T {
	if !roomy || len(from) == 0 {
		return exactCopy(from)
	}
	return append(make([]T, 0, len(from)+len(from)/8), from...)
}

// exactCopy is written so that the compiler does not zero the array before it copies.
func exactCopy[T any](from []T) []T {
	if len(from) == 0 {
		return nil
	}
	to := make([]T, len(from))
	copy(to, from)
	return to
}
